//! Verifies placements by applying their key presses to a copy of the engine.

use super::KeyHint;
use crate::{Placement, Route, RouteRules, Routes};
use windfall_core::fruit::{Lock, Placed};
use windfall_core::{Action, Button, Engine, Event, Named};

/// The presses that lock one piece.
pub(super) struct PlacementInputs {
    hold: bool,
    route: Route,
}

/// Releases every held key, so that none acts on a later piece.
pub(super) fn release_keys(engine: &mut Engine) {
    for &button in Button::ALL {
        engine.apply(Action::Release(button), 0);
    }
}

impl PlacementInputs {
    /// The fewest that lock `target`'s cells, with at least its spin. A 180-degree rotation is used
    /// only if no other route exists.
    pub fn find(engine: &Engine, target: Placement) -> Option<Self> {
        let (fruit, target) = (engine.fruit()?, target.canonical());
        let (board, piece) = (fruit.board(), target.placed.piece);
        let swapped = fruit.held().unwrap_or(fruit.previews()[0]);
        let own = fruit.active().filter(|active| active.piece == piece);
        let other = board.entry(piece).filter(|_| fruit.can_hold() && swapped == piece);
        let search = |half_turns, hold, from: Option<Placed>| {
            let mut routes =
                Routes::new(board, from?, RouteRules { half_turns, ..RouteRules::ALL_MOVES });
            let is_target =
                |found: Placement| found.placed == target.placed && found.spin >= target.spin;
            routes
                .find(|route| is_target(route.placement.canonical()))
                .map(|route| Self { hold, route })
        };
        [false, true]
            .into_iter()
            .find_map(|half| search(half, false, own).or_else(|| search(half, true, other)))
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> + '_ {
        self.hold.then_some(Action::Tap(Button::Hold)).into_iter().chain(self.route.actions())
    }

    pub fn keys(&self) -> Vec<KeyHint> {
        let hold = self.hold.then_some(KeyHint { button: Button::Hold, held: false });
        hold.into_iter().chain(self.route.key_presses.iter().map(KeyHint::from)).collect()
    }
}

/// Plays `placements` on a copy of the game, and returns the last lock if all of them can be
/// played.
pub(super) fn simulate_placements(engine: &Engine, placements: &[Placement]) -> Option<Lock> {
    let mut engine = engine.clone();
    release_keys(&mut engine);
    engine.take_events();
    for &placement in placements {
        for action in PlacementInputs::find(&engine, placement)?.actions() {
            engine.apply(action, 0);
        }
    }
    match engine.take_events().pop()? {
        Event::Lock(lock) => Some(lock),
        Event::Match(_) => None,
    }
}

/// Whether pressing the keys for `placements` ends in a perfect clear.
pub fn verify_perfect_clear(engine: &Engine, placements: &[Placement]) -> bool {
    simulate_placements(engine, placements).is_some_and(|lock| lock.perfect_clear)
}
