//! Plays each level alone, and against the level below. The argument is the number of games, 40
//! by default.

use std::time::Instant;
use windfall_bot::{Controller, Level, Lineup, LocalMatch, SearchMode};
use windfall_core::{Mode, Named, Options, Time};

const MINUTE: Time = 60_000;

fn play_round(mode: Mode, levels: &[Level], seed: u64, time_limit: Time) -> LocalMatch {
    let lineup = Lineup::new(levels.iter().copied().map(Controller::Bot));
    let options = Options { mode, ..Options::default() };
    let mut round = LocalMatch::new(&options, lineup, seed, SearchMode::BLOCKING).unwrap();
    round.advance(time_limit);
    round
}

fn report_solo_play(mode: Mode, level: Level, game_count: u64) {
    let start = Instant::now();
    let rounds: Vec<_> =
        (0..game_count).map(|seed| play_round(mode, &[level], seed, 5 * MINUTE)).collect();
    let sum = |measure: fn(&LocalMatch) -> u32| f64::from(rounds.iter().map(measure).sum::<u32>());
    let pieces = sum(|round| round.engine(0).tally().pieces);
    let minutes = sum(|round| round.engine(0).time()) / f64::from(MINUTE);
    println!(
        "  {:8} {:.2} pieces a second, {:5.1} rows a minute, {:4.0} us a piece, \
         topped out in {} of {game_count} after {:.1} minutes on average",
        level.name(),
        pieces / minutes / 60.0,
        sum(|round| round.versus().standing(0).attack) / minutes,
        start.elapsed().as_secs_f64() * 1e6 / pieces,
        sum(|round| round.is_over().into()),
        minutes / game_count as f64,
    );
}

fn main() {
    let game_count =
        std::env::args().nth(1).map_or(40, |text| text.parse().expect("a number of games"));
    let mut are_levels_ordered = true;
    for mode in [Mode::Classic, Mode::Modern] {
        println!("{}, alone for up to five minutes:", mode.name());
        for &level in Level::ALL {
            report_solo_play(mode, level, if level < Level::Grower { game_count } else { 1 });
        }
        for pair in Level::ALL.windows(2) {
            let is_won = |&seed: &u64| play_round(mode, pair, seed, 60 * MINUTE).engine(1).is_won();
            let wins = (1000..1000 + game_count).filter(is_won).count() as u64;
            println!("  {} beat {} in {wins} of {game_count}", pair[1].name(), pair[0].name());
            are_levels_ordered &= 4 * wins >= 3 * game_count;
        }
    }
    assert!(are_levels_ordered, "each level must win 75% of its games against the level below");
}
