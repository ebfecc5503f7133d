//! Converts a game in progress to a Practice position.

use super::bag_seed::compute_bag_seed;
use super::history::HistoryEntry;
use crate::BotError;
use windfall_core::fruit::{Board, Fruit, Piece, Placed, Tile};
use windfall_core::grid::{Point, bounds};
use windfall_core::replay::{Playback, Recording};
use windfall_core::{ActiveSetup, Mode, Named, Options, Position, Time};

/// The maximum number of pieces that a position copies from a game's queue.
const MAX_QUEUE_LENGTH: usize = 1000;

pub fn has_solid_garbage(board: &Board) -> bool {
    board.rows().as_flattened().contains(&Some(Tile::SolidGarbage))
}

pub(super) fn build_practice_options(position: Position) -> Options {
    Options { mode: Mode::Practice, position: Some(position), ..Options::default() }
}

pub(super) fn build_position(board: &Board, queue: &[Piece], hold: Option<Piece>) -> Position {
    let mut rows = board.to_lines();
    Position {
        board: rows.split_off(rows.len() - board.height() as usize),
        queue: queue.iter().take(MAX_QUEUE_LENGTH).map(|piece| piece.name()).collect(),
        hold,
        active: None,
    }
}

/// The current position of `fruit`, with the pieces that precede its next bag.
pub(super) fn capture_position(fruit: &Fruit) -> Position {
    let (mut queue, mut active) = (fruit.queue().peek(0), None);
    match fruit.active() {
        Some(placed) if Some(placed) == fruit.board().entry(placed.piece) => {
            queue.insert(0, placed.piece)
        }
        Some(placed @ Placed { piece, rotation, .. }) => {
            let (Point(x, y), _) = bounds(placed.cells());
            active = Some(ActiveSetup::Fruit { piece, rotation, x, y });
        }
        None => {}
    }
    Position { active, ..build_position(fruit.board(), &queue, fruit.held()) }
}

pub(super) fn record_position(position: Position, fallback_seed: u64) -> Recording {
    Recording::new(build_practice_options(position), fallback_seed)
}

/// A Practice game that starts from the position of `fruit`, and deals the same pieces.
pub(super) fn record_fruit(fruit: &Fruit) -> Recording {
    record_position(capture_position(fruit), compute_bag_seed(fruit.queue()))
}

/// A Practice game that starts from the position of `recording` at `time`.
pub(super) fn build_entry_at(recording: Recording, time: Time) -> Result<HistoryEntry, BotError> {
    let practice_ruleset = build_practice_options(Position::default()).ruleset();
    if recording.options.ruleset() == practice_ruleset && recording.inputs.is_empty() {
        return Ok(HistoryEntry::starting(recording)?);
    }
    let mut playback = Playback::new(recording)?;
    playback.seek(time)?;
    let fruit = playback.engine().fruit().ok_or(BotError::NotFruit)?;
    Ok(HistoryEntry::starting(record_fruit(fruit))?)
}
