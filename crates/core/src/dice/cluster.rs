//! The dice of one piece, which lock individually.

use super::{DiceBoard, Die};
use crate::error::check_range;
use crate::grid::{Cell, Point, WIDTH, bounds};
use crate::render::PIECE_CELLS;
use crate::{DieSetup, Error, ErrorKind, Rotation};
use serde::{Deserialize, Serialize};

pub const SPAWN_ROW: i8 = 21;

/// Up to [`PIECE_CELLS`] dice with their positions, lowest first.
///
/// They are stored inline, because a falling piece is copied at every step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cluster {
    slots: [(Point, Die); PIECE_CELLS],
    count: u8,
}

impl Default for Cluster {
    fn default() -> Self {
        Self { slots: [(Point(0, 0), Die::WILD); PIECE_CELLS], count: 0 }
    }
}

impl Cluster {
    fn push(&mut self, at: Point, die: Die) {
        self.slots[usize::from(self.count)] = (at, die);
        self.count += 1;
    }

    /// Inserts a die in order of position.
    pub(super) fn add(&mut self, at: Point, die: Die) {
        let mut index = usize::from(self.count);
        self.push(at, die);
        while index > 0 && (self.slots[index - 1].0.1, self.slots[index - 1].0.0) > (at.1, at.0) {
            self.slots.swap(index - 1, index);
            index -= 1;
        }
    }

    pub(super) fn from_setup(dice: &[DieSetup], board: &DiceBoard) -> Result<Self, Error> {
        check_range("position.active.dice.length", dice.len() as i32, 1, PIECE_CELLS as i32)?;
        let mut cluster = Self::default();
        for DieSetup { x, y, die } in dice {
            let at = Point(*x, *y);
            if !board.is_free(at) || cluster.points().any(|other| other == at) {
                return Err(ErrorKind::ActiveBlocked.into());
            }
            cluster.add(at, Die::parse("position.active", die)?);
        }
        let (min, max) = bounds(cluster.points());
        if (max.0 - min.0).max(max.1 - min.1) >= PIECE_CELLS as i8 {
            return Err(ErrorKind::ActiveTooLarge.into());
        }
        Ok(cluster)
    }

    pub(super) fn to_setup(self) -> Vec<DieSetup> {
        let setup = |&(Point(x, y), die): &(Point, Die)| {
            let mut text = String::new();
            die.write(&mut text);
            DieSetup { x, y, die: text }
        };
        self.dice().iter().map(setup).collect()
    }

    pub fn dice(&self) -> &[(Point, Die)] {
        &self.slots[..usize::from(self.count)]
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.dice().iter().map(|&(at, _)| at)
    }

    pub fn moved(&self, dx: i8, dy: i8) -> Self {
        let mut moved = *self;
        for (at, _) in &mut moved.slots[..usize::from(self.count)] {
            *at = at.moved(dx, dy);
        }
        moved
    }

    /// Translated so that its minimum x and y are 0.
    pub(super) fn at_origin(&self) -> Self {
        let (min, _) = bounds(self.points());
        self.moved(-min.0, -min.1)
    }

    pub(super) fn at_spawn(&self) -> Self {
        let (min, max) = bounds(self.points());
        self.moved((WIDTH - (max.0 - min.0 + 1)) / 2 - min.0, SPAWN_ROW - min.1)
    }

    pub fn fits(&self, board: &DiceBoard) -> bool {
        self.points().all(|at| board.is_free(at))
    }

    pub(super) fn is_resting(&self, board: &DiceBoard) -> bool {
        self.dice().iter().any(|&(Point(x, y), _)| y == 0 || board.get(Point(x, y - 1)).is_some())
    }

    /// Rotated about its center, with sideways kicks. The lowest die is never raised.
    pub fn rotated(&self, rotation: Rotation, board: &DiceBoard) -> Option<Self> {
        let (min, max) = bounds(self.points());
        let (width, height) = (max.0 - min.0, max.1 - min.1);
        // Halves round towards zero, so that rotating and rotating back does not drift sideways.
        let offset = if rotation == Rotation::Half { 0 } else { (width - height) / 2 };
        let mut rotated = Self::default();
        for &(Point(x, y), die) in self.at_origin().dice() {
            let at = match rotation {
                Rotation::Cw => Point(y, width - x),
                Rotation::Half => Point(width - x, height - y),
                Rotation::Ccw => Point(height - y, x),
            };
            rotated.add(at.moved(min.0 + offset, min.1 - offset.max(0)), die);
        }
        let kicks: &[i8] = if height >= 3 { &[0, -1, 1, -2, 2] } else { &[0, -1, 1] };
        kicks.iter().map(|&dx| rotated.moved(dx, 0)).find(|kicked| kicked.fits(board))
    }

    /// Where each die lands, in the order of [`Self::dice`].
    pub fn landing(&self, board: &DiceBoard) -> Self {
        let mut landed = Self::default();
        for &(mut at, die) in self.dice() {
            while board.is_free(at.moved(0, -1))
                && !landed.points().any(|other| other == at.moved(0, -1))
            {
                at.1 -= 1;
            }
            landed.push(at, die);
        }
        landed
    }

    /// Locks, bottom up, every die that rests on the floor or on a locked die.
    pub(super) fn lock_resting(&mut self, board: &mut DiceBoard) {
        for &(at, die) in std::mem::take(self).dice() {
            if board.is_free(at.moved(0, -1)) {
                self.push(at, die);
            } else {
                board.put(at, die);
            }
        }
    }
}
