//! The rules between boards: targeting, standings, the winner of a round, and series wins.
//!
//! [`VersusMatch`] has no clock and owns no board. A driver advances the boards, on one clock or
//! on one for each, and after every change it:
//!
//! 1. passes each board to [`VersusMatch::observe_board`];
//! 2. passes each board's events to [`VersusMatch::route_attacks`], and delivers the garbage;
//! 3. calls [`VersusMatch::end_round_if_decided`], and if it is true, finishes the remaining
//!    boards with [`VersusMatch::survivor_end_reason`].

mod handicap;
mod round;
mod series;

pub use handicap::handicap_board;
pub use round::{Entrant, GarbageDelivery, RoundResult, Standing};

use crate::{EndReason, Engine, Event, Targeting, Time};
use round::Round;
use series::Series;

/// Identifies a player across the rounds of a match. The driver chooses it.
pub type PlayerId = u32;

/// A series of rounds. Within a round, `player` is an index into that round's entrants.
///
/// ```
/// use windfall_core::versus::{Entrant, VersusMatch};
/// use windfall_core::{Engine, MAX_TIME, Mode, Options};
///
/// let options = Options { mode: Mode::Modern, ..Options::default() };
/// let mut versus = VersusMatch::new(Some(1));
/// versus.start_round(options.ruleset().targeting, [7, 8].map(Entrant::from));
/// // Both players are idle, and the second has slower gravity.
/// for (player, assist) in [false, true].into_iter().enumerate() {
///     let mut engine = Engine::new(&Options { assist, ..options.clone() }, 1)?;
///     engine.advance(versus.deciding_time().unwrap_or(MAX_TIME));
///     versus.observe_board(player, &engine);
/// }
/// assert!(versus.end_round_if_decided());
/// assert_eq!(versus.series_winners().collect::<Vec<_>>(), [8]);
/// # Ok::<(), windfall_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct VersusMatch {
    round: Round,
    series: Series,
}

impl VersusMatch {
    /// The first player with `first_to` round wins takes the series. With `None`, it never ends.
    pub fn new(first_to: Option<u32>) -> Self {
        Self { round: Round::new(Targeting::All, []), series: Series::new(first_to) }
    }

    /// Discards the current round, which counts for nobody if it has not ended. If the series has
    /// a winner, a new series starts.
    pub fn start_round(
        &mut self,
        targeting: Targeting,
        entrants: impl IntoIterator<Item = Entrant>,
    ) {
        self.series.reset_if_won();
        self.round = Round::new(targeting, entrants);
    }

    /// Records the clock and line count of `player`, and eliminates them if `engine` has ended.
    /// Returns true if this call eliminated them.
    pub fn observe_board(&mut self, player: usize, engine: &Engine) -> bool {
        self.round.observe_board(player, engine)
    }

    /// Returns the garbage that the locks in `events` send, and adds it to `sender`'s rows sent.
    pub fn route_attacks(&mut self, sender: usize, events: &[Event]) -> Vec<GarbageDelivery> {
        let mut deliveries = Vec::new();
        for event in events {
            if let Event::Lock(lock) = event {
                deliveries.extend(self.round.route_attack(sender, lock.attack));
            }
        }
        deliveries
    }

    /// Once at most one team is left, the board time that one of its players must reach to end the
    /// round. It is later than every elimination, so a board whose clock lags gains nothing.
    pub fn deciding_time(&self) -> Option<Time> {
        self.round.deciding_time()
    }

    /// Ends the round if it is decided, and credits its winners. Returns true once for each round.
    pub fn end_round_if_decided(&mut self) -> bool {
        let has_ended = self.round.end_if_decided();
        if has_ended {
            self.round.winners().for_each(|id| self.series.add_win(id));
        }
        has_ended
    }

    /// Ends an undecided round as [`RoundResult::NoContest`].
    pub fn abandon_round(&mut self) {
        self.round.abandon();
    }

    /// `None` while the round is in progress.
    pub fn round_result(&self) -> Option<RoundResult> {
        self.round.result
    }

    /// Once the round has ended, the reason with which to finish the boards that are still running.
    pub fn survivor_end_reason(&self) -> Option<EndReason> {
        self.round.result.map(|result| match result {
            RoundResult::Won => EndReason::LastStanding,
            RoundResult::Draw | RoundResult::NoContest => EndReason::Quit,
        })
    }

    /// The members of the team that won the round, eliminated ones included.
    pub fn round_winners(&self) -> impl Iterator<Item = PlayerId> {
        self.round.winners()
    }

    /// One for each entrant, in their order.
    pub fn standings(&self) -> impl Iterator<Item = Standing> {
        (0..self.round.player_count()).map(|player| self.standing(player))
    }

    pub fn standing(&self, player: usize) -> Standing {
        self.round.standing(player, &self.series)
    }

    /// The rounds that `id` has won in this series.
    pub fn wins(&self, id: PlayerId) -> u32 {
        self.series.wins(id)
    }

    /// Restores the wins of a saved match. 0 frees the entry of a player who will not return.
    pub fn set_wins(&mut self, id: PlayerId, wins: u32) {
        self.series.set_wins(id, wins);
    }

    pub fn first_to(&self) -> Option<u32> {
        self.series.first_to
    }

    /// The players who have `first_to` wins.
    pub fn series_winners(&self) -> impl Iterator<Item = PlayerId> {
        self.series.winners()
    }
}
