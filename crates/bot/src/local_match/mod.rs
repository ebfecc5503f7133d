//! The local driver of a [`VersusMatch`]: every board runs on one clock, with a human or a bot in
//! each seat.

mod lineup;
mod restore;

pub use lineup::{Controller, Lineup, MAX_SEATS, SeatConfig};
pub use restore::SavedMatch;

use crate::{BotDriver, BotError, Choice, SearchMode, SearchRequest};
use windfall_core::replay::Replay;
use windfall_core::versus::{Entrant, PlayerId, VersusMatch};
use windfall_core::{Action, EndReason, Engine, Event, Game, Options, Time};

struct Seat {
    game: Game,
    /// `None` for a human.
    bot: Option<BotDriver>,
    /// A human's events since [`LocalMatch::take_events`].
    events: Vec<Event>,
}

/// One round of a series. For the next round, pass [`Self::lineup`] to [`Self::new`].
///
/// ```
/// use windfall_bot::{Controller, Level, Lineup, LocalMatch, SearchMode};
/// use windfall_core::{MAX_TIME, Mode, Options};
///
/// let options = Options { mode: Mode::Modern, ..Options::default() };
/// let lineup = Lineup::new([Controller::Human, Controller::Bot(Level::Picker)]);
/// let mut round = LocalMatch::new(&options, lineup, 7, SearchMode::BLOCKING)?;
/// round.advance(MAX_TIME);
/// assert!(round.engine(1).is_won());
/// assert_eq!(round.lineup().seats[1].wins, 1);
/// # Ok::<(), windfall_bot::BotError>(())
/// ```
pub struct LocalMatch {
    versus: VersusMatch,
    lineup: Lineup,
    seats: Vec<Seat>,
    now: Time,
    /// False while a saved round is replayed, as its input logs already hold the garbage.
    delivers_garbage: bool,
}

impl LocalMatch {
    /// All seats get the same rules and pieces. Bots do not get `options.assist`.
    pub fn new(
        options: &Options,
        lineup: Lineup,
        fallback_seed: u64,
        search_mode: SearchMode,
    ) -> Result<Self, BotError> {
        let create_game = |seat: &SeatConfig| {
            let assist = options.assist && seat.controller == Controller::Human;
            Game::new(Options { assist, ..options.clone() }, fallback_seed)
        };
        let games = lineup.seats.iter().map(create_game).collect::<Result<_, _>>()?;
        let mut round = Self::with_games(games, lineup)?;
        round.start_bots(fallback_seed, search_mode);
        Ok(round)
    }

    /// A round at time 0 whose bots have not started.
    fn with_games(games: Vec<Game>, lineup: Lineup) -> Result<Self, BotError> {
        let seat_count = lineup.seats.len();
        if !(1..=MAX_SEATS).contains(&seat_count) || games.len() != seat_count {
            return Err(BotError::InvalidSeatCount { seat_count, board_count: games.len() });
        }
        if games.iter().any(|game| game.engine().fruit().is_none()) {
            return Err(BotError::NotFruit);
        }
        let mut versus = VersusMatch::new(lineup.first_to);
        (0..).zip(&lineup.seats).for_each(|(id, seat)| versus.set_wins(id, seat.wins));
        let entrants = (0..).zip(&lineup.seats).map(|(id, seat)| Entrant { id, team: seat.team });
        versus.start_round(games[0].engine().ruleset().targeting, entrants);
        let seats = games.into_iter().map(|game| Seat { game, bot: None, events: Vec::new() });
        Ok(Self { versus, lineup, seats: seats.collect(), now: 0, delivers_garbage: true })
    }

    fn start_bots(&mut self, seed: u64, search_mode: SearchMode) {
        for (index, config) in self.lineup.seats.iter().enumerate() {
            let Controller::Bot(level) = config.controller else { continue };
            let earlier_seats = self.lineup.seats[..index].iter();
            let equal_count =
                earlier_seats.filter(|other| other.controller == config.controller).count();
            let bot =
                BotDriver::new(level, seed.rotate_left(8).wrapping_add(index as u64), search_mode);
            self.seats[index].bot = Some(bot.with_slower_reaction(equal_count as u32));
        }
    }

    /// The standings and the winners. A player's id is the index of their seat.
    pub fn versus(&self) -> &VersusMatch {
        &self.versus
    }

    /// The seats, with their series wins so far.
    pub fn lineup(&self) -> Lineup {
        let mut lineup = self.lineup.clone();
        for (id, seat) in lineup.seats.iter_mut().enumerate() {
            seat.wins = self.versus.wins(id as PlayerId);
        }
        lineup
    }

    pub fn seat_count(&self) -> usize {
        self.seats.len()
    }

    pub fn game(&self, seat: usize) -> &Game {
        &self.seats[seat].game
    }

    pub fn engine(&self, seat: usize) -> &Engine {
        self.game(seat).engine()
    }

    /// Every seat's input log. `focus` is the seat that a one-board viewer shows.
    pub fn replay(&self, focus: usize) -> Replay {
        let players = self.seats.iter().map(|seat| seat.game.recording().clone()).collect();
        Replay { players, focus }
    }

