//! Plays the games, and prints their statistics.

use crate::Result;
use crate::process::BotProcess;
use crate::seat::Seat;
use clap::Parser;
use std::path::PathBuf;
use std::time::Duration;
use windfall_bot::{Controller, Lineup, LocalMatch, SearchMode};
use windfall_core::fruit::Fruit;
use windfall_core::{Action, Button, Mode, Options, Time};

/// Milliseconds a piece, for both. It is under the lock delay, so no piece locks by itself.
const PIECE_INTERVAL: Time = 400;

#[derive(Parser)]
struct Arguments {
    first: PathBuf,
    second: PathBuf,
    #[arg(long, default_value_t = 200)]
    games: u32,
    /// Processor time for each piece, in milliseconds.
    #[arg(long, default_value_t = 5)]
    think: u64,
    /// The first game's seed; the others count on from it.
    #[arg(long, default_value_t = 1_000_000)]
    seed: u64,
    /// Fail unless the first program wins at least this share of the games.
    #[arg(long, default_value_t = 0.0)]
    expect: f64,
}

#[derive(Default)]
struct Totals {
    wins: u32,
    forfeits: u32,
    pieces: u32,
    sent: u32,
}

fn get_fruit(round: &LocalMatch, seat: usize) -> &Fruit {
    round.engine(seat).fruit().expect("Modern is a Fruit mode")
}

/// A game that reaches instant gravity is a draw, because the protocol cannot describe gravity.
fn play_game(
    processes: [&mut BotProcess; 2],
    seed: u64,
    cpu_time: Duration,
    totals: &mut [Totals; 2],
) -> Result<()> {
    let options = Options { mode: Mode::Modern, ..Options::default() };
    let lineup = Lineup::new([Controller::Human; 2]);
    let mut round = LocalMatch::new(&options, lineup, seed, SearchMode::External)?;
    let [first, second] = processes.map(|process| Seat::new(process, get_fruit(&round, 0)));
    let mut seats = [first?, second?];
    while !round.is_over() && round.engine(0).gravity() != Some(0) {
        let mut moves = Vec::new();
        for (index, seat) in seats.iter_mut().enumerate() {
            match seat.request_move(get_fruit(&round, index), cpu_time)? {
                Some((played, taps)) => {
                    taps.into_iter().for_each(|tap| round.apply(index, tap, round.time()));
                    moves.push((index, played));
                }
                None => totals[index].forfeits += 1,
            }
        }
        let drops: Vec<_> =
            moves.iter().map(|&(index, _)| (index, Action::Tap(Button::HardDrop))).collect();
        round.apply_simultaneously(&drops, round.time() + PIECE_INTERVAL);
        for (index, seat) in seats.iter_mut().enumerate() {
            match moves.iter().find(|played| played.0 == index) {
                None => round.forfeit(index),
                Some(_) if round.is_over() => {}
                Some(&(_, played)) => {
                    let events = round.take_events(index);
                    seat.report_lock(get_fruit(&round, index), played, &events)?;
                }
            }
        }
    }
    for (index, (seat, total)) in seats.iter_mut().zip(totals).enumerate() {
        let standing = round.versus().standing(index);
        total.wins += standing.wins;
        total.sent += standing.attack;
        total.pieces += round.engine(index).tally().pieces;
        seat.send_stop()?;
    }
    Ok(())
}

/// Wilson's 95% interval for a share.
fn compute_confidence_interval(share: f64, games: f64) -> (f64, f64) {
    let spread = 1.96f64.powi(2) / games;
    let half = (spread * share * (1.0 - share) + spread * spread / 4.0).sqrt();
    let middle = share + spread / 2.0;
    ((middle - half) / (1.0 + spread), (middle + half) / (1.0 + spread))
}

pub fn run() -> Result<()> {
    let Arguments { first, second, games, think, seed, expect } = Arguments::parse();
    if games == 0 || think == 0 {
        return Err("--games and --think must be at least 1".into());
    }
    let (mut first, mut second) = (BotProcess::launch(&first)?, BotProcess::launch(&second)?);
    let mut totals = [Totals::default(), Totals::default()];
    for game in 0..games {
        let seed = seed.wrapping_add(game.into());
        play_game([&mut first, &mut second], seed, Duration::from_millis(think), &mut totals)?;
        let [first_totals, second_totals] = &totals;
        eprintln!(
            "game {}: {} to {}, {} pieces",
            game + 1,
            first_totals.wins,
            second_totals.wins,
            first_totals.pieces
        );
    }
    for (process, total) in [&first, &second].into_iter().zip(&totals) {
        let Totals { wins, forfeits, pieces, sent } = *total;
        println!(
            "{}: {wins} wins, {forfeits} forfeits, {pieces} pieces, {:.3} rows sent and {:.2?} a piece",
            process.name,
            f64::from(sent) / f64::from(pieces),
            process.mean_cpu_time()?,
        );
    }
    let share = f64::from(totals[0].wins) / f64::from(games);
    let (low, high) = compute_confidence_interval(share, games.into());
    let [percent, low, high] = [share, low, high].map(|share| 100.0 * share);
    println!("{} won {percent:.1}% of {games} games (95%: {low:.1} to {high:.1})", first.name);
    if share < expect {
        Err(format!("the win rate is below --expect {expect}").into())
    } else {
        Ok(())
    }
}
