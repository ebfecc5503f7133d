//! The render path: a game as numbers in an array that the caller owns, so a frame allocates no
//! JavaScript objects.

use js_sys::Uint32Array;
use wasm_bindgen::prelude::*;
use windfall_core::render::{CELLS, PIECE_CELLS};
use windfall_core::{Engine, PREVIEWS, Time};

/// The index of each number in a frame. The cells come first; see `windfall_core::render`.
#[wasm_bindgen]
pub enum Slot {
    Pieces = 240,
    Rows = 270,
    CanHold,
    BackToBack,
    Incoming,
    Height,
    Goal,
    IsRace,
    IsDice,
    Placed,
    Deadline,
    Time,
    /// The time of the next change without input, or 0 if there is none.
    Due,
    Over,
    Lines,
    Level,
    ScoreLow,
    ScoreHigh,
    Cues,
    Length,
}

const _: () = assert!(Slot::Pieces as usize == CELLS);
const _: () = assert!(Slot::Rows as usize == CELLS + (PREVIEWS + 1) * PIECE_CELLS);

/// Fills `target`, whose length must be `Slot::Length`.
pub fn paint(engine: &Engine, cues: u32, next_event_time: Option<Time>, target: &Uint32Array) {
    let (view, tally) = (engine.render_state(), engine.tally());
    let mut frame = [0; Slot::Length as usize];
    frame[..CELLS].copy_from_slice(&view.cells);
    frame[CELLS..Slot::Rows as usize].copy_from_slice(view.pieces.as_flattened());
    frame[Slot::Rows as usize] = view.rows.into();
    frame[Slot::CanHold as usize] = view.can_hold.into();
    frame[Slot::BackToBack as usize] = view.back_to_back;
    frame[Slot::Incoming as usize] = view.incoming;
    frame[Slot::Height as usize] = view.height.into();
    frame[Slot::Goal as usize] = view.goal;
    frame[Slot::IsRace as usize] = view.is_race.into();
    frame[Slot::IsDice as usize] = engine.dice().is_some().into();
    frame[Slot::Placed as usize] = tally.pieces;
    frame[Slot::Deadline as usize] = view.deadline;
    frame[Slot::Time as usize] = engine.time();
    frame[Slot::Due as usize] = next_event_time.map_or(0, |time| time.max(1));
    frame[Slot::Over as usize] = engine.is_over().into();
    frame[Slot::Lines as usize] = tally.lines;
    frame[Slot::Level as usize] = engine.level();
    frame[Slot::ScoreLow as usize] = tally.score as u32;
    frame[Slot::ScoreHigh as usize] = (tally.score >> 32) as u32;
    frame[Slot::Cues as usize] = cues;
    target.copy_from(&frame);
}
