//! The well. `x` runs right from 0 and `y` runs up from the floor at 0.

use crate::error::{check_length, excerpt};
use crate::{Error, ErrorKind};
use serde::{Deserialize, Serialize};

pub const WIDTH: i8 = 10;
/// The number of visible rows.
pub const WELL_HEIGHT: i8 = 20;
/// The number of rows, including the buffer above the visible ones.
pub const HEIGHT: i8 = 40;

/// Ten dice such as `20/20`, with separators.
const MAX_ROW_TEXT_LENGTH: usize = 60;

/// `(x, y)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Point(pub i8, pub i8);

impl Point {
    pub const fn moved(self, dx: i8, dy: i8) -> Self {
        Self(self.0 + dx, self.1 + dy)
    }

    /// Right, left, above and below.
    pub const fn neighbors(self) -> [Self; 4] {
        let Self(x, y) = self;
        [Self(x + 1, y), Self(x - 1, y), Self(x, y + 1), Self(x, y - 1)]
    }

    pub const fn is_on_grid(self) -> bool {
        self.0 >= 0 && self.0 < WIDTH && self.1 >= 0 && self.1 < HEIGHT
    }
}

/// The minimum and maximum coordinates of `points`.
pub fn bounds(points: impl IntoIterator<Item = Point>) -> (Point, Point) {
    let initial = (Point(i8::MAX, i8::MAX), Point(i8::MIN, i8::MIN));
    points.into_iter().fold(initial, |(min, max), Point(x, y)| {
        (Point(min.0.min(x), min.1.min(y)), Point(max.0.max(x), max.1.max(y)))
    })
}

/// The content of a cell, with its text form.
pub trait Cell: Copy + PartialEq {
    const SEPARATOR: &'static str;

    /// Removes the first cell's text from `row`. Returns an empty string if there is none.
    fn take_token<'a>(row: &mut &'a str) -> &'a str;
    fn parse(field: &str, token: &str) -> Result<Self, Error>;
    fn write(self, text: &mut String);
}

pub type Row<T> = [Option<T>; WIDTH as usize];

/// A set of cells.
#[derive(Clone)]
pub struct CellSet([u16; HEIGHT as usize]);

impl Default for CellSet {
    fn default() -> Self {
        Self([0; HEIGHT as usize])
    }
}

impl CellSet {
    pub fn contains(&self, at: Point) -> bool {
        at.is_on_grid() && self.0[at.1 as usize] >> at.0 & 1 == 1
    }

    pub(crate) fn insert(&mut self, at: Point) {
        self.0[at.1 as usize] |= 1 << at.0;
    }
}

/// The locked cells of a board.
///
/// ```
/// use windfall_core::fruit::{Board, Tile};
/// use windfall_core::grid::Point;
///
/// let board = Board::parse(&["#.........", "#########."])?;
/// assert_eq!((board.height(), board.get(Point(0, 1))), (2, Some(Tile::Garbage)));
/// assert!(board.is_free(Point(9, 0)));
/// # Ok::<(), windfall_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Grid<T> {
    /// From the floor up to the highest locked cell.
    rows: Vec<Row<T>>,
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self { rows: Vec::new() }
    }
}

impl<T: Cell> Grid<T> {
    /// Parses a board, top row first.
    pub fn parse(lines: &[impl AsRef<str>]) -> Result<Self, Error> {
        check_length("position.board", lines.len(), HEIGHT as usize)?;
        let mut grid = Self::default();
        for (index, line) in lines.iter().enumerate() {
            let field = format!("position.board[{}]", index as i32);
            let mut row = line.as_ref().trim_ascii();
            let tokens = [(); WIDTH as usize].map(|()| T::take_token(&mut row));
            if !row.is_empty() || tokens[WIDTH as usize - 1].is_empty() {
                return Err(ErrorKind::InvalidRow { field, found: excerpt(line.as_ref()) }.into());
            }
            for (x, &token) in tokens.iter().enumerate() {
                if token != "." {
                    let cell = T::parse(&field, token)?;
                    grid.put(Point(x as i8, (lines.len() - 1 - index) as i8), cell);
                }
            }
        }
        Ok(grid)
    }

