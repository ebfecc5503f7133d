//! The player's result in one round, with the replay of their board.

use crate::protocol::encode;
use windfall_core::replay::Recording;
use windfall_core::{Engine, Game, Input, Options};

/// Produced exactly once for each round that the client's player was in.
pub struct RoundRecord {
    /// The round's seed.
    pub round_id: u64,
    /// 1 is first. For a round that was quit, the number of players who were still in.
    pub place: u8,
    pub is_won: bool,
    pub options: Options,
    /// The final board. Its game has ended.
    pub engine: Engine,
    /// `None` if the client lacks part of the input log, as after a reload in mid-round.
    pub recording: Option<Recording>,
}

/// Returns the recording of `inputs`, if they reproduce `expected`.
pub(super) fn build_recording(
    options: &Options,
    seed: u64,
    inputs: &[Input],
    expected: &Engine,
) -> Option<Recording> {
    let mut game = Game::new(options.clone(), seed).ok()?;
    inputs.iter().for_each(|input| _ = game.apply(input.action, input.time));
    game.advance(expected.time());
    game.finish(expected.end_reason()?);
    let is_reproduced = encode(game.engine()) == encode(expected);
    is_reproduced.then(|| game.recording().clone())
}
