//! Position evaluation. It is public for the tuner, and for searches other than [`crate::Thinker`].

mod features;
mod network;
mod position;
mod stack;

pub use features::{INPUTS, POSITION_FEATURES, encode_position, encode_queue};
pub use network::{
    HIDDEN, LOSS, Network, QueueAccumulator, ROW, Value, WEIGHT_SCALE, Weights, discount,
};
pub use position::{Child, Meter, Position};
