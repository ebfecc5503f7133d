//! A bit-parallel flood fill over all positions of a piece. Each bit is one position of its centre.

use super::plane::{Plane, PlaneCounter, is_height_within};
use super::shape::{SHAPES, Shape};
use super::{MoveRules, Placements};
use crate::simd::unrolled;
use crate::well::{FLOOR, LANES, Well};
use windfall_core::fruit::{CORNERS, Piece, Placed};

/// Bit masks over a rotation's five kick tests.
const ALL_KICKS: u8 = 0b11111;
const LAST_KICK: u8 = 0b10000;

/// The centres whose cell at this offset is in `empty_cells` or above the plane.
#[inline(always)]
fn empty_at_offset<P: Plane>(empty_cells: P, dx: i8, dy: i8) -> P {
    let beside = empty_cells.shifted(-dx);
    if dy == 1 { beside.lowered_keeping_top() } else { beside.raised(-dy) }
}

/// The positions that those in `from` rotate to, where the first kick that fits is in `tests`.
#[inline(always)]
#[expect(unused_assignments, reason = "the last kick test also updates `unresolved`")]
fn apply_kicks<P: Plane>(from: P, free: P, kicks: [(i8, i8); 5], tests: u8) -> P {
    let mut unresolved = from;
    // Sideways shifts cost most, so tests with the same one share it.
    let mut by_dx = [from.cleared(); 5];
    unrolled!(TEST in [0, 1, 2, 3, 4] {
        let (dx, dy) = kicks[TEST];
        if tests & 1 << TEST != 0 {
            by_dx[(dx + 2) as usize] = by_dx[(dx + 2) as usize] | unresolved.raised(dy);
        }
        unresolved = unresolved - free.moved(-dx, -dy);
    });
    let left = by_dx[0].shifted(-2) | by_dx[1].shifted(-1);
    let right = by_dx[3].shifted(1) | by_dx[4].shifted(2);
    (left | by_dx[2] | right) & free
}

/// Each array has a plane for each rotation.
struct Flood<P, const SHAPE_INDEX: usize> {
    /// Where the piece fits.
    free: [P; 4],
    /// Where it fits and cannot fall.
    resting: [P; 4],
    reached: [P; 4],
}

impl<P: Plane, const SHAPE_INDEX: usize> Flood<P, SHAPE_INDEX> {
    const SHAPE: &'static Shape = &SHAPES[SHAPE_INDEX];
    const DISTINCT: usize = Self::SHAPE.distinct;
    /// The O piece covers the same cells in every rotation, so only one is searched.
    const ROTATIONS: usize = if Self::DISTINCT == 1 { 1 } else { 4 };

    #[inline(always)]
    fn new(empty_cells: P) -> Self {
        let none = [empty_cells.cleared(); 4];
        let (mut free, mut resting) = (none, none);
        unrolled!(R in [0, 1, 2, 3] {
            if const { R < Self::ROTATIONS } {
                let [a, b, c, d] = const { Self::SHAPE.cells[R] };
                free[R] = empty_at_offset(empty_cells, a.0, a.1) & empty_at_offset(empty_cells, b.0, b.1)
                    & empty_at_offset(empty_cells, c.0, c.1) & empty_at_offset(empty_cells, d.0, d.1);
                resting[R] = free[R] - free[R].raised(1);
            }
        });
        Self { free, resting, reached: none }
    }

    /// One step to either side, then any fall.
    #[inline(always)]
    fn slide<const R: usize>(&mut self) {
        let (at, free) = (self.reached[R], self.free[R]);
        self.reached[R] = ((at | at.shifted(-1) | at.shifted(1)) & free).fallen(free);
    }

    /// Adds all hard drops and one-step tucks. Returns true if that covers every resting position.
    #[inline(always)]
    fn fill_by_hard_drops(&mut self) -> bool {
        let mut missing = self.free[0].cleared();
        unrolled!(R in [0, 1, 2, 3] {
            if const { R < Self::DISTINCT } {
                self.reached[R] = self.free[R].open_above();
                self.slide::<R>();
            }
        });
        unrolled!(R in [0, 1, 2, 3] {
            if const { Self::DISTINCT == 4 } {
                let turning = self.reached[(R + 1) % 4] | self.reached[(R + 3) % 4];
                self.reached[R] = self.reached[R] | turning & self.free[R];
            }
            if const { R < Self::DISTINCT } {
                missing = missing | (self.resting[R] - self.reached[R]);
            }
        });
        missing.is_empty()
    }

    /// Gives rotations 2 and 3 the positions of 0 and 1, if they cover the same cells.
    #[inline(always)]
    fn copy_to_equivalent_rotations(&mut self) {
        unrolled!(R in [2, 3] {
            if const { Self::DISTINCT == 2 } {
                let (dx, dy) = const { Self::SHAPE.to_canonical[R] };
                self.reached[R] = self.reached[R - 2].moved(-dx, -dy) & self.free[R];
            }
        });
    }

    /// The positions reached in rotation `R` and in the rotation that covers the same cells.
    #[inline(always)]
    fn merged<const R: usize>(&self) -> P {
        if const { Self::DISTINCT == 2 } {
            let (dx, dy) = const { Self::SHAPE.to_canonical[(R + 2) % 4] };
            self.reached[R] | self.reached[(R + 2) % 4].moved(dx, dy)
        } else {
            self.reached[R]
        }
    }

    /// The positions reached by a 90-degree rotation into rotation `R`.
    #[inline(always)]
    fn rotate_90_into<const R: usize>(&self, tests: u8) -> P {
        let cw = const { Self::SHAPE.kicks[(R + 3) % 4][0] };
        let ccw = const { Self::SHAPE.kicks[(R + 1) % 4][1] };
        apply_kicks(self.reached[(R + 3) % 4], self.free[R], cw, tests)
            | apply_kicks(self.reached[(R + 1) % 4], self.free[R], ccw, tests)
    }

