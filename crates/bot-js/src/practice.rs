use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use windfall_bot::BotError;
use windfall_bot::coach::{Advice, Goal, PageId, Practice, Query, SavedPractice};
use windfall_core::{Action, Engine, Event, Handling, Time};
use windfall_js::handle::{BoardSource, InputTarget};
use windfall_js::{
    Field, export_board_methods, export_input_methods, generate_seed, read_position, read_replay,
    to_js, to_js_error,
};

/// What the coach's panel shows.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
#[serde(rename_all = "camelCase")]
pub struct PracticeStatus {
    advice: Advice,
    can_undo: bool,
    can_redo: bool,
    query: Option<Query>,
    drill: Option<Goal>,
}

/// A Practice game with its undo history and its coach. A call that throws changes nothing.
#[wasm_bindgen]
pub struct PracticeHandle(Practice);

#[wasm_bindgen]
impl PracticeHandle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        Practice::new(generate_seed()?).map(Self).map_err(to_js_error)
    }

    /// Continues from the parsed JSON of a `save`.
    pub fn restore(
        #[wasm_bindgen(unchecked_param_type = "unknown")] saved: JsValue,
    ) -> Result<Self, JsError> {
        let saved = SavedPractice::parse(&Field::new("practice", saved)).map_err(to_js_error)?;
        Practice::restore(&saved, generate_seed()?).map(Self).map_err(to_js_error)
    }

    /// The recent history, for `JSON.stringify`.
    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn save(&self) -> JsValue {
        to_js(&self.0.save())
    }

    #[wasm_bindgen(getter, js_name = historyIndex)]
    pub fn history_index(&self) -> usize {
        self.0.history_index()
    }

    /// The history index that `restart` returns to.
    #[wasm_bindgen(getter, js_name = startIndex)]
    pub fn start_index(&self) -> usize {
        self.0.start_index()
    }

    /// `position`, as a replay with no inputs.
    #[wasm_bindgen(js_name = encodePosition)]
    pub fn encode_position(&self) -> String {
        self.0.recording().encode()
    }

    #[wasm_bindgen(unchecked_return_type = "Position")]
    pub fn position(&self) -> JsValue {
        to_js(&self.0.position())
    }

    #[wasm_bindgen(js_name = setPosition)]
    pub fn set_position(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Position")] position: JsValue,
    ) -> Result<(), JsError> {
        self.update(|practice| practice.set_position(read_position(position)?))
    }

    #[wasm_bindgen(unchecked_return_type = "PageId | null")]
    pub fn page(&self) -> JsValue {
        to_js(&self.0.page())
    }

    /// Marks the current history entry as page `index` of `document`. Later entries inherit that.
    #[wasm_bindgen(js_name = setPage)]
    pub fn set_page(&mut self, document: u32, index: u32) {
        self.0.set_page(Some(PageId { document, index }));
    }

    #[wasm_bindgen(js_name = clearPage)]
    pub fn clear_page(&mut self) {
        self.0.set_page(None);
    }

    #[wasm_bindgen(js_name = takeOver)]
    pub fn take_over(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] replay: JsValue,
        time: Time,
    ) -> Result<(), JsError> {
        self.update(|practice| practice.take_over(read_replay(replay)?, time))
    }

    #[wasm_bindgen(js_name = continueGame)]
    pub fn continue_game(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] replay: JsValue,
    ) -> Result<(), JsError> {
        self.update(|practice| practice.continue_game(read_replay(replay)?))
    }

    #[wasm_bindgen(js_name = startDrill)]
    pub fn start_drill(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Goal")] goal: JsValue,
    ) -> Result<(), JsError> {
        self.update(|practice| practice.start_drill(Field::new("goal", goal).name()?))
    }

    #[wasm_bindgen(js_name = goToEntry)]
    pub fn go_to_entry(&mut self, index: usize) {
        self.0.go_to_entry(index);
    }

    #[wasm_bindgen(js_name = respawnPiece)]
    pub fn respawn_piece(&mut self) {
        self.0.respawn_piece();
    }

    pub fn undo(&mut self) {
        self.0.undo();
    }

    pub fn redo(&mut self) {
        self.0.redo();
    }

    pub fn restart(&mut self) {
        self.0.restart();
    }

    #[wasm_bindgen(js_name = setQuery)]
    pub fn set_query(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Query | null")] query: JsValue,
    ) -> Result<(), JsError> {
        let query = Field::new("query", query).optional().map(|field| field.name()).transpose();
        self.0.set_query(query.map_err(to_js_error)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = playStep)]
    pub fn play_step(&mut self, time: Time) {
        self.0.play_step(time);
    }

    #[wasm_bindgen(unchecked_return_type = "PracticeStatus")]
    pub fn status(&self, includes_finesse: bool) -> JsValue {
        to_js(&PracticeStatus {
            advice: self.0.advice(includes_finesse),
            can_undo: self.0.can_undo(),
            can_redo: self.0.can_redo(),
            query: self.0.query(),
            drill: self.0.drill_goal(),
        })
    }
}

impl PracticeHandle {
    fn update(
        &mut self,
        change: impl FnOnce(&mut Practice) -> Result<(), BotError>,
    ) -> Result<(), JsError> {
        change(&mut self.0).map_err(to_js_error)
    }
}

export_input_methods!(PracticeHandle);
export_board_methods!(PracticeHandle);

impl InputTarget for PracticeHandle {
    type Time = Time;

    fn apply_action(&mut self, action: Action, time: Time) {
        self.0.apply(action, time);
    }

    fn advance_to(&mut self, time: Time) {
        self.0.engine_mut().advance(time);
    }

    fn handling(&self) -> Handling {
        self.0.engine().handling()
    }
}

impl BoardSource for PracticeHandle {
    fn engine(&self) -> &Engine {
        self.0.engine()
    }

    fn take_events(&mut self) -> Vec<Event> {
        self.0.engine_mut().take_events()
    }

    fn take_cues(&mut self) -> u32 {
        self.0.engine_mut().take_cues()
    }
}
