//! `windfall-bot perfect-clear`: one answer for each queue on standard input.

use crate::board_text::parse_board;
use crate::error::CliError;
use crate::pattern::Pattern;
use std::io::{self, BufRead, Read, Write};
use windfall_bot::coach::{Puzzle, SolveResult, verify_perfect_clear};
use windfall_bot::{Placement, Well};
use windfall_core::Named;
use windfall_core::grid::bounds;

const MAX_LINE_LENGTH: u64 = 1000;
/// About a minute.
const STEP_BUDGET: u64 = 1_000_000_000;

/// A piece, its rotation, and the minimum x and y of its cells when it locks.
fn format_placement(&Placement { placed, .. }: &Placement) -> String {
    let (corner, _) = bounds(placed.cells());
    format!(" {}:{}:{},{}", placed.piece.name(), placed.rotation, corner.0, corner.1)
}

/// Writes one line for each queue of `text`, and none if it is blank or a `#` comment.
fn answer_line(well: Well, row_count: i8, text: &str) -> Result<(), CliError> {
    let text = text.split('#').next().unwrap_or_default().trim();
    let pattern = Pattern::parse(text)?;
    if pattern.is_empty() {
        return Ok(());
    }
    let (mut output, mut solved_count) = (io::stdout().lock(), 0u64);
    for queue in pattern.iter_queues() {
        let mut label = String::new();
        if pattern.has_sets {
            label.push(' ');
            label.extend(queue.iter().map(|piece| piece.name()));
        }
        let puzzle = Puzzle::new(well, queue, row_count);
        match puzzle.solve(STEP_BUDGET) {
            SolveResult::Solved(placements) => {
                if !verify_perfect_clear(&puzzle.engine()?, &placements) {
                    return Err(CliError::VerificationFailed);
                }
                solved_count += 1;
                let steps: String = placements.iter().map(format_placement).collect();
                writeln!(output, "yes{label}{steps}")?;
            }
            SolveResult::Unsolvable => writeln!(output, "no{label}")?,
            SolveResult::LimitReached => {
                writeln!(output, "unknown{label}: the search was cut off")?
            }
        }
    }
    if pattern.has_sets {
        let queue_count = pattern.count_queues();
        let percent = 100.0 * solved_count as f64 / queue_count as f64;
        writeln!(io::stderr(), "{text}: {solved_count} of {queue_count} queues ({percent:.2}%)")?;
    }
    Ok(())
}

/// Returns the number of invalid lines. Each gets an error line in place of its answer.
fn answer_input(well: Well, row_count: i8) -> io::Result<usize> {
    let (mut input, mut line, mut error_count) = (io::stdin().lock(), Vec::new(), 0);
    let mut report_error = |error| match error {
        CliError::Io(error) => Err(error),
        _ => {
            error_count += 1;
            writeln!(io::stdout(), "error: {error}")
        }
    };
    // The limit leaves room for a CRLF.
    while input.by_ref().take(MAX_LINE_LENGTH + 2).read_until(b'\n', &mut line)? > 0 {
        let content = line.strip_suffix(b"\n").unwrap_or(&line);
        let content = content.strip_suffix(b"\r").unwrap_or(content);
        if content.len() as u64 > MAX_LINE_LENGTH {
            if !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
            }
            report_error(CliError::LineTooLong { max_length: MAX_LINE_LENGTH })?;
        } else {
            for text in String::from_utf8_lossy(content).split('\r') {
                answer_line(well, row_count, text).or_else(&mut report_error)?;
            }
        }
        line.clear();
    }
    Ok(error_count)
}

pub fn solve_queues(board_text: &str) -> Result<(), CliError> {
    let (well, row_count) = parse_board(board_text)?;
    match answer_input(well, row_count) {
        Ok(count @ 1..) => Err(CliError::InvalidLines { count }),
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
