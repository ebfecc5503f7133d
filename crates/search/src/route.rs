//! Pathfinding: a breadth-first search, over core's moves, for the keys that reach a placement.

use crate::{MoveRules, Placement};
use serde::{Deserialize, Serialize};
use windfall_core::fruit::{Board, Placed, Spin};
use windfall_core::grid::{HEIGHT, WIDTH};
use windfall_core::{Action, Button, Rotation, RotationSystem, SpinRule};

/// One key press. `repeat_count` is above 1 when the key is held until the piece is blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyPress {
    pub button: Button,
    pub repeat_count: u8,
    /// Where the piece is afterwards.
    pub to: Placed,
}

/// The fewest key presses to a placement. The last is the hard drop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    pub placement: Placement,
    pub key_presses: Vec<KeyPress>,
}

impl Route {
    /// The key presses as taps, which reach the placement under any DAS and ARR.
    pub fn actions(&self) -> impl Iterator<Item = Action> + '_ {
        let taps = |key_press: &KeyPress| {
            std::iter::repeat_n(key_press.button, key_press.repeat_count.into())
        };
        self.key_presses.iter().flat_map(taps).map(Action::Tap)
    }
}

/// The moves that a [`Route`] may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RouteRules {
    pub rotation_system: RotationSystem,
    pub spin_rule: SpinRule,
    /// Allows 180-degree rotations.
    pub half_turns: bool,
    pub soft_drops: bool,
    /// The piece falls to the stack after every key press.
    pub instant_gravity: bool,
}

impl RouteRules {
    /// Every move of a player, under SRS with T-spins.
    pub const ALL_MOVES: Self = Self::new(RotationSystem::Srs, SpinRule::TSpin);

    /// Every move of a player, without gravity.
    pub const fn new(rotation_system: RotationSystem, spin_rule: SpinRule) -> Self {
        Self {
            rotation_system,
            spin_rule,
            half_turns: true,
            soft_drops: true,
            instant_gravity: false,
        }
    }
}

impl From<RouteRules> for MoveRules {
    fn from(RouteRules { rotation_system, spin_rule, half_turns, .. }: RouteRules) -> Self {
        Self { rotation_system, spin_rule: Some(spin_rule), half_turns, raised_spawn: true }
    }
}

struct Node {
    key_press: KeyPress,
    spin: Spin,
    parent: usize,
}

/// Centres lie from one column left of the well.
const CENTRES: usize = (WIDTH as usize + 1) * HEIGHT as usize;

/// One bit for each kind of spin, at each rotation and centre.
struct PlacementSet([u8; 4 * CENTRES]);

impl PlacementSet {
    fn insert(&mut self, Placement { placed, spin }: Placement) -> bool {
        let centre = (placed.at.0 + 1) as usize * HEIGHT as usize + placed.at.1 as usize;
        let kinds = &mut self.0[usize::from(placed.rotation % 4) * CENTRES + centre];
        let before = *kinds;
        *kinds |= 1 << spin as u8;
        *kinds != before
    }
}

/// A lazy iterator over one route to each reachable placement, shortest first.
pub struct Routes<'a> {
    board: &'a Board,
    route_rules: RouteRules,
    nodes: Vec<Node>,
    next_node: usize,
    visited: PlacementSet,
    returned: PlacementSet,
}

impl<'a> Routes<'a> {
    pub fn new(board: &'a Board, from: Placed, route_rules: RouteRules) -> Self {
        let (visited, returned) = (PlacementSet([0; _]), PlacementSet([0; _]));
        let mut routes =
            Self { board, route_rules, nodes: Vec::new(), next_node: 0, visited, returned };
        if board.fits(from) {
            routes.visit(
                0,
                KeyPress { button: Button::SoftDrop, repeat_count: 0, to: from },
                Spin::None,
            );
        }
        routes
    }

    /// The shortest route that locks the same cells with the same spin.
    pub fn to(mut self, target: Placement) -> Option<Route> {
        let target = target.canonical();
        self.find(|route| route.placement.canonical() == target)
    }

    /// The placement that a hard drop from `placed` gives. Falling cancels `spin`.
    fn hard_drop(&self, placed: Placed, spin: Spin) -> Placement {
        let landing = self.board.landing(placed);
        Placement { placed: landing, spin: if landing == placed { spin } else { Spin::None } }
    }

    fn visit(&mut self, parent: usize, key_press: KeyPress, spin: Spin) {
        let state = match self.route_rules.instant_gravity {
            true => self.hard_drop(key_press.to, spin),
            false => Placement { placed: key_press.to, spin },
        };
        if self.visited.insert(state) {
            let key_press = KeyPress { to: state.placed, ..key_press };
            self.nodes.push(Node { key_press, spin: state.spin, parent });
        }
    }

    /// Visits one step in a direction and, if that differs, as far as the piece can go.
    fn visit_shifts(&mut self, parent: usize, button: Button, dx: i8, dy: i8) {
        let mut key_press =
            KeyPress { button, repeat_count: 0, to: self.nodes[parent].key_press.to };
        while self.board.fits(key_press.to.moved(dx, dy)) {
            key_press = KeyPress {
                button,
                repeat_count: key_press.repeat_count + 1,
                to: key_press.to.moved(dx, dy),
            };
            if key_press.repeat_count == 1 {
                self.visit(parent, key_press, Spin::None);
            }
            if self.route_rules.instant_gravity {
                return;
            }
        }
        if key_press.repeat_count > 1 {
            self.visit(parent, key_press, Spin::None);
        }
    }

    fn expand_node(&mut self, index: usize) {
        let RouteRules { rotation_system, spin_rule, .. } = self.route_rules;
        let from = self.nodes[index].key_press.to;
        let turns = [
            (Button::RotateCw, Rotation::Cw),
            (Button::RotateCcw, Rotation::Ccw),
            (Button::Rotate180, Rotation::Half),
        ];
        for &(button, turn) in &turns[..2 + usize::from(self.route_rules.half_turns)] {
            if let Some(turned) = self.board.rotate(from, turn, rotation_system, spin_rule) {
                self.visit(
                    index,
                    KeyPress { button, repeat_count: 1, to: turned.placed },
                    turned.spin,
                );
            }
        }
        self.visit_shifts(index, Button::Left, -1, 0);
        self.visit_shifts(index, Button::Right, 1, 0);
        if self.route_rules.soft_drops {
            self.visit_shifts(index, Button::SoftDrop, 0, -1);
        }
    }
}

impl Iterator for Routes<'_> {
    type Item = Route;

    fn next(&mut self) -> Option<Route> {
        loop {
            let mut index = self.next_node;
            let node = self.nodes.get(index)?;
            let placement = self.hard_drop(node.key_press.to, node.spin);
            self.next_node += 1;
            self.expand_node(index);
            if self.returned.insert(placement.canonical()) {
                let drop =
                    KeyPress { button: Button::HardDrop, repeat_count: 1, to: placement.placed };
                let mut key_presses = vec![drop];
                while index > 0 {
                    key_presses.push(self.nodes[index].key_press);
                    index = self.nodes[index].parent;
                }
                key_presses.reverse();
                return Some(Route { placement, key_presses });
            }
        }
    }
}
