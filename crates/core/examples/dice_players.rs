//! Checks the balance of Dice: a greedy player must outlast a random one, and each difficulty
//! must be harder than the last.

mod players;

use players::Player;
use windfall_core::dice::Difficulty::{self, *};
use windfall_core::{Mode, Named, Options};

const GAMES: u64 = 24;
/// A game that gets this far is stopped, so a mean is a lower bound.
const MAX_PIECES: u32 = 1500;

fn mean_pieces(difficulty: Difficulty, greedy: bool, first_seed: u64) -> f64 {
    let count_pieces = |seed| {
        let mut player =
            Player::new(Options { mode: Mode::Dice, difficulty, ..Options::default() }, seed);
        player.greedy = greedy;
        player.play_until(|game| game.engine().tally().pieces >= MAX_PIECES);
        f64::from(player.game.engine().tally().pieces)
    };
    (first_seed..first_seed + GAMES).map(count_pieces).sum::<f64>() / GAMES as f64
}

fn main() {
    let first_seed = std::env::args().nth(1).map_or(0, |seed| seed.parse().expect("a first seed"));
    println!("Mean pieces in {GAMES} games, stopped at {MAX_PIECES}");
    println!("difficulty  random  greedy  ratio");
    let results = [Easy, Medium, Hard, Expert].map(|difficulty| {
        let [random, greedy] =
            [false, true].map(|greedy| mean_pieces(difficulty, greedy, first_seed));
        println!("{:<10} {random:>7.0} {greedy:>7.0} {:>6.1}", difficulty.name(), greedy / random);
        (random, greedy)
    });
    assert!(
        results.iter().all(|(random, greedy)| *greedy >= 3.0 * random),
        "greedy play must last 3 times as long"
    );
    assert!(
        results.is_sorted_by(|easier, harder| easier.1 > harder.1),
        "games must shorten with difficulty"
    );
}
