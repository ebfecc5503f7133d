//! The protocol's messages. Unknown types and attributes are ignored, as it requires.

use crate::Placement;
use serde::{Deserialize, Serialize};
use windfall_core::fruit::{Piece, Placed, Spin};
use windfall_core::grid::{Point, bounds};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBot {
    Rules {
        #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
        randomizer: Option<String>,
    },
    Start(Start),
    Stop,
    Suggest,
    Play {
        r#move: Move,
    },
    NewPiece {
        piece: Piece,
    },
    Quit,
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub hold: Option<Piece>,
    /// The active piece comes first.
    pub queue: Vec<Piece>,
    pub combo: u32,
    pub back_to_back: bool,
    /// 40 rows of 10 cells, from the floor up.
    pub board: Vec<Vec<Option<String>>>,
    /// Our bot plans no further than the queue, so it never reads this.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub randomizer: Option<Randomizer>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Randomizer {
    SevenBag { bag_state: Vec<Piece> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromBot {
    Info {
        name: String,
        version: String,
        author: String,
        features: Vec<String>,
    },
    Ready,
    Suggestion {
        moves: Vec<Move>,
        #[serde(skip_deserializing)]
        move_info: MoveInfo,
    },
    Error {
        reason: String,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct MoveInfo {
    pub nodes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub location: Location,
    pub spin: Spin,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    pub r#type: Piece,
    pub orientation: Orientation,
    pub x: i8,
    pub y: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Orientation {
    North,
    East,
    South,
    West,
}

/// From core's centre to the protocol's, which is a cell that even I and O rotate around.
fn centre_offset(piece: Piece, rotation: u8) -> Point {
    let rotate_cell = |cell| (0..rotation).fold(cell, |Point(x, y), _| Point(y, -x));
    let (protocol_corner, _) = bounds(piece.shape(0).map(rotate_cell));
    let (core_corner, _) = bounds(piece.shape(rotation));
    core_corner.moved(-protocol_corner.0, -protocol_corner.1)
}

impl From<Placement> for Move {
    fn from(Placement { placed: Placed { piece, rotation, at }, spin }: Placement) -> Self {
        use Orientation::*;
        let Point(x, y) = centre_offset(piece, rotation).moved(at.0, at.1);
        let orientation = [North, East, South, West][usize::from(rotation % 4)];
        Self { location: Location { r#type: piece, orientation, x, y }, spin }
    }
}

impl Move {
    /// `None` if its centre is off the grid.
    pub fn placement(self) -> Option<Placement> {
        let Location { r#type: piece, orientation, x, y } = self.location;
        let (rotation, centre) = (orientation as u8, Point(x, y));
        let Point(dx, dy) = centre_offset(piece, rotation);
        let placed = || Placed { piece, rotation, at: centre.moved(-dx, -dy) };
        centre.is_on_grid().then(|| Placement { placed: placed(), spin: self.spin })
    }
}
