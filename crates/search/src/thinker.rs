//! The incremental search from a [`View`] to a [`Choice`].

use crate::beam::Beam;
use crate::evaluation::{Position, ROW, Value};
use crate::{BoardVersion, Placement, RouteRules, Routes, Skill, View, placements};
use serde::{Deserialize, Serialize};
use windfall_core::fruit::{Piece, Placed, Spin};
use windfall_core::random::{Random, Stream};

/// This beam width finds most spins and perfect clears in view, in a few milliseconds.
const HINT_BEAM_WIDTH: usize = 100;

/// The move for the active piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub version: BoardVersion,
    /// Hold first. `placement` is then of the piece that the hold releases.
    pub hold: bool,
    pub placement: Placement,
    /// The rules under which `placement` is reachable.
    pub route_rules: RouteRules,
}

/// A search for one choice. The result depends only on the view, the skill and the seed, and not
/// on how the search is divided into calls.
pub struct Thinker {
    /// The root moves. Never empty.
    choices: Vec<Choice>,
    beam: Beam,
    /// The columns by which a deliberate misdrop shifts the best move: -1, 0 or 1.
    misdrop_offset: i8,
    node_count: usize,
}

/// `from` is the position of `piece`, if it has spawned.
fn list_reachable_placements(
    view: &View,
    piece: Piece,
    from: Option<Placed>,
    rules: RouteRules,
) -> Vec<Placement> {
    let is_at_spawn = from.is_none_or(|placed| placed == Placed::spawn(piece));
    if rules.soft_drops && !rules.instant_gravity && is_at_spawn {
        return placements(&view.well, piece, rules.into()).to_vec();
    }
    let board = view.well.to_board();
    let routes = from.or(board.entry(piece)).map(|from| Routes::new(&board, from, rules));
    routes.into_iter().flatten().map(|route| route.placement.canonical()).collect()
}

impl Thinker {
    /// `seed` determines the deliberate mistakes. One seed serves a whole game.
    pub fn new(view: &View, skill: Skill, seed: u64) -> Self {
        let View { version, well, solid_rows, active, chains, meter, objective, .. } = *view;
        let mut random = Random::new(seed ^ u64::from(version.pieces) << 32, Stream::Faces);
        let route_rules = RouteRules {
            rotation_system: view.rotation_system,
            spin_rule: view.spin_rule,
            half_turns: skill.half_turns,
            soft_drops: skill.soft_drops,
            instant_gravity: view.gravity < skill.instant_gravity_threshold,
        };
        let queue = [&[active.piece], &view.previews[..]].concat();
        // An empty hold is equivalent to holding the active piece, with the next piece dealt.
        let dealt_count = if view.held.is_some() { 1 } else { queue.len().min(2) };
        let (dealt, hold_piece) = (queue[dealt_count - 1], view.held.unwrap_or(active.piece));

        let to_choice = |hold| move |placement| Choice { version, hold, placement, route_rules };
        let without_hold = list_reachable_placements(view, active.piece, Some(active), route_rules);
        let mut choices: Vec<_> = without_hold.into_iter().map(to_choice(false)).collect();
        let swapped = view.held.unwrap_or(dealt);
        if skill.holds && view.can_hold && swapped != active.piece {
            let with_hold = list_reachable_placements(view, swapped, None, route_rules);
            choices.extend(with_hold.into_iter().map(to_choice(true)));
        }

        // If every move tops out, the search returns the first, which this makes the lowest.
        choices.sort_by_key(|choice| choice.placement.placed.at.1);

        let is_misdrop = random.below(1000) < skill.misdrops_per_thousand;
        let misdrop_offset = if is_misdrop { *random.pick(&[-1, 1]) } else { 0 };
        let position = Position { well, solid_rows, hold_piece, chains, meter, objective };
        let root_moves = choices.iter().map(|choice| {
            let noise = random.below(skill.evaluation_noise * ROW as u32 / 10 + 1);
            (position.play(dealt, choice.placement), noise as Value)
        });
        let size = (skill.depth, skill.width);
        let beam = Beam::new(root_moves, queue, dealt_count, size, route_rules.into());
        let node_count = choices.len();
        if choices.is_empty() {
            choices.push(to_choice(false)(Placement { placed: active, spin: Spin::None }));
        }
        Self { choices, beam, misdrop_offset, node_count }
    }

    /// Evaluates about `node_budget` more positions. Returns the choice once the search is
    /// complete.
    pub fn think(&mut self, node_budget: usize) -> Option<Choice> {
        self.node_count += self.beam.search(node_budget);
        self.beam.is_done().then(|| self.current_choice())
    }

    /// Runs the search to completion.
    pub fn finish(mut self) -> Choice {
        self.beam.search(usize::MAX);
        self.current_choice()
    }

    /// The choice at the deepest completed depth.
    pub fn current_choice(&self) -> Choice {
        let best = self.choices[self.beam.best_root_move()];
        let Placed { rotation, at, .. } = best.placement.placed;
        let shifted = self.choices.iter().filter(|other| {
            let placed = other.placement.placed;
            (other.hold, placed.rotation, placed.at.0)
                == (best.hold, rotation, at.0 + self.misdrop_offset)
        });
        let misdrop = shifted.max_by_key(|other| other.placement.placed.at.1);
        *misdrop.filter(|_| self.misdrop_offset != 0).unwrap_or(&best)
    }

    /// The number of positions evaluated so far.
    pub fn node_count(&self) -> usize {
        self.node_count
    }
}

/// The best move for the view's objective, with no deliberate mistakes, as for a hint.
pub fn best_move(view: &View) -> Choice {
    Thinker::new(view, Skill::without_mistakes(HINT_BEAM_WIDTH), 0).finish()
}
