//! Continues a game's sequence of bags in a new game.

use rand_pcg::Pcg32;
use serde::Serialize;
use serde::de::DeserializeOwned;
use windfall_core::fruit::{Piece, Queue};

/// Reads `value` as a tuple of its fields. `Pcg32` exposes its state only through serde.
fn read_fields<Fields: DeserializeOwned>(value: &impl Serialize) -> Fields {
    let bytes = postcard::to_extend(value, Vec::new());
    bytes.and_then(|bytes| postcard::from_bytes(&bytes)).expect("Fields matches the value's type")
}

/// The seed whose first bag is the next that `queue` will shuffle, and so on without end.
pub(super) fn compute_bag_seed(queue: &Queue) -> u64 {
    let (_, mut generator): (Vec<Piece>, Pcg32) = read_fields(queue);
    // Inverts `Pcg32::new`, which adds the increment to the seed and then takes one step.
    generator.advance(1u64.wrapping_neg());
    let (state, increment): (u64, u64) = read_fields(&generator);
    state.wrapping_sub(increment)
}
