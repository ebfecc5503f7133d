//! The room client for JavaScript. This crate converts values; the logic is in `windfall-room`.
//! Times are `performance.now()`.

use js_sys::Uint32Array;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use windfall_core::replay::Recording;
use windfall_core::{Action, Engine, Handling, Named, State};
use windfall_js::handle::InputTarget;
use windfall_js::summary::Summary;
use windfall_js::{export_input_methods, frame, to_js, to_js_error};
use windfall_room::{Client, Command, Level, Millis, Reason, RoundRecord, Rules, limits};

/// The limits that the page shows.
#[wasm_bindgen]
pub enum Limit {
    Players = 16,
    Bots = 3,
    HandicapRows = 12,
}

/// In grapheme clusters, and in bytes of UTF-8.
#[wasm_bindgen]
pub enum TextLimit {
    NameLength = 16,
    NameBytes = 256,
    CodeLength = 32,
    CodeBytes = 384,
}

const _: () = assert!(Limit::Players as usize == limits::MAX_PLAYERS);
const _: () = assert!(Limit::Bots as usize == limits::MAX_BOTS);
const _: () = assert!(Limit::HandicapRows as usize == limits::MAX_HANDICAP_ROWS);
const _: () = assert!(TextLimit::NameLength as usize == limits::MAX_NAME_LENGTH);
const _: () = assert!(TextLimit::NameBytes as usize == limits::MAX_NAME_BYTES);
const _: () = assert!(TextLimit::CodeLength as usize == limits::MAX_CODE_LENGTH);
const _: () = assert!(TextLimit::CodeBytes as usize == limits::MAX_CODE_BYTES);

/// `null` for a close code that is not the server's own.
#[wasm_bindgen(js_name = getCloseReason, unchecked_return_type = "Reason | null")]
pub fn get_close_reason(code: u16) -> JsValue {
    to_js(&Reason::from_close_code(code))
}

/// Whether reconnecting after the close code `code` is pointless.
#[wasm_bindgen(js_name = isPermanentClose)]
pub fn is_permanent_close(code: u16) -> bool {
    Reason::from_close_code(code).is_some_and(|reason| !reason.is_transient())
}

/// The player's result in one round.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
#[serde(rename_all = "camelCase")]
pub struct FinishedRound {
    round_id: String,
    place: u8,
    won: bool,
    #[tsify(type = "unknown")]
    summary: Summary,
    #[tsify(type = "unknown")]
    state: State,
    replay: Option<String>,
}

impl From<RoundRecord> for FinishedRound {
    fn from(record: RoundRecord) -> Self {
        Self {
            round_id: record.round_id.to_string(),
            place: record.place,
            won: record.is_won,
            summary: Summary::new(&record.options, &record.engine),
            state: record.engine.state(),
            replay: record.recording.as_ref().map(Recording::encode),
        }
    }
}

/// One player in one room. See `windfall_room::Client`.
#[wasm_bindgen]
pub struct RoomClient(Client);

impl InputTarget for RoomClient {
    type Time = Millis;

    fn apply_action(&mut self, action: Action, now: Millis) {
        self.0.apply_action(action, now);
    }

    fn advance_to(&mut self, now: Millis) {
        self.0.advance(now);
    }

    fn handling(&self) -> Handling {
        self.0.handling()
    }
}

export_input_methods!(RoomClient);

#[wasm_bindgen]
impl RoomClient {
    #[wasm_bindgen(constructor)]
    pub fn new(key: &[u8], name: &str, may_create: bool) -> Result<Self, JsError> {
        let key = key.try_into().map_err(|_| JsError::new("key must be 16 bytes"))?;
        Ok(Self(Client::new(key, name, may_create)))
    }

    #[wasm_bindgen(js_name = expectSeat)]
    pub fn expect_seat(&mut self) {
        self.0.expect_seat();
    }

    pub fn connect(&mut self) {
        self.0.connect();
    }

    pub fn disconnect(&mut self) {
        self.0.disconnect();
    }

