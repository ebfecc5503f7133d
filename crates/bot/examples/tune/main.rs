//! Learns the network's weights by self-play, with temporal-difference steps.

mod learner;
mod player;

use clap::Parser;
use learner::Learner;
use player::Player;
use std::error::Error;
use std::path::PathBuf;
use windfall_bot::evaluation::{Network, ROW};
use windfall_core::AttackTable;
use windfall_core::random::{Random, Stream};

/// Games are interleaved to decorrelate consecutive training samples.
const GAMES: usize = 1024;
const MOVES_PER_REPORT: u64 = 2_000_000;

#[derive(Parser)]
struct Arguments {
    /// The file that receives the weights after every report.
    output: PathBuf,
    /// Weights to start from, in place of random ones.
    #[arg(long)]
    resume: Option<PathBuf>,
    /// Millions of moves to play.
    #[arg(long, default_value_t = 100)]
    millions: u64,
    /// The first learning rate. It decays linearly to `last_rate`.
    #[arg(long, default_value_t = 3e-4)]
    rate: f32,
    #[arg(long, default_value_t = 1e-5)]
    last_rate: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

struct Game {
    players: [Player; 2],
    is_classic: bool,
    /// The chance of an extra attack on each move, because real opponents search deeper.
    extra_attack_percent: u32,
}

impl Game {
    fn new(is_classic: bool, random: &mut Random) -> Self {
        let table = if is_classic { AttackTable::Classic } else { AttackTable::Modern };
        let sees_meter = is_classic || *random.pick(&[true, false]);
        let players = [(); 2].map(|()| Player::new(table, sees_meter, random));
        Self {
            players,
            is_classic,
            extra_attack_percent: random.below(if is_classic { 2 } else { 7 }),
        }
    }
}

#[derive(Default)]
struct Totals {
    moves: f64,
    losses: f64,
    sent: f64,
    value: f64,
    squared_error: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let random = &mut Random::new(arguments.seed, Stream::Holes);
    let mut learner = match &arguments.resume {
        Some(path) => Learner::resume(
            Network::from_bytes(&std::fs::read(path)?)
                .ok_or("the --resume file does not have the size of `Weights`")?,
        ),
        None => Learner::random(random),
    };
    let mut games: Vec<_> = (0..GAMES).map(|index| Game::new(index % 8 == 0, random)).collect();
    let (mut children, mut inputs) = (Vec::new(), Vec::new());
    let reports = arguments.millions * 1_000_000 / MOVES_PER_REPORT;
    for report in 0..reports {
        let progress = report as f32 / reports as f32;
        let rate = arguments.rate + (arguments.last_rate - arguments.rate) * progress;
        let mut totals = [Totals::default(), Totals::default()];
        for round in 0..MOVES_PER_REPORT as usize / GAMES {
            for game in &mut games {
                let (side, totals) = (round % 2, &mut totals[usize::from(game.is_classic)]);
                let player = &mut game.players[side];
                inputs.clone_from(&player.last_inputs);
                let step = player.step(Network(&learner.quantized), random, &mut children);
                let value = step.value as f32 / ROW as f32;
                if !inputs.is_empty() {
                    totals.squared_error += f64::from(learner.learn(&inputs, value, rate).powi(2));
                }
                totals.moves += 1.0;
                totals.value += f64::from(value);
                let Some(attack) = step.attack else {
                    totals.losses += 1.0;
                    *game = Game::new(game.is_classic, random);
                    continue;
                };
                totals.sent += f64::from(attack);
                game.players[1 - side].receive(attack, random);
                if random.below(100) < game.extra_attack_percent {
                    game.players[1 - side].receive(*random.pick(&[1, 1, 2, 4, 5, 5]), random);
                }
            }
            learner.quantize();
        }
        print!("{:>4} M", (report + 1) * MOVES_PER_REPORT / 1_000_000);
        for (name, Totals { moves, losses, sent, value, squared_error }) in
            ["Modern", "Classic"].iter().zip(totals)
        {
            let (length, error) = (moves / losses, (squared_error / moves).sqrt());
            let (sent, value) = (sent / moves, value / moves);
            print!("  {name}: {length:.0} moves, {sent:.3} sent, {value:.1} ± {error:.2}");
        }
        println!();
        std::fs::write(&arguments.output, learner.quantized.as_flattened())?;
    }
    Ok(())
}
