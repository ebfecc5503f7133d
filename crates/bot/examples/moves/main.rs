//! Times move generation in processor time: perft, and single calls on messy boards.

mod workload;

use clap::Parser;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use windfall_core::Named;

const QUEUE: &str = "IOLJSZT";
const LEAVES: [u64; 7] = [17, 153, 5_266, 188_374, 3_497_187, 67_002_200, 2_647_076_135];
const PASSES: usize = 500;

#[derive(Parser)]
struct Arguments {
    /// How many pieces of IOLJSZT to play.
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u8).range(1..=7))]
    depth: u8,
    /// Each benchmark runs this many times, in turn, and its best time counts.
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    /// The example `moves_wasm`, to run under Node.
    #[arg(long)]
    wasm: Option<PathBuf>,
    /// A program that takes a queue and prints its leaf count.
    #[arg(long)]
    perft_peer: Vec<PathBuf>,
    /// A program that takes a number of passes, reads lines of `PIECE ROW/ROW/...`, and prints the
    /// number of placements in all passes, then their nanoseconds.
    #[arg(long)]
    messy_peer: Vec<PathBuf>,
}

/// A name, and a run that checks its result and returns its seconds.
type Benchmark<'a> = (String, Box<dyn Fn() -> f64 + 'a>);

fn measure_cpu_seconds(who: UsageWho, run: impl FnOnce()) -> f64 {
    let now = || getrusage(who).map(|used| used.user_time() + used.system_time()).unwrap();
    let start = now();
    run();
    (now() - start).num_microseconds() as f64 / 1e6
}

/// The numbers that `command` prints, which must include `expected`.
fn run_command(command: &mut Command, input: &str, expected: u64) -> Vec<u64> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let text = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let numbers: Vec<u64> = text.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    assert!(numbers.contains(&expected), "{command:?} printed {text:?}, not {expected}");
    numbers
}

fn compare_benchmarks(
    benchmarks: &[Benchmark],
    rounds: usize,
    format_result: impl Fn(f64) -> String,
) {
    let mut best = vec![f64::MAX; benchmarks.len()];
    for _ in 0..rounds {
        for (best, (_, run)) in best.iter_mut().zip(benchmarks) {
            *best = best.min(run());
        }
    }
    for ((name, _), seconds) in benchmarks.iter().zip(&best) {
        println!(
            "  {name}: {}, {:.2} times our native time",
            format_result(*seconds),
            seconds / best[0]
        );
    }
}

fn build_benchmarks<'a>(
    (export, workload): (&'a str, extern "C" fn(usize) -> u64),
    size: usize,
    expected: u64,
    wasm: &'a Option<PathBuf>,
) -> Vec<Benchmark<'a>> {
    let native =
        move || measure_cpu_seconds(UsageWho::RUSAGE_SELF, || assert_eq!(workload(size), expected));
    let mut benchmarks: Vec<Benchmark> = vec![("native".into(), Box::new(native))];
    if let Some(wasm) = wasm {
        let run = move || {
            let mut node = Command::new("node");
            node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/bench/moves.js"));
            run_command(node.arg(wasm).args([export, &size.to_string()]), "", expected)[1] as f64
                / 1e9
        };
        benchmarks.push(("wasm".into(), Box::new(run)));
    }
    benchmarks
}

fn main() {
    let Arguments { depth, rounds, wasm, perft_peer, messy_peer } = Arguments::parse();
    let (queue, leaves) = (&QUEUE[..depth.into()], LEAVES[usize::from(depth) - 1]);
    let mut benchmarks =
        build_benchmarks(("perft_leaves", workload::perft_leaves), depth.into(), leaves, &wasm);
    for peer in &perft_peer {
        let run = move || _ = run_command(Command::new(peer).arg(queue), "", leaves);
        let run = move || measure_cpu_seconds(UsageWho::RUSAGE_CHILDREN, run);
        benchmarks.push((peer.display().to_string(), Box::new(run)));
    }
    println!("perft {queue}, {leaves} leaves");
    compare_benchmarks(&benchmarks, rounds, |seconds| {
        format!("{:.0} M leaves/s", leaves as f64 / seconds / 1e6)
    });

    let line = |(well, piece): &(windfall_bot::Well, windfall_core::fruit::Piece)| {
        format!("{} {}\n", piece.name(), well.to_board().to_lines().join("/"))
    };
    let boards = &workload::MESSY_BOARDS.iter().map(line).collect::<String>();
    let found = workload::messy_placements(1) * PASSES as u64;
    let mut benchmarks =
        build_benchmarks(("messy_placements", workload::messy_placements), PASSES, found, &wasm);
    for peer in &messy_peer {
        let run = move || run_command(Command::new(peer).arg(PASSES.to_string()), boards, found)[1];
        benchmarks.push((peer.display().to_string(), Box::new(move || run() as f64 / 1e9)));
    }
    println!("{} messy boards, 4 to 19 rows high", workload::MESSY_BOARDS.len());
    let calls = (PASSES * workload::MESSY_BOARDS.len()) as f64;
    compare_benchmarks(&benchmarks, rounds, |seconds| {
        format!("{:.0} ns a call", seconds * 1e9 / calls)
    });
}
