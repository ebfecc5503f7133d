//! Times the perfect-clear solver to its first answer, beside a peer if one is given.
//!
//! The one argument is the peer's path. It reads lines of `ROW/ROW/... QUEUE`, and answers each
//! with `yes` or `no`, a space, and the nanoseconds that its search took.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;
use windfall_bot::Well;
use windfall_bot::coach::{Puzzle, SolveResult, verify_perfect_clear};
use windfall_core::Named;
use windfall_core::fruit::{Piece, Queue};

/// The order in which the solver tries pieces was chosen on seeds below this.
const FIRST_SEED: u64 = 1_000_000;
const PUZZLES: u64 = 1000;
/// Each time is the minimum of this many runs, to exclude interference from other processes.
const REPETITIONS: usize = 3;

fn deal_pieces(seed: u64, count: usize) -> Vec<Piece> {
    let mut queue = Queue::new(Vec::new(), seed);
    (0..count).map(|_| queue.deal()).collect()
}

fn create_opener(seed: u64) -> Puzzle {
    Puzzle::new(Well::default(), deal_pieces(seed, 11), 4)
}

/// The first four pieces of a solved opener, then seven unrelated pieces.
fn create_halfway_puzzle(seed: u64) -> Option<Puzzle> {
    let SolveResult::Solved(placements) = create_opener(seed).solve(u64::MAX) else { return None };
    let mut well = Well::default();
    let lines: u8 = placements[..4].iter().map(|placement| well.lock(placement.placed)).sum();
    let puzzle = Puzzle::new(well, deal_pieces(!seed, 11).split_off(4), 4);
    (lines == 0 && well.height() > 2).then_some(puzzle)
}

fn format_request(puzzle: &Puzzle) -> String {
    let rows = puzzle.well.to_board().to_lines();
    let queue: String = puzzle.queue.iter().map(|piece| piece.name()).collect();
    format!("{} {queue}\n", rows[rows.len() - puzzle.rows as usize..].join("/"))
}

/// Whether each puzzle was solved, and the microseconds that it took.
#[derive(Default)]
struct Results(Vec<(bool, f64)>);

impl Results {
    fn add(
        &mut self,
        mut run: impl FnMut() -> Result<(bool, f64), Box<dyn Error>>,
    ) -> Result<(), Box<dyn Error>> {
        let mut best = run()?;
        for _ in 1..REPETITIONS {
            best.1 = best.1.min(run()?.1);
        }
        self.0.push(best);
        Ok(())
    }

    /// Prints the statistics, and returns the mean.
    fn report(mut self, name: &str) -> f64 {
        self.0.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (count, solved) = (self.0.len(), self.0.iter().filter(|result| result.0).count());
        let mean = self.0.iter().map(|result| result.1).sum::<f64>() / count as f64;
        let [median, p99, worst] = [count / 2, count * 99 / 100, count - 1].map(|at| self.0[at].1);
        println!(
            "  {name:8} {solved} of {count} solved; us: mean {mean:.1}, median {median:.1}, p99 {p99:.0}, worst {worst:.0}"
        );
        mean
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let start = |path| Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut peer = std::env::args_os().nth(1).map(start).transpose()?;
    let mut pipes = peer
        .as_mut()
        .and_then(|peer| peer.stdin.take().zip(peer.stdout.take().map(BufReader::new)));
    let seeds = FIRST_SEED..FIRST_SEED + PUZZLES;
    let sets: [(_, Vec<_>); 2] = [
        ("Openers: an empty board and 11 pieces", seeds.clone().map(create_opener).collect()),
        (
            "Halfway: 4 pieces placed and 7 in view",
            seeds.filter_map(create_halfway_puzzle).collect(),
        ),
    ];
    for (title, puzzles) in sets {
        let (mut own_results, mut peer_results) = (Results::default(), Results::default());
        for puzzle in &puzzles {
            own_results.add(|| {
                let start = Instant::now();
                let found = puzzle.solve(u64::MAX);
                let time = start.elapsed().as_secs_f64() * 1e6;
                let SolveResult::Solved(placements) = found else { return Ok((false, time)) };
                assert!(
                    verify_perfect_clear(&puzzle.engine()?, &placements),
                    "{}",
                    format_request(puzzle)
                );
                Ok((true, time))
            })?;
            let Some((to_peer, from_peer)) = &mut pipes else { continue };
            peer_results.add(|| {
                to_peer.write_all(format_request(puzzle).as_bytes())?;
                let mut line = String::new();
                from_peer.read_line(&mut line)?;
                let (answer, time) =
                    line.trim().split_once(' ').ok_or("the peer gave no answer")?;
                Ok((answer == "yes", time.parse::<f64>()? / 1e3))
            })?;
        }
        println!("{title}");
        let mean = own_results.report("Windfall");
        if pipes.is_some() {
            println!("  ratio of means {:.2}", mean / peer_results.report("peer"));
        }
    }
    drop(pipes);
    peer.map(|mut peer| peer.wait()).transpose()?;
    Ok(())
}
