//! The value network. Its integer arithmetic gives the same moves on every platform.

use super::Position;
use super::features::{INPUTS, encode_position_with, encode_queue};
use crate::simd::vectorized;
use windfall_core::fruit::Piece;

/// A fixed-point value, in which one row of attack is [`ROW`].
pub type Value = i32;
pub const ROW: Value = 4096;
/// The value of a top-out. A clean stack has a value of about 25 rows.
pub const LOSS: Value = -20 * ROW;

/// Applies the discount factor of 0.98 for one piece.
#[inline(always)]
pub fn discount(value: Value) -> Value {
    value - value / 50
}

pub const HIDDEN: usize = 64;
/// The quantization factor: a stored weight is the real weight times this.
pub const WEIGHT_SCALE: Value = 64;
const _: () = assert!(WEIGHT_SCALE * WEIGHT_SCALE == ROW);

/// Signed bytes: for each input its weights into the hidden units, then the output weights.
pub type Weights = [[u8; HIDDEN]; INPUTS + 1];

#[derive(Clone, Copy)]
pub struct Network<'a>(pub &'a Weights);

/// The queue's contribution to the hidden layer, shared by all positions at one search depth.
#[derive(Clone, Copy)]
pub struct QueueAccumulator([i16; HIDDEN]);

#[repr(align(64))]
struct Aligned([u8; size_of::<Weights>()]);

static TRAINED_WEIGHTS: Aligned = Aligned(*include_bytes!("weights.bin"));

impl<'a> Network<'a> {
    /// The weights that ship with the game.
    pub fn trained() -> Network<'static> {
        Network::from_bytes(&TRAINED_WEIGHTS.0).expect("the file has the size of `Weights`")
    }

    pub fn from_bytes(bytes: &'a [u8]) -> Option<Self> {
        let (rows, []) = bytes.as_chunks() else { return None };
        rows.try_into().ok().map(Self)
    }

    #[inline(always)]
    fn add(self, mut sums: [i16; HIDDEN], inputs: &[u32]) -> [i16; HIDDEN] {
        for &input in inputs {
            for (sum, &weight) in sums.iter_mut().zip(&self.0[input as usize]) {
                *sum += i16::from(weight as i8);
            }
        }
        sums
    }

    /// For positions that arise once `dealt_count` pieces of `queue`, at least one, have been
    /// dealt.
    pub fn accumulate_queue(self, queue: &[Piece], dealt_count: usize) -> QueueAccumulator {
        QueueAccumulator(self.add([0; HIDDEN], &encode_queue(queue, dealt_count)))
    }

    /// The expected discounted attack from `position`, including the risk of a top-out.
    pub fn evaluate(self, position: &Position, accumulator: &QueueAccumulator) -> Value {
        vectorized!(simd => {
            let sums = self.add(accumulator.0, &encode_position_with(simd, position));
            let mut value = 0;
            for (&sum, &weight) in sums.iter().zip(&self.0[INPUTS]) {
                value += Value::from(sum.max(0)) * Value::from(weight as i8);
            }
            value
        })
    }
}