    /// The board as text, top row first: 20 rows, or more if a locked cell is in the buffer.
    pub fn to_lines(&self) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for y in (0..self.height().max(WELL_HEIGHT)).rev() {
            // The rows above the stack are all equal.
            let empty_line = lines.first().filter(|_| y >= self.height()).cloned();
            lines.push(empty_line.unwrap_or_else(|| self.format_row(y)));
        }
        lines
    }

    fn format_row(&self, y: i8) -> String {
        let mut text = String::with_capacity(MAX_ROW_TEXT_LENGTH);
        for x in 0..WIDTH {
            if x > 0 && !T::SEPARATOR.is_empty() {
                text += T::SEPARATOR;
            }
            match self.get(Point(x, y)) {
                Some(cell) => cell.write(&mut text),
                None => text += ".",
            }
        }
        text
    }

    /// The rows from the floor up to the highest locked cell.
    pub fn rows(&self) -> &[Row<T>] {
        &self.rows
    }

    pub fn height(&self) -> i8 {
        self.rows.len() as i8
    }

    /// `None` for an empty cell and for one off the grid.
    #[inline]
    pub fn get(&self, Point(x, y): Point) -> Option<T> {
        *self.rows.get(y as usize)?.get(x as usize)?
    }

    #[inline]
    pub fn is_free(&self, at: Point) -> bool {
        at.is_on_grid() && self.get(at).is_none()
    }

    /// Locked cells, bottom row first.
    pub fn cells(&self) -> Vec<(Point, T)> {
        let mut cells = Vec::with_capacity(self.rows.len() * WIDTH as usize);
        for (y, row) in self.rows.iter().enumerate() {
            for (x, cell) in row.iter().enumerate() {
                if let Some(cell) = *cell {
                    cells.push((Point(x as i8, y as i8), cell));
                }
            }
        }
        cells
    }

    /// Flood fill from `start` through the cells that pass `is_member`. Adds them to `visited`.
    pub fn group(
        &self,
        start: Point,
        visited: &mut CellSet,
        is_member: impl Fn(T) -> bool,
    ) -> Vec<Point> {
        let mut group = vec![start];
        visited.insert(start);
        let mut next = 0;
        while let Some(&from) = group.get(next) {
            for at in from.neighbors() {
                if self.get(at).is_some_and(&is_member) && !visited.contains(at) {
                    visited.insert(at);
                    group.push(at);
                }
            }
            next += 1;
        }
        group
    }

    /// # Panics
    /// If the cell is occupied or outside the grid: nothing is ever overwritten or clamped.
    pub fn put(&mut self, at: Point, cell: T) {
        assert!(self.is_free(at));
        while self.height() <= at.1 {
            self.rows.push([None; WIDTH as usize]);
        }
        self.rows[at.1 as usize][at.0 as usize] = Some(cell);
    }

    pub(crate) fn remove_row(&mut self, y: i8) {
        self.rows.remove(y as usize);
        while self.rows.pop_if(|row| row.iter().all(Option::is_none)).is_some() {}
    }

    /// Moves the stack up. Returns false if that pushed cells out of the buffer.
    pub(crate) fn insert_bottom_row(&mut self, row: Row<T>) -> bool {
        self.rows.insert(0, row);
        let fits = self.height() <= HEIGHT;
        self.rows.truncate(HEIGHT as usize);
        fits
    }

    /// The grid without `removed`, and with every column compacted on the floor.
    pub fn compacted(&self, removed: &[Point]) -> Self {
        let mut compacted = Self::default();
        let mut heights = [0; WIDTH as usize];
        for (at, cell) in self.cells().into_iter().filter(|(at, _)| !removed.contains(at)) {
            compacted.put(Point(at.0, heights[at.0 as usize]), cell);
            heights[at.0 as usize] += 1;
        }
        compacted
    }
}
