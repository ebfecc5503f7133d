//! The client's copy of another player's board.

use crate::PlayerId;
use windfall_core::{EndReason, Engine, Event, Input, Time};

/// An opponent's board, as the server last sent it.
pub struct OpponentBoard {
    pub id: PlayerId,
    pub engine: Engine,
    pub(super) needs_redraw: bool,
    events: Vec<Event>,
}

impl OpponentBoard {
    pub(super) fn new(id: PlayerId, engine: Engine) -> Self {
        Self { id, engine, needs_redraw: true, events: Vec::new() }
    }

    pub(super) fn apply_moves(
        &mut self,
        inputs: &[Input],
        time: Time,
        end_reason: Option<EndReason>,
    ) {
        for input in inputs {
            self.engine.apply(input.action, input.time);
        }
        self.engine.advance(time);
        if let Some(end_reason) = end_reason {
            self.engine.finish(end_reason);
        }
        let events = self.engine.take_events();
        if !events.is_empty() {
            self.events = events;
        }
        self.needs_redraw = true;
    }

    /// Only the latest events are kept, because most boards are never watched.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }
}
