use crate::search::decode_message;
use js_sys::Uint32Array;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use windfall_bot::{BotError, Controller, Level, LocalMatch, SavedMatch, SearchMode};
use windfall_core::versus::RoundResult;
use windfall_core::{Action, Engine, Event, Handling, Time};
use windfall_js::handle::{BoardSource, InputTarget};
use windfall_js::summary::summary;
use windfall_js::{
    export_board_methods, export_input_methods, frame, generate_seed, read_options, to_js,
    to_js_error,
};

/// The seat of the page's player.
const PLAYER_SEAT: usize = 0;
/// The opponents' boards are painted at most this often, unless the player's board is.
const OPPONENT_PAINT_INTERVAL_MS: Time = 50;

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct SeatStanding {
    /// `null` for a human.
    level: Option<Level>,
    /// `null` for a player who is still in and has not won.
    placement: Option<u32>,
    lines: u32,
    sent: u32,
    wins: u32,
}

/// A round against the computer. See `windfall_bot::LocalMatch`.
#[wasm_bindgen]
pub struct LocalMatchHandle(LocalMatch);

#[wasm_bindgen]
impl LocalMatchHandle {
    /// `lineup` is the text of a `windfall_bot::Lineup`, such as `human:0 storm:0`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "GameOptions")] options: JsValue,
        lineup: &str,
    ) -> Result<Self, JsError> {
        let seed = generate_seed()?;
        let create = || -> Result<_, BotError> {
            LocalMatch::new(&read_options(options)?, lineup.parse()?, seed, SearchMode::External)
        };
        create().map(Self).map_err(to_js_error)
    }

    /// Continues from the results of `replay` and `lineup`.
    pub fn restore(replay: String, lineup: String) -> Result<Self, JsError> {
        let saved = SavedMatch { replay, lineup };
        LocalMatch::restore(&saved, SearchMode::External).map(Self).map_err(to_js_error)
    }

    /// Every seat's inputs, with the player's board in focus.
    pub fn replay(&self) -> String {
        self.0.replay(PLAYER_SEAT).encode()
    }

    /// The seats and their series wins, for the next round or for `restore`.
    pub fn lineup(&self) -> String {
        format!("{}", self.0.lineup())
    }

    #[wasm_bindgen(unchecked_return_type = "Summary")]
    pub fn summary(&self) -> JsValue {
        summary(self.0.game(PLAYER_SEAT).recording(), self.engine())
    }

    /// Eliminates the player, and ends the round with no winner.
    pub fn quit(&mut self) {
        self.0.abandon(PLAYER_SEAT);
    }

    #[wasm_bindgen(js_name = isDraw)]
    pub fn is_draw(&self) -> bool {
        self.0.versus().round_result() == Some(RoundResult::Draw)
    }

    /// One for each seat. The player's is first.
    #[wasm_bindgen(unchecked_return_type = "SeatStanding[]")]
    pub fn standings(&self) -> JsValue {
        let mut standings = Vec::new();
        for (standing, seat) in self.0.versus().standings().zip(self.0.lineup().seats) {
            standings.push(SeatStanding {
                level: match seat.controller {
                    Controller::Human => None,
                    Controller::Bot(level) => Some(level),
                },
                placement: standing.placement,
                lines: standing.lines,
                sent: standing.rows_sent,
                wins: standing.wins,
            });
        }
        to_js(&standings)
    }

    /// Does nothing if there is no such `seat`.
    #[wasm_bindgen(js_name = paintSeat)]
    pub fn paint_seat(&self, seat: usize, target: &Uint32Array) {
        if seat < self.0.seat_count() {
            frame::paint(self.0.engine(seat), 0, None, target);
        }
    }

    /// The argument for a new `SearchHandle`, if the bot in `seat` needs a move.
    #[wasm_bindgen(js_name = takeSearchRequest)]
    pub fn take_search_request(&mut self, seat: usize) -> Option<Vec<u8>> {
        postcard::to_allocvec(&self.0.take_search_request(seat)?).ok()
    }

    #[wasm_bindgen(js_name = acceptSearchResult)]
    pub fn accept_search_result(&mut self, seat: usize, result: &[u8]) -> Result<(), JsError> {
        self.0.accept_choice(seat, decode_message(result)?);
        Ok(())
    }
}

export_input_methods!(LocalMatchHandle);
export_board_methods!(LocalMatchHandle);

impl InputTarget for LocalMatchHandle {
    type Time = Time;

    fn apply_action(&mut self, action: Action, time: Time) {
        self.0.apply(PLAYER_SEAT, action, time);
    }

    fn advance_to(&mut self, time: Time) {
        self.0.advance(time);
    }

    fn handling(&self) -> Handling {
        self.engine().handling()
    }
}

impl BoardSource for LocalMatchHandle {
    fn engine(&self) -> &Engine {
        self.0.engine(PLAYER_SEAT)
    }

    fn take_events(&mut self) -> Vec<Event> {
        self.0.take_events(PLAYER_SEAT)
    }

    fn take_cues(&mut self) -> u32 {
        self.0.take_cues(PLAYER_SEAT)
    }

    fn next_paint_time(&self) -> Option<Time> {
        let earliest = self.0.time() + OPPONENT_PAINT_INTERVAL_MS;
        let any_board = self.0.next_event_time().map(|time| time.max(earliest));
        any_board.min(self.engine().next_event_time())
    }
}