    #[inline(always)]
    fn rotate_180_into<const R: usize>(&self) -> P {
        let kicks = const { Self::SHAPE.kicks[(R + 2) % 4][2] };
        apply_kicks(self.reached[(R + 2) % 4], self.free[R], kicks, ALL_KICKS)
    }

    /// Iterates until no position is added. Unless `exhaustive`, it also stops once every resting
    /// position is reached.
    #[inline(always)]
    fn fill_to_fixed_point(&mut self, half_turns: bool, exhaustive: bool) {
        loop {
            let (mut new, mut missing) = (self.free[0].cleared(), self.free[0].cleared());
            unrolled!(R in [0, 2, 1, 3] {
                if const { R < Self::ROTATIONS } {
                    let before = self.reached[R];
                    if const { Self::ROTATIONS > 1 } {
                        self.reached[R] = before | self.rotate_90_into::<R>(ALL_KICKS);
                        if half_turns {
                            self.reached[R] = self.reached[R] | self.rotate_180_into::<R>();
                        }
                    }
                    self.slide::<R>();
                    new = new | (self.reached[R] - before);
                }
            });
            unrolled!(R in [0, 1, 2, 3] {
                if const { R < Self::DISTINCT } {
                    missing = missing | (self.resting[R] - self.merged::<R>());
                }
            });
            if new.is_empty() | (missing.is_empty() & !exhaustive) {
                return;
            }
        }
    }

    /// Classifies a T's resting positions by spin, from the last move that can reach each.
    #[inline(always)]
    fn store_spins(
        &self,
        corners: &Corners<P>,
        (entry, half_turns): (P, bool),
        counter: &mut PlaneCounter<P::Token>,
        found: &mut Placements,
    ) {
        let [mini, full] = found.spins.insert(Default::default());
        unrolled!(R in [0, 1, 2, 3] {
            let by_last_test = self.rotate_90_into::<R>(LAST_KICK);
            let mut turned = self.rotate_90_into::<R>(!LAST_KICK);
            if half_turns {
                turned = turned | self.rotate_180_into::<R>();
            }
            let (at, resting) = (self.reached[R], self.resting[R]);
            let slid = at.shifted(-1) | at.shifted(1) | at.raised(-1);
            let slid = if R == 0 { slid | entry } else { slid };
            let cornered = resting - corners.two_open;
            let front_open = corners.open[R] | corners.open[(R + 1) % 4];
            counter.store(resting & at & (slid | corners.two_open), &mut found.plain[R]);
            counter.store(cornered & turned & front_open, &mut mini[R]);
            counter.store(cornered & ((turned - front_open) | by_last_test), &mut full[R]);
        });
    }
}

/// The centres at which each of a T's corners is open, and at which two or more are.
struct Corners<P> {
    open: [P; 4],
    two_open: P,
}

impl<P: Plane> Corners<P> {
    #[inline(always)]
    fn new(empty_cells: P) -> Self {
        let mut open = [empty_cells; 4];
        unrolled!(N in [0, 1, 2, 3] { open[N] = empty_at_offset(empty_cells, CORNERS[N].0, CORNERS[N].1); });
        let [a, b, c, d] = open;
        Self { open, two_open: (a | b) & (c | d) | a & b | c & d }
    }
}

#[inline(always)]
pub(super) fn generate<P: Plane, const SHAPE_INDEX: usize>(
    simd: P::Token,
    well: &Well,
    rules: MoveRules,
    found: &mut Placements,
) {
    let (shape, empty_cells) = (&SHAPES[SHAPE_INDEX], P::empty_cells(simd, well));
    let mut flood = Flood::<P, SHAPE_INDEX>::new(empty_cells);
    let spawn = Placed::spawn(shape.piece).at;
    let (mut entry, mut is_complete) = (empty_cells.cleared(), false);
    if P::IS_TALL && !is_height_within(simd, well, spawn.1 - shape.depth) {
        let mut point = Well { lanes: [u32::MAX; LANES] };
        point.lanes[spawn.0 as usize + 1] = !(FLOOR >> spawn.1);
        let first = P::empty_cells(simd, &point);
        entry = first & flood.free[0];
        if rules.raised_spawn && entry.is_empty() {
            entry = first.raised(1) & flood.free[0];
        }
        flood.reached[0] = entry;
    } else {
        // The piece can rotate and shift freely above the stack.
        is_complete = flood.fill_by_hard_drops();
        flood.copy_to_equivalent_rotations();
    }

    let mut corners = None;
    if const { matches!(SHAPES[SHAPE_INDEX].piece, Piece::T) } && rules.spin_rule.is_some() {
        let ([a, b, c, d], around) = (flood.resting, Corners::new(empty_cells));
        if !((a | b | c | d) - around.two_open).is_empty() {
            corners = Some(around);
        }
    }
    if !is_complete || corners.is_some() {
        flood.fill_to_fixed_point(rules.half_turns, corners.is_some());
    }

    let mut counter = PlaneCounter::new(simd);
    if const { matches!(SHAPES[SHAPE_INDEX].piece, Piece::T) }
        && let Some(corners) = corners
    {
        flood.store_spins(&corners, (entry, rules.half_turns), &mut counter, found);
    } else {
        unrolled!(R in [0, 1, 2, 3] {
            if const { R < SHAPES[SHAPE_INDEX].distinct } {
                counter.store(flood.merged::<R>() & flood.resting[R], &mut found.plain[R]);
            }
        });
    }
    found.len = counter.total();
}
