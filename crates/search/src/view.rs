//! The search's input: what a player sees, and the rules that apply.

use crate::evaluation::Meter;
use crate::{FLOOR, Objective, Well};
use serde::{Deserialize, Serialize};
use windfall_core::fruit::{Chains, Piece, Placed, Tile};
use windfall_core::{Engine, RotationSystem, SpinRule, Time};

/// Garbage that is ready within this many milliseconds counts as ready, as a move takes that long.
const GARBAGE_LOOKAHEAD_MS: Time = 250;

/// Changes whenever the locked cells do, which makes a view or a choice stale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardVersion {
    /// Pieces locked.
    pub pieces: u32,
    /// Garbage rows inserted.
    pub inserted: u32,
}

impl BoardVersion {
    pub fn of(engine: &Engine) -> Self {
        let inserted = engine.fruit().map_or(0, |fruit| fruit.garbage().inserted);
        Self { pieces: engine.tally().pieces, inserted }
    }
}

/// All that a bot knows. It has no seed, no piece beyond the previews and no hole of queued
/// garbage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub version: BoardVersion,
    pub well: Well,
    /// The rows of solid garbage, as a column bit mask.
    pub solid_rows: u32,
    pub active: Placed,
    pub held: Option<Piece>,
    pub can_hold: bool,
    pub previews: Vec<Piece>,
    pub chains: Chains,
    /// `None` if garbage arrives without warning.
    pub meter: Option<Meter>,
    /// Milliseconds a row; 0 is instant.
    pub gravity: Time,
    pub rotation_system: RotationSystem,
    pub spin_rule: SpinRule,
    pub objective: Objective,
}

impl View {
    /// `None` unless a Fruit piece is active. The rules and the objective come from its ruleset.
    pub fn of(engine: &Engine) -> Option<Self> {
        let fruit = engine.fruit().filter(|_| !engine.is_over())?;
        let rows = fruit.board().rows().iter().zip(0..Well::ROWS);
        let solid_rows = rows.filter(|(row, _)| row.contains(&Some(Tile::SolidGarbage)));
        let mut meter = Meter::default();
        for attack in fruit.garbage().pending() {
            let is_ready = attack.ready_at <= engine.time() + GARBAGE_LOOKAHEAD_MS;
            let row_count = if is_ready { &mut meter.ready } else { &mut meter.waiting };
            *row_count = row_count.saturating_add(attack.rows);
        }
        let ruleset = engine.ruleset();
        Some(Self {
            version: BoardVersion::of(engine),
            well: fruit.board().into(),
            solid_rows: solid_rows.map(|(_, y)| FLOOR >> y).sum(),
            active: fruit.active()?,
            held: fruit.held(),
            can_hold: fruit.can_hold(),
            previews: fruit.previews().into(),
            chains: fruit.chains(),
            meter: Some(meter),
            gravity: engine.gravity()?,
            rotation_system: ruleset.rotation_system,
            spin_rule: ruleset.spin_rule,
            objective: ruleset.into(),
        })
    }
}