    #[wasm_bindgen(js_name = setHidden)]
    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.0.set_hidden(is_hidden);
    }

    /// Throws a `Reason`.
    pub fn receive(&mut self, bytes: &[u8], now: f64) -> Result<(), JsError> {
        self.0.receive(now as Millis, bytes).map_err(to_js_error)
    }

    #[wasm_bindgen(js_name = takeMessage)]
    pub fn take_message(&mut self) -> Option<Vec<u8>> {
        self.0.take_message()
    }

    #[wasm_bindgen(js_name = takeRejection, unchecked_return_type = "Reason | null")]
    pub fn take_rejection(&mut self) -> JsValue {
        to_js(&self.0.take_rejection())
    }

    #[wasm_bindgen(js_name = takeNotice, unchecked_return_type = "Notice | null")]
    pub fn take_notice(&mut self) -> JsValue {
        to_js(&self.0.take_notice())
    }

    #[wasm_bindgen(js_name = takeFinishedRound, unchecked_return_type = "FinishedRound | null")]
    pub fn take_finished_round(&mut self) -> JsValue {
        to_js(&self.0.take_round_record().map(FinishedRound::from))
    }

    /// The row count and the sender of the latest garbage since the last call.
    #[wasm_bindgen(js_name = takeGarbage)]
    pub fn take_garbage(&mut self) -> Option<Vec<u32>> {
        self.0.take_garbage().map(|garbage| vec![garbage.rows.into(), garbage.sender])
    }

    #[wasm_bindgen(js_name = getNextEventTime)]
    pub fn next_event_time(&self) -> Option<f64> {
        self.0.next_event_time().map(|time| time as f64)
    }

    #[wasm_bindgen(js_name = isStalled)]
    pub fn is_stalled(&self) -> bool {
        self.0.is_stalled()
    }

    #[wasm_bindgen(js_name = isSuspended)]
    pub fn is_suspended(&self) -> bool {
        self.0.is_suspended()
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    #[wasm_bindgen(unchecked_return_type = "Roster")]
    pub fn roster(&self) -> JsValue {
        to_js(self.0.roster())
    }

    #[wasm_bindgen(js_name = getRosterRevision)]
    pub fn roster_revision(&self) -> u32 {
        self.0.roster_revision()
    }

    #[wasm_bindgen(js_name = getRoundId)]
    pub fn round_id(&self) -> Option<String> {
        self.0.round_id().map(|id| id.to_string())
    }

    #[wasm_bindgen(js_name = getStartTime)]
    pub fn start_time(&self) -> Option<f64> {
        self.0.start_time().map(|time| time as f64)
    }

    /// Whether the board of `player` has changed since the last call.
    #[wasm_bindgen(js_name = takeRedraw)]
    pub fn take_redraw(&mut self, player: u32) -> bool {
        self.0.take_redraw(player)
    }

    /// The frame has the board's sound cues only if `takes_cues`.
    pub fn paint(&mut self, player: u32, takes_cues: bool, target: &Uint32Array) {
        let cues = match self.0.opponent_mut(player) {
            _ if !takes_cues => 0,
            Some(opponent) => opponent.engine.take_cues(),
            None => self.0.take_cues(),
        };
        if let Some(engine) = self.find_engine(player) {
            frame::paint(engine, cues, None, target);
        }
    }

    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn events(&mut self, player: u32) -> JsValue {
        to_js(&match self.0.opponent_mut(player) {
            Some(opponent) => opponent.take_events(),
            None => self.0.take_events(),
        })
    }

    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn state(&self, player: u32) -> JsValue {
        to_js(&self.find_engine(player).map(Engine::state))
    }

    pub fn start(&mut self) {
        self.0.send_command(Command::Start);
    }

    pub fn leave(&mut self) {
        self.0.send_command(Command::Leave);
    }

    /// Ends the player's round as quit, for `takeFinishedRound`.
    #[wasm_bindgen(js_name = quitRound)]
    pub fn quit_round(&mut self) {
        self.0.quit_round();
    }

    pub fn rename(&mut self, name: String) {
        self.0.send_command(Command::Rename(name));
    }

    #[wasm_bindgen(js_name = setRules)]
    pub fn set_rules(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Rules")] rules: &str,
    ) -> Result<(), JsError> {
        self.0.send_command(Command::Rules(Rules::parse("rules", rules).map_err(to_js_error)?));
        Ok(())
    }

    #[wasm_bindgen(js_name = setHandicap)]
    pub fn set_handicap(&mut self, player: u32, rows: u8) {
        self.0.send_command(Command::Handicap { player, rows });
    }

    #[wasm_bindgen(js_name = addBot)]
    pub fn add_bot(&mut self, level: &str) -> Result<(), JsError> {
        self.0.send_command(Command::AddBot(Level::parse("level", level).map_err(to_js_error)?));
        Ok(())
    }

    pub fn remove(&mut self, player: u32) {
        self.0.send_command(Command::Remove(player));
    }
}

impl RoomClient {
    fn find_engine(&self, player: u32) -> Option<&Engine> {
        let opponent = self.0.opponents().iter().find(|opponent| opponent.id == player);
        opponent.map(|opponent| &opponent.engine).or(self.0.engine())
    }
}
