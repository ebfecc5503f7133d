//! Parses a board as the genre's tools write one.

use crate::error::CliError;
use windfall_bot::Well;
use windfall_bot::coach::MAX_ROWS;
use windfall_core::grid::{Point, WIDTH};

fn parse_row(number: usize, cells: &[char]) -> Result<Vec<bool>, CliError> {
    let parse_cell = |&found: &char| match found.to_ascii_uppercase() {
        '.' | '_' => Ok(false),
        '#' | 'X' | 'I' | 'O' | 'T' | 'S' | 'Z' | 'J' | 'L' => Ok(true),
        _ => Err(CliError::InvalidCell { number, found }),
    };
    cells.iter().map(parse_cell).collect()
}

/// Returns the filled cells, and the number of rows that a solution may use.
///
/// Rows are top first, and end at a line break, a slash or their tenth cell. A first line that is a
/// number sets the row count, as in solution-finder's `field.txt`.
pub fn parse_board(text: &str) -> Result<(Well, i8), CliError> {
    let lines = text.trim_start_matches('\u{feff}').split(['/', '\r', '\n']);
    let mut lines = lines.map(str::trim).filter(|line| !line.is_empty()).peekable();
    let stated_row_count = lines.next_if(|line| line.parse::<u8>().is_ok());
    let mut rows = Vec::new();
    for line in lines {
        let cells: Vec<_> = line.chars().filter(|cell| !cell.is_whitespace()).collect();
        let (number, cell_count) = (rows.len() + 1, cells.len());
        for row in cells.chunks(WIDTH as usize) {
            rows.push(parse_row(rows.len() + 1, row)?);
        }
        if cell_count % WIDTH as usize != 0 {
            return Err(CliError::InvalidRow { number, cell_count });
        }
    }
    let row_count = stated_row_count.and_then(|line| line.parse().ok()).unwrap_or(rows.len());
    CliError::check_count("board", "rows", row_count.max(rows.len()), MAX_ROWS as usize)?;
    let cells = (0..).zip(rows.iter().rev()).flat_map(|(y, row)| {
        (0..).zip(row).filter(|&(_, &is_filled)| is_filled).map(move |(x, _)| Point(x, y))
    });
    Ok((cells.collect(), row_count as i8))
}
