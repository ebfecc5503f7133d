//! Randomness that never changes between versions or platforms, because replays depend on it.

use crc::{CRC_64_XZ, Crc, NoTable};
use rand_core::RngCore;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// Each use of randomness has its own stream, so that one never affects another.
#[derive(Clone, Copy)]
pub enum Stream {
    Pieces,
    Faces,
    Holes,
}

/// Hashes a seed's text with CRC-64/XZ.
pub fn hash_seed(text: &str) -> u64 {
    Crc::<u64, NoTable>::new(&CRC_64_XZ).checksum(text.as_bytes())
}

/// A seeded PCG32 generator.
///
/// ```
/// use windfall_core::random::{Random, Stream};
///
/// let roll = || Random::new(7, Stream::Faces).below(6);
/// assert_eq!(roll(), roll());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64, stream: Stream) -> Self {
        let stream = stream as u64;
        Self(Pcg32::new(seed.rotate_left(21 * stream as u32), stream))
    }

    /// A uniformly distributed number below `bound`.
    pub fn below(&mut self, bound: u32) -> u32 {
        let threshold = bound.wrapping_neg() % bound;
        loop {
            let draw = self.0.next_u32();
            if draw >= threshold {
                return draw % bound;
            }
        }
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len() as u32) as usize]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
