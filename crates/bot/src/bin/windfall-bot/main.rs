//! The `windfall-bot` program.

mod board_text;
mod error;
mod pattern;
mod perfect_clear;
mod protocol;

use clap::{Parser, Subcommand};
use error::CliError;
use std::process::ExitCode;
use std::time::Instant;
use windfall_bot::{MoveRules, Well, perft};
use windfall_core::fruit::Piece;

/// Each piece more takes some thirty times as long, and the eighth takes minutes.
const MAX_PERFT_DEPTH: usize = 10;

/// Windfall's computer player. With no command, it runs the Tetris Bot Protocol on standard
/// input and output.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Counts the ways to play a queue on an empty board, without hold or 180-degree rotations
    Perft {
        /// Piece letters, such as IOLJSZT
        queue: String,
    },
    /// Reads one queue (TJIS) or pattern (T,*p3) a line, and says whether each queue can clear the
    /// board, with hold and without 180-degree rotations
    PerfectClear {
        /// The rows that may be used, top first, such as 'XXXXX___XX/XXXXX__XXX'
        #[arg(required = true)]
        rows: Vec<String>,
    },
}

fn run_perft(queue: &str) -> Result<(), CliError> {
    let queue = Piece::parse_queue("the queue", queue)?;
    CliError::check_count("queue", "pieces", queue.len(), MAX_PERFT_DEPTH)?;
    let start = Instant::now();
    let leaves = perft(&Well::default(), &queue, MoveRules::PERFT);
    println!("{leaves} leaves in {:.3} s", start.elapsed().as_secs_f64());
    Ok(())
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        None => protocol::run_session().map_err(Into::into),
        Some(Command::Perft { queue }) => run_perft(&queue),
        Some(Command::PerfectClear { rows }) => perfect_clear::solve_queues(&rows.join("/")),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    eprintln!("windfall-bot: {error}");
    ExitCode::FAILURE
}
