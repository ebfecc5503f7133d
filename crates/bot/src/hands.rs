//! Input scheduling: from a [`Choice`] to timed button presses.

use crate::{BoardVersion, Choice, InputTiming, KeyPress, Placement, Routes};
use windfall_core::fruit::{Fruit, Placed};
use windfall_core::{Action, Button, Engine, Time};

/// After this many unreachable choices for one piece, the bot hard-drops it where it is.
const MAX_SEARCH_RETRIES: u8 = 3;

/// What a bot needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Apply this to the game at its present time, then call again.
    Press(Action),
    /// Call again at this game time. An earlier call is harmless.
    Wait(Time),
    /// It has no choice for this piece yet.
    Think,
    /// The game is over, or is not a Fruit game.
    Done,
}

/// The remaining key presses, last first. They are valid while `from` and `version` match the game.
struct PendingRoute {
    key_presses: Vec<KeyPress>,
    from: Placed,
    version: BoardVersion,
}

/// Moves each piece to a [`Choice`] at a given [`InputTiming`]. It reads the game before every key,
/// so gravity and garbage only change the route, or make it request a new choice.
pub struct Hands {
    timing: InputTiming,
    /// The number of pieces that locked before the one that it is moving.
    piece_index: Option<u32>,
    choice: Option<Choice>,
    route: Option<PendingRoute>,
    search_retries: u8,
    ready_at: Time,
}

impl Hands {
    pub fn new(timing: InputTiming) -> Self {
        Self {
            timing,
            piece_index: None,
            choice: None,
            route: None,
            search_retries: 0,
            ready_at: 0,
        }
    }

    /// Answers [`Next::Think`]. A choice for a piece that has since locked is ignored.
    pub fn accept(&mut self, choice: Choice) {
        if self.piece_index == Some(choice.version.pieces) {
            (self.choice, self.route) = (Some(choice), None);
        }
    }

    /// Call it with the game advanced to the present.
    pub fn next(&mut self, engine: &Engine) -> Next {
        let (Some(fruit), Some(due)) = (engine.fruit(), engine.next_event_time()) else {
            return Next::Done;
        };
        let Some(active) = fruit.active() else { return Next::Wait(due) };
        let (now, version) = (engine.time(), BoardVersion::of(engine));
        if self.piece_index != Some(version.pieces) {
            let ready_at = now + self.timing.reaction;
            *self = Self { piece_index: Some(version.pieces), ready_at, ..Self::new(self.timing) };
        }
        let Some(choice) = &mut self.choice else { return Next::Think };
        if now < self.ready_at {
            return Next::Wait(self.ready_at);
        }
        if std::mem::take(&mut choice.hold) && fruit.can_hold() {
            return self.press(Button::Hold, now + self.timing.key_interval);
        }
        let choice = *choice;
        if choice.route_rules.instant_gravity && fruit.board().fits(active.moved(0, -1)) {
            return self.press(Button::SoftDrop, now + self.timing.repeat_interval.min(due - now));
        }
        let route =
            self.route.take().filter(|route| (route.from, route.version) == (active, version));
        match route.or_else(|| find_route(fruit, active, version, choice)) {
            Some(route) => self.press_next_key(route, now),
            None if self.search_retries < MAX_SEARCH_RETRIES => {
                (self.choice, self.search_retries) = (None, self.search_retries + 1);
                Next::Think
            }
            None => self.press(Button::HardDrop, now + self.timing.key_interval),
        }
    }

    fn press_next_key(&mut self, mut route: PendingRoute, now: Time) -> Next {
        let mut key_press = route.key_presses.pop().expect("a route ends with a hard drop");
        let mut delay = self.timing.key_interval;
        if key_press.repeat_count > 1 {
            let (from, to) = (route.from.at, key_press.to.at);
            route.from = route.from.moved((to.0 - from.0).signum(), (to.1 - from.1).signum());
            key_press.repeat_count -= 1;
            route.key_presses.push(key_press);
            delay = self.timing.repeat_interval;
        } else {
            route.from = key_press.to;
        }
        self.route = Some(route).filter(|route| !route.key_presses.is_empty());
        self.press(key_press.button, now + delay)
    }

    fn press(&mut self, button: Button, ready_at: Time) -> Next {
        self.ready_at = ready_at;
        Next::Press(Action::Tap(button))
    }
}

fn find_route(
    fruit: &Fruit,
    from: Placed,
    version: BoardVersion,
    choice: Choice,
) -> Option<PendingRoute> {
    let inserted = version.inserted.checked_sub(choice.version.inserted)?;
    let placed = choice.placement.placed.moved(0, i8::try_from(inserted).ok()?);
    let route = Routes::new(fruit.board(), from, choice.route_rules)
        .to(Placement { placed, ..choice.placement })?;
    Some(PendingRoute { key_presses: route.key_presses.into_iter().rev().collect(), from, version })
}
