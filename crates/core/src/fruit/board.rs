//! The Fruit board: collision, full rows and bunches.

use super::{Piece, Placed};
use crate::error::excerpt;
use crate::grid::{Cell, CellSet, Grid, Point, WIDTH};
use crate::{Error, ErrorKind, Named};
use serde::{Deserialize, Serialize};

const MIN_BUNCH_SIZE: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tile {
    Fruit(Piece),
    /// Clears like fruit, and scores no fruit points.
    Garbage,
    /// Its row never clears.
    SolidGarbage,
}

impl Cell for Tile {
    const SEPARATOR: &'static str = "";

    fn take_token<'a>(row: &mut &'a str) -> &'a str {
        let token;
        (token, *row) = row.split_at(row.ceil_char_boundary(1));
        token
    }

    fn parse(field: &str, token: &str) -> Result<Self, Error> {
        match token {
            "#" => Ok(Self::Garbage),
            "X" | "x" => Ok(Self::SolidGarbage),
            _ => Piece::parse(field, token).map(Self::Fruit).map_err(|_| {
                ErrorKind::InvalidTile { field: field.into(), found: excerpt(token) }.into()
            }),
        }
    }

    fn write(self, text: &mut String) {
        *text += match self {
            Self::Fruit(piece) => piece.name(),
            Self::Garbage => "#",
            Self::SolidGarbage => "X",
        };
    }
}

pub type Board = Grid<Tile>;

impl Board {
    pub fn fits(&self, placed: Placed) -> bool {
        let [a, b, c, d] = placed.cells();
        self.is_free(a) && self.is_free(b) && self.is_free(c) && self.is_free(d)
    }

    /// The spawn position of `piece`, or `None` for a block-out.
    pub fn entry(&self, piece: Piece) -> Option<Placed> {
        (0..2).map(|lift| Placed::spawn(piece).moved(0, lift)).find(|&placed| self.fits(placed))
    }

    /// The position of `placed` after a hard drop.
    pub fn landing(&self, placed: Placed) -> Placed {
        let free_row_count = (placed.lowest_row() - self.height()).max(0);
        let mut placed = placed.moved(0, -free_row_count);
        while self.fits(placed.moved(0, -1)) {
            placed = placed.moved(0, -1);
        }
        placed
    }

    /// The rows that are full and have no solid garbage, lowest first.
    pub fn full_rows(&self) -> Vec<i8> {
        let clears = |cell: &Option<Tile>| !matches!(cell, None | Some(Tile::SolidGarbage));
        let mut full_rows = Vec::new();
        for (y, row) in self.rows().iter().enumerate() {
            if row.iter().all(clears) {
                full_rows.push(y as i8);
            }
        }
        full_rows
    }

    /// Every bunch with a cell in one of `rows`.
    pub fn bunches(&self, rows: &[i8]) -> Vec<(Piece, Vec<Point>)> {
        let mut visited = CellSet::default();
        let mut bunches = Vec::new();
        for &y in rows {
            for at in (0..WIDTH).map(|x| Point(x, y)) {
                if let Some(Tile::Fruit(fruit)) = self.get(at).filter(|_| !visited.contains(at)) {
                    let cells = self.group(at, &mut visited, |tile| tile == Tile::Fruit(fruit));
                    if cells.len() >= MIN_BUNCH_SIZE {
                        bunches.push((fruit, cells));
                    }
                }
            }
        }
        bunches
    }

    /// The fruit combo for clearing `rows`, before the level multiplies it.
    pub fn fruit_points(&self, rows: &[i8]) -> u32 {
        let points = |(fruit, cells): &(Piece, Vec<Point>)| {
            let cleared = cells.iter().filter(|at| rows.contains(&at.1)).count();
            fruit.value() * (cleared * cells.len().div_ceil(4)) as u32
        };
        self.bunches(rows).iter().map(points).sum()
    }
}
