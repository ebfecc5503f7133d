//! Saves a round as text, and restores it by replaying every seat's input log.

use super::{Lineup, LocalMatch};
use crate::{BotError, SearchMode};
use windfall_core::replay::{Recording, Replay};
use windfall_core::{Action, Button, Game, Named};

/// Both fields are stored formats, which later releases keep reading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedMatch {
    /// A [`Replay`] with every seat.
    pub replay: String,
    /// A [`Lineup`].
    pub lineup: String,
}

impl LocalMatch {
    /// `focus` is as in [`Self::replay`].
    pub fn save(&self, focus: usize) -> SavedMatch {
        SavedMatch { replay: self.replay(focus).encode(), lineup: self.lineup().to_string() }
    }

    /// The round as it was saved, with all keys released. Each bot searches for its move again.
    pub fn restore(saved: &SavedMatch, search_mode: SearchMode) -> Result<Self, BotError> {
        let lineup: Lineup = saved.lineup.parse()?;
        let recordings = Replay::decode(&saved.replay)?.players;
        let mut games = Vec::new();
        for recording in &recordings {
            // Rejects a recording whose inputs do not lead to its ending.
            Game::from_recording(recording.clone())?;
            games.push(Game::new(recording.options.clone(), recording.fallback_seed)?);
        }
        let mut round = Self::with_games(games, lineup)?;
        round.replay_inputs(&recordings);
        // The saved wins already include this round, if it had ended.
        (0..).zip(&round.lineup.seats).for_each(|(id, seat)| round.versus.set_wins(id, seat.wins));
        for seat in 0..round.seat_count() {
            for &button in Button::ALL {
                round.apply(seat, Action::Release(button), 0);
            }
            round.take_events(seat);
            round.take_cues(seat);
        }
        round.start_bots(recordings[0].fallback_seed, search_mode);
        Ok(round)
    }

    /// Plays the logs in time order, which rebuilds targeting, rows sent and eliminations.
    fn replay_inputs(&mut self, recordings: &[Recording]) {
        self.delivers_garbage = false;
        let mut cursors = vec![0; recordings.len()];
        loop {
            // Each seat's next input, or the end of its log once the inputs are used up.
            let pending = (0..recordings.len()).filter_map(|seat| {
                let Recording { inputs, end_time, .. } = &recordings[seat];
                let input = inputs.get(cursors[seat]);
                (cursors[seat] <= inputs.len())
                    .then(|| (input.map_or(*end_time, |input| input.time), input.is_none(), seat))
            });
            let Some((time, _, seat)) = pending.min() else { break };
            self.advance(time);
            let game = &mut self.seats[seat].game;
            match (recordings[seat].inputs.get(cursors[seat]), recordings[seat].end_reason) {
                (Some(input), _) => _ = game.apply(input.action, time),
                (None, Some(reason)) => game.finish(reason),
                (None, None) => {}
            }
            cursors[seat] += 1;
            self.update_round();
        }
        self.delivers_garbage = true;
    }
}
