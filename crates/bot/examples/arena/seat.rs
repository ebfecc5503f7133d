//! Translates between one seat of a match and the protocol messages of its process.

use crate::Result;
use crate::process::BotProcess;
use std::time::Duration;
use windfall_bot::tbp::{Move, Randomizer, Start, ToBot};
use windfall_bot::{Placement, RouteRules, Routes};
use windfall_core::fruit::{Fruit, Piece, Spin};
use windfall_core::grid::{HEIGHT, Point, WIDTH};
use windfall_core::{Action, Button, Event, Named, PREVIEWS};

/// Not every bot supports 180-degree rotations, so none may use them.
const ROUTE_RULES: RouteRules = RouteRules { half_turns: false, ..RouteRules::ALL_MOVES };

pub struct Seat<'a> {
    process: &'a mut BotProcess,
    /// Every piece that has been visible, from which the state of the bag follows.
    revealed_pieces: Vec<Piece>,
    is_hold_empty: bool,
    inserted_garbage: u32,
}

fn list_visible_pieces(fruit: &Fruit) -> Vec<Piece> {
    let active = fruit.active().map(|placed| placed.piece);
    active.iter().chain(fruit.previews()).copied().collect()
}

/// The taps for `suggestion`, without the hard drop, if its cells are reachable.
fn find_taps(fruit: &Fruit, suggestion: Move) -> Option<Vec<Action>> {
    let placement = suggestion.placement()?;
    let (active, piece) = (fruit.active()?, placement.placed.piece);
    let uses_hold = piece != active.piece;
    if uses_hold && piece != fruit.held().unwrap_or(fruit.previews()[0]) {
        return None;
    }
    let from = if uses_hold { fruit.board().entry(piece)? } else { active };
    // Games define spins differently, so a move with another spin label is still accepted.
    let route =
        [placement.spin, Spin::Full, Spin::Mini, Spin::None].into_iter().find_map(|spin| {
            Routes::new(fruit.board(), from, ROUTE_RULES).to(Placement { spin, ..placement })
        })?;
    let hold = uses_hold.then_some(Action::Tap(Button::Hold));
    let moves = route.actions().filter(|&action| action != Action::Tap(Button::HardDrop));
    Some(hold.into_iter().chain(moves).collect())
}

impl<'a> Seat<'a> {
    pub fn new(process: &'a mut BotProcess, fruit: &Fruit) -> Result<Self> {
        let revealed_pieces = list_visible_pieces(fruit);
        let mut seat = Self { process, revealed_pieces, is_hold_empty: true, inserted_garbage: 0 };
        seat.send_start(fruit)?;
        Ok(seat)
    }

    fn send_start(&mut self, fruit: &Fruit) -> Result<()> {
        let cell = |x, y| fruit.board().get(Point(x, y)).map(|_| "G".into());
        let drawn = &self.revealed_pieces[self.revealed_pieces.len() / 7 * 7..];
        let bag_state = Piece::ALL.iter().copied().filter(|piece| !drawn.contains(piece)).collect();
        self.process.send(&ToBot::Start(Start {
            hold: fruit.held(),
            queue: list_visible_pieces(fruit),
            combo: fruit.chains().streak,
            back_to_back: fruit.chains().back_to_back > 0,
            board: (0..HEIGHT).map(|y| (0..WIDTH).map(|x| cell(x, y)).collect()).collect(),
            randomizer: Some(Randomizer::SevenBag { bag_state }),
        }))
    }

    pub fn send_stop(&mut self) -> Result<()> {
        self.process.send(&ToBot::Stop)
    }

    /// The first legal suggestion after `cpu_time` of search, with its taps.
    pub fn request_move(
        &mut self,
        fruit: &Fruit,
        cpu_time: Duration,
    ) -> Result<Option<(Move, Vec<Action>)>> {
        let suggestions = self.process.suggest(cpu_time)?;
        Ok(suggestions
            .into_iter()
            .find_map(|suggestion| Some((suggestion, find_taps(fruit, suggestion)?))))
    }

    /// Tells the process that `played` locked with `events`, which left the game at `fruit`.
    pub fn report_lock(&mut self, fruit: &Fruit, played: Move, events: &[Event]) -> Result<()> {
        let was_hold_empty = std::mem::replace(&mut self.is_hold_empty, fruit.held().is_none());
        let dealt_count = 1 + usize::from(was_hold_empty && !self.is_hold_empty);
        let new_pieces = &fruit.previews()[PREVIEWS - dealt_count..];
        self.revealed_pieces.extend(new_pieces);
        let inserted_garbage = fruit.garbage().inserted;
        let has_new_garbage =
            std::mem::replace(&mut self.inserted_garbage, inserted_garbage) != inserted_garbage;
        if has_new_garbage || !matches!(events, [Event::Lock(lock)] if lock.spin == played.spin) {
            // The protocol has no message for inserted garbage.
            self.send_stop()?;
            return self.send_start(fruit);
        }
        self.process.send(&ToBot::Play { r#move: played })?;
        new_pieces.iter().try_for_each(|&piece| self.process.send(&ToBot::NewPiece { piece }))
    }
}
