//! Match detection and scoring.

use super::{DiceBoard, Die, Difficulty};
use crate::grid::{CellSet, Point};
use serde::Serialize;

const MIN_GROUP_SIZE: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Group {
    pub face: u8,
    pub cells: Vec<Point>,
    /// Before the wave's number and the difficulty multiply them.
    pub points: u32,
}

/// One wave of a cascade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename = "match")]
pub struct Wave {
    /// Counted from 1.
    pub wave: u32,
    pub groups: Vec<Group>,
    pub points: u32,
}

impl Wave {
    /// The groups that clear from `board` as wave number `wave`, if there are any.
    ///
    /// ```
    /// use windfall_core::dice::{DiceBoard, Difficulty, Wave};
    ///
    /// let board = DiceBoard::parse(&["4/6 4/6 4/6 . . . . . . ."])?;
    /// assert_eq!(Wave::find(&board, 1, Difficulty::Easy).unwrap().points, 30);
    /// # Ok::<(), windfall_core::Error>(())
    /// ```
    pub fn find(board: &DiceBoard, wave: u32, difficulty: Difficulty) -> Option<Self> {
        let mut groups = Vec::new();
        // Only ordinary dice are looked up here, so a wild one can be in several groups.
        let mut grouped = CellSet::default();
        for (start, die) in board.cells() {
            let matches = |other: Die| other.is_wild() || other.face == die.face;
            // Most dice have no matching neighbor, which is much cheaper to test than a flood fill.
            let is_isolated =
                || !start.neighbors().iter().any(|&at| board.get(at).is_some_and(matches));
            if die.is_wild() || grouped.contains(start) || is_isolated() {
                continue;
            }
            let cells = board.group(start, &mut CellSet::default(), matches);
            if cells.len() >= MIN_GROUP_SIZE {
                let mut points = 0;
                for &at in &cells {
                    grouped.insert(at);
                    points += board.get(at).map_or(0, |other| u32::from(die.face + other.sides));
                }
                groups.push(Group { face: die.face, cells, points });
            }
        }
        let sum: u32 = groups.iter().map(|group| group.points).sum();
        let points = sum * wave * difficulty.settings().score_percent / 100;
        (!groups.is_empty()).then_some(Self { wave, groups, points })
    }

    /// Each cell that clears, once.
    pub fn cells(&self) -> Vec<Point> {
        let mut cells = Vec::new();
        for group in &self.groups {
            for at in &group.cells {
                if !cells.contains(at) {
                    cells.push(*at);
                }
            }
        }
        cells
    }
}
