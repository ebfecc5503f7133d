use crate::fruit::Piece;
use crate::grid::Point;
use crate::{DieSetup, EndReason, Time};
use serde::Serialize;

/// The visible state of a game, as `Game.state()` returns it to JavaScript.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct State {
    pub over: bool,
    pub won: bool,
    /// `None` while the game is running.
    pub end_reason: Option<EndReason>,
    pub time: Time,
    /// Top row first, without the falling piece.
    pub board: Vec<String>,
    pub active: Option<ActiveState>,
    pub ghost: Option<Vec<Point>>,
    pub hold: Option<PieceState>,
    pub can_hold: bool,
    pub next: Vec<PieceState>,
    pub score: u64,
    /// Lines, or dice, cleared.
    pub lines: u32,
    pub level: u32,
    /// The number of difficult clears in the chain.
    pub back_to_back: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum ActiveState {
    Fruit { piece: Piece, rotation: u8, cells: Vec<Point> },
    Dice { dice: Vec<DieSetup>, cells: Vec<Point> },
}

impl ActiveState {
    pub fn cells(&self) -> &[Point] {
        match self {
            Self::Fruit { cells, .. } | Self::Dice { cells, .. } => cells,
        }
    }
}

/// A held or upcoming piece.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum PieceState {
    Fruit(Piece),
    Dice { dice: Vec<DieSetup> },
}