    pub fn time(&self) -> Time {
        self.now
    }

    /// A round ends when it is decided, or when every team with a human has been eliminated.
    pub fn is_over(&self) -> bool {
        self.versus.round_result().is_some()
    }

    /// When a board next changes without a human's input or a search result.
    pub fn next_event_time(&self) -> Option<Time> {
        let next_time = |seat: &Seat| {
            let timer = seat.game.engine().next_event_time()?;
            let bot_step = seat.bot.as_ref().and_then(BotDriver::next_step_time);
            Some(bot_step.map_or(timer, |time| time.min(timer)))
        };
        self.seats.iter().filter_map(next_time).min()
    }

    /// Runs all timers and bots up to and including `time`.
    pub fn advance(&mut self, time: Time) {
        while let Some(event_time) = self.next_event_time().filter(|&next| next <= time) {
            self.advance_boards(event_time);
            self.step_bots();
            self.update_round();
        }
        if !self.is_over() {
            self.advance_boards(time);
        }
    }

    /// Advances to `time`, then applies a human's input.
    pub fn apply(&mut self, seat: usize, action: Action, time: Time) {
        self.apply_simultaneously(&[(seat, action)], time);
    }

    /// Like [`Self::apply`], but no input sees the garbage that another of `inputs` sends.
    pub fn apply_simultaneously(&mut self, inputs: &[(usize, Action)], time: Time) {
        self.advance(time);
        for &(seat, action) in inputs {
            self.seats[seat].game.apply(action, self.now);
        }
        self.update_round();
    }

    /// Eliminates `seat` now, as a loss.
    pub fn forfeit(&mut self, seat: usize) {
        self.seats[seat].game.finish(EndReason::Quit);
        self.update_round();
    }

    /// Eliminates `seat` now, and ends the round with no winner.
    pub fn abandon(&mut self, seat: usize) {
        self.seats[seat].game.finish(EndReason::Quit);
        self.versus.observe_board(seat, self.seats[seat].game.engine());
        self.versus.abandon_round();
        self.update_round();
    }

    /// A human's events since the last call.
    pub fn take_events(&mut self, seat: usize) -> Vec<Event> {
        std::mem::take(&mut self.seats[seat].events)
    }

    /// The [`windfall_core::Cue`] bits of `seat` since the last call.
    pub fn take_cues(&mut self, seat: usize) -> u32 {
        self.seats[seat].game.take_cues()
    }

    /// See [`BotDriver::take_search_request`].
    pub fn take_search_request(&mut self, seat: usize) -> Option<SearchRequest> {
        self.seats.get_mut(seat)?.bot.as_mut()?.take_search_request()
    }

    /// See [`BotDriver::accept_choice`].
    pub fn accept_choice(&mut self, seat: usize, choice: Choice) {
        if let Some(bot) = self.seats.get_mut(seat).and_then(|seat| seat.bot.as_mut()) {
            bot.accept_choice(choice, self.now);
        }
    }

    fn advance_boards(&mut self, time: Time) {
        self.now = self.now.max(time);
        self.seats.iter_mut().for_each(|seat| seat.game.advance(time));
    }

    fn step_bots(&mut self) {
        for Seat { game, bot, .. } in &mut self.seats {
            while let Some(bot) = bot.as_mut()
                && bot.next_step_time().is_some_and(|time| time <= self.now)
            {
                if let Some(action) = bot.step(game.engine(), self.now) {
                    game.apply(action, self.now);
                }
            }
        }
    }

    /// Applies the consequences of whatever changed on the boards at the current time.
    fn update_round(&mut self) {
        while self.exchange_garbage() {}
        if let Some(time) = self.versus.deciding_time() {
            self.advance_boards(time);
            self.exchange_garbage();
            self.versus.end_round_if_decided();
        } else if self.are_humans_out() {
            self.versus.abandon_round();
        }
        if let Some(reason) = self.versus.survivor_end_reason() {
            self.seats.iter_mut().for_each(|seat| seat.game.finish(reason));
        }
    }

    /// Records eliminations, then delivers attacks. Returns true if any garbage was delivered.
    fn exchange_garbage(&mut self) -> bool {
        for (index, seat) in self.seats.iter().enumerate() {
            self.versus.observe_board(index, seat.game.engine());
        }
        let mut has_delivered = false;
        for sender in 0..self.seats.len() {
            let events = self.seats[sender].game.take_events();
            for delivery in self.versus.route_attacks(sender, &events) {
                if self.delivers_garbage {
                    self.seats[delivery.target]
                        .game
                        .apply(Action::Garbage(delivery.rows), self.now);
                    has_delivered = true;
                }
            }
            if self.lineup.seats[sender].controller == Controller::Human {
                self.seats[sender].events.extend(events);
            }
        }
        has_delivered
    }

    /// False if there are no humans.
    fn are_humans_out(&self) -> bool {
        let is_human = |seat: &usize| self.lineup.seats[*seat].controller == Controller::Human;
        let mut humans = (0..self.seats.len()).filter(is_human).peekable();
        humans.peek().is_some() && humans.all(|seat| self.versus.standing(seat).placement.is_some())
    }
}
