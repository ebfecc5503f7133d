//! One bit for every cell of the well, in a vector with a lane for each column.

use crate::well::{LANES, WALLS, Well};
use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16, u32x16};
use std::ops::{BitAnd, BitOr, Sub};

/// A plane in memory: rows 0 to 15 of each lane, then rows 16 to 31.
pub(super) type StoredPlane = [[u16; LANES]; 2];

/// A set of cells. `-` is set difference.
pub(super) trait Plane:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Sub<Output = Self>
{
    type Token: Simd;
    const IS_TALL: bool;

    /// The empty cells.
    fn empty_cells(simd: Self::Token, well: &Well) -> Self;
    fn halves(self) -> [u16x16<Self::Token>; 2];
    fn cleared(self) -> Self;
    fn is_empty(self) -> bool;
    fn raised(self, dy: i8) -> Self;
    /// Shifts down one row, and repeats the top row.
    fn lowered_keeping_top(self) -> Self;
    /// `dx` is from -2 to 2.
    fn shifted(self, dx: i8) -> Self;
    /// These cells, which must be `free`, and all that they can fall to through `free` ones.
    fn fallen(self, free: Self) -> Self;
    /// The cells with an unbroken run of cells above them.
    fn open_above(self) -> Self;

    #[inline(always)]
    fn moved(self, dx: i8, dy: i8) -> Self {
        self.shifted(dx).raised(dy)
    }
}

/// The lowest 16 rows.
#[derive(Clone, Copy)]
pub(super) struct Low<S: Simd>(u16x16<S>);

#[derive(Clone, Copy)]
pub(super) struct Tall<S: Simd>(u32x16<S>);

/// Makes `$expression` a function of its own, which is optimised once and only then copied to its
/// thousands of uses. That cuts the build time by minutes.
macro_rules! in_own_function {
    ($plane:expr, $expression:expr) => {
        $plane.0.simd.vectorize(
            #[inline(always)]
            move || $expression,
        )
    };
}

macro_rules! operator {
    ($plane:ident, $trait:ident, $method:ident, |$a:ident, $b:ident| $expression:expr) => {
        impl<S: Simd> $trait for $plane<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self($b): Self) -> Self {
                let Self($a) = self;
                in_own_function!(self, Self($expression))
            }
        }
    };
}

macro_rules! plane {
    ($plane:ident { $($own:tt)* }) => {
        operator!($plane, BitAnd, bitand, |a, b| a & b);
        operator!($plane, BitOr, bitor, |a, b| a | b);
        operator!($plane, Sub, sub, |a, b| a & !b);

        impl<S: Simd> Plane for $plane<S> {
            type Token = S;
            $($own)*

            #[inline(always)]
            fn cleared(self) -> Self {
                in_own_function!(self, Self(SimdBase::splat(self.0.simd, 0)))
            }

            #[inline(always)]
            fn raised(self, dy: i8) -> Self {
                match dy {
                    0 => self,
                    ..0 => in_own_function!(self, Self(self.0 << -dy as u32)),
                    _ => in_own_function!(self, Self(self.0 >> dy as u32)),
                }
            }

            #[inline(always)]
            fn lowered_keeping_top(self) -> Self {
                in_own_function!(self, Self(self.0 << 1 | self.0 & 1))
            }

            #[inline(always)]
            fn shifted(self, dx: i8) -> Self {
                match dx {
                    -2 => in_own_function!(self, Self(self.0.slide::<2>(self.cleared().0))),
                    -1 => in_own_function!(self, Self(self.0.slide::<1>(self.cleared().0))),
                    1 => in_own_function!(self, Self(self.cleared().0.slide::<{ LANES - 1 }>(self.0))),
                    2 => in_own_function!(self, Self(self.cleared().0.slide::<{ LANES - 2 }>(self.0))),
                    _ => self,
                }
            }

            #[inline(always)]
            fn fallen(self, free: Self) -> Self {
                in_own_function!(self, Self(self.0 | free.0 & !(free.0 + self.0)))
            }

            #[inline(always)]
            fn open_above(self) -> Self {
                in_own_function!(self, Self(self.0 & !(self.0 + 1)))
            }
        }
    };
}

plane!(Low {
    const IS_TALL: bool = false;

    #[inline(always)]
    fn empty_cells(simd: S, well: &Well) -> Self {
        let (left, right) = u32x16::load_array_ref(simd, &well.lanes).split();
        Self(!left.bitcast::<u16x16<S>>().unzip_high(right.bitcast::<u16x16<S>>()))
    }

    #[inline(always)]
    fn halves(self) -> [u16x16<S>; 2] {
        [self.0, self.cleared().0]
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        in_own_function!(self, self.0.simd_eq(0).all_true())
    }
});

plane!(Tall {
    const IS_TALL: bool = true;

    #[inline(always)]
    fn empty_cells(simd: S, well: &Well) -> Self {
        // Naming the walls lets 128-bit targets drop the last quarter of every plane.
        Self(!(u32x16::load_array_ref(simd, &well.lanes) | u32x16::load_array(simd, WALLS)))
    }

    #[inline(always)]
    fn halves(self) -> [u16x16<S>; 2] {
        in_own_function!(self, {
            let (left, right) = self.0.split();
            let (upper, lower) = left.bitcast::<u16x16<S>>().deinterleave(right.bitcast::<u16x16<S>>());
            [lower, upper]
        })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        in_own_function!(self, {
            let (left, right) = self.0.split();
            (left | right).simd_eq(0).all_true()
        })
    }
});

/// Whether the stack is at most `rows` high.
#[inline(always)]
pub(super) fn is_height_within<S: Simd>(simd: S, well: &Well, rows: i8) -> bool {
    let above = Tall(!u32x16::load_array(simd, WALLS)).raised(rows);
    (above - Tall::empty_cells(simd, well)).is_empty()
}

/// Stores planes, and accumulates their population count.
pub(super) struct PlaneCounter<S: Simd>(u8x32<S>);

impl<S: Simd> PlaneCounter<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self(u8x32::splat(simd, 0))
    }

    #[inline(always)]
    pub fn store<P: Plane<Token = S>>(&mut self, plane: P, stored: &mut StoredPlane) {
        let (halves, mut counts) = (plane.halves(), self.0);
        self.0 = in_own_function!(self, {
            for half in 0..1 + usize::from(P::IS_TALL) {
                stored[half] = halves[half].to_array();
                counts += halves[half].bitcast::<u8x32<S>>().count_ones();
            }
            counts
        });
    }

    #[inline(always)]
    pub fn total(self) -> u16 {
        in_own_function!(self, self.0.simd.pairwise_widening_add_u8x32(self.0).reduce_sum())
    }
}
