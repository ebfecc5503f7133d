//! Targeting, standings and series, apart from any driver.

use proptest::prelude::*;
use windfall_core::versus::{Entrant, RoundResult, VersusMatch, handicap_board};
use windfall_core::{
    Action, Button, EndReason, Engine, Event, Mode, Options, Position, Targeting, Time,
};

/// A board without gravity whose clock is at `time`.
fn create_board(time: Time) -> Engine {
    let mut engine =
        Engine::new(&Options { mode: Mode::Practice, ..Options::default() }, 0).unwrap();
    engine.advance(time);
    engine
}

/// The lock of a Classic quad, which sends 3 rows.
fn create_quad_events() -> Vec<Event> {
    let position =
        Position { board: vec!["#####.####".into(); 4], queue: "I".into(), ..Position::default() };
    let options = Options { mode: Mode::Classic, position: Some(position), ..Options::default() };
    let mut engine = Engine::new(&options, 0).unwrap();
    engine.apply(Action::Tap(Button::RotateCw), 0);
    engine.apply(Action::Tap(Button::HardDrop), 0);
    engine.take_events()
}

/// One entrant for each character of `teams`: a digit is a team, and `-` is none.
fn start_match(targeting: Targeting, teams: &str) -> VersusMatch {
    let teams = teams.chars().map(|team| team.to_digit(10).map(|team| team as u8));
    let mut versus = VersusMatch::new(None);
    versus.start_round(targeting, (0..).zip(teams).map(|(id, team)| Entrant { id, team }));
    versus
}

fn attack(versus: &mut VersusMatch, sender: usize) -> Vec<usize> {
    versus
        .route_attacks(sender, &create_quad_events())
        .iter()
        .map(|delivery| delivery.target)
        .collect()
}

fn eliminate(versus: &mut VersusMatch, player: usize, time: Time) {
    let mut engine = create_board(time);
    engine.finish(EndReason::Quit);
    versus.observe_board(player, &engine);
}

fn survive_until(versus: &mut VersusMatch, player: usize, time: Time) -> bool {
    versus.observe_board(player, &create_board(time));
    versus.end_round_if_decided()
}

fn list_placements(versus: &VersusMatch) -> Vec<u32> {
    versus.standings().map(|standing| standing.placement.unwrap_or(0)).collect()
}

#[test]
fn an_attack_goes_to_every_living_opponent_or_to_each_in_turn() {
    let mut all = start_match(Targeting::All, "----");
    assert_eq!(attack(&mut all, 1), [2, 3, 0]);
    eliminate(&mut all, 3, 10);
    assert_eq!(attack(&mut all, 1), [2, 0]);
    assert_eq!(all.standing(1).rows_sent, 6);

    let mut round_robin = start_match(Targeting::RoundRobin, "----");
    assert_eq!([(); 4].map(|()| attack(&mut round_robin, 1)), [[2], [3], [0], [2]]);
    eliminate(&mut round_robin, 3, 10);
    assert_eq!([(); 3].map(|()| attack(&mut round_robin, 1)), [[0], [2], [0]]);
}

#[test]
fn a_lone_player_sends_nothing_and_wins_nothing() {
    let mut versus = start_match(Targeting::All, "-");
    assert!(attack(&mut versus, 0).is_empty() && !survive_until(&mut versus, 0, 5));
    assert_eq!((versus.standing(0).attack, versus.standing(0).rows_sent), (3, 0));
    eliminate(&mut versus, 0, 9);
    assert!(versus.end_round_if_decided());
    assert_eq!((versus.round_result(), versus.wins(0)), (Some(RoundResult::NoContest), 0));
}

#[test]
fn the_last_player_standing_wins_once_and_ties_share_a_placement() {
    let mut versus = start_match(Targeting::All, "----");
    for (player, time) in [(0, 100), (1, 200), (0, 900)] {
        eliminate(&mut versus, player, time);
    }
    assert!(!survive_until(&mut versus, 2, 1000));
    eliminate(&mut versus, 3, 200);
    assert!(versus.end_round_if_decided() && !versus.end_round_if_decided());
    assert_eq!(list_placements(&versus), [4, 2, 1, 2]);
    assert_eq!((versus.wins(2), versus.survivor_end_reason()), (1, Some(EndReason::LastStanding)));
}

#[test]
fn a_lagging_board_must_outlast_the_others_on_its_own_clock() {
    for (end_time, result, winners) in
        [(499, RoundResult::Won, &[0][..]), (500, RoundResult::Draw, &[])]
    {
        let mut versus = start_match(Targeting::All, "--");
        eliminate(&mut versus, 0, 500);
        assert!(!survive_until(&mut versus, 1, 499));
        eliminate(&mut versus, 1, end_time);
        assert!(versus.end_round_if_decided());
        assert_eq!(versus.round_result(), Some(result));
        assert_eq!(versus.round_winners().collect::<Vec<_>>(), winners);
    }
}

#[test]
fn a_round_that_ends_in_its_countdown_counts_for_nobody() {
    let mut versus = start_match(Targeting::All, "--");
    eliminate(&mut versus, 0, 0);
    assert!(versus.end_round_if_decided());
    assert_eq!((versus.wins(1), versus.survivor_end_reason()), (0, Some(EndReason::Quit)));

    let mut versus = start_match(Targeting::All, "---");
    eliminate(&mut versus, 0, 0);
    eliminate(&mut versus, 1, 50);
    assert!(survive_until(&mut versus, 2, 51));
    assert_eq!(versus.wins(2), 1);
}

#[test]
fn teammates_do_not_attack_each_other_and_win_together() {
    let mut versus = start_match(Targeting::RoundRobin, "1212");
    assert_eq!([(); 3].map(|()| attack(&mut versus, 0)), [[1], [3], [1]]);
    for (player, time) in [(0, 100), (1, 200), (3, 300)] {
        assert_eq!(versus.deciding_time(), None);
        eliminate(&mut versus, player, time);
    }
    assert!(survive_until(&mut versus, 2, 301));
    assert_eq!(list_placements(&versus), [1, 2, 1, 2]);
    assert_eq!([0, 1, 2, 3].map(|id| versus.wins(id)), [1, 0, 1, 0]);
}

#[test]
fn series_wins_follow_a_player_id_until_the_series_is_won() {
    let mut versus = VersusMatch::new(Some(2));
    let mut play_round = |ids: [u32; 2]| {
        versus.start_round(Targeting::All, ids.map(Entrant::from));
        eliminate(&mut versus, 1, 100);
        assert!(survive_until(&mut versus, 0, 101));
        ([7, 8].map(|id| versus.wins(id)), versus.series_winners().next())
    };
    assert_eq!(play_round([7, 8]), ([1, 0], None));
    assert_eq!(play_round([8, 9]), ([1, 1], None));
    assert_eq!(play_round([7, 9]), ([2, 1], Some(7)));
    assert_eq!(play_round([8, 7]), ([0, 1], None));
}

#[test]
fn handicap_rows_are_the_garbage_of_the_ruleset_with_one_hole_each() {
    for (mode, cell) in [(Mode::Classic, 'X'), (Mode::Modern, '#')] {
        let rows = handicap_board(&mode.ruleset(), 12, 5);
        assert_eq!(rows.len(), 12);
        assert!(rows.iter().all(|row| row.len() == 10 && row.matches(cell).count() == 9));
        assert!(rows.iter().any(|row| *row != rows[0]));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_result_does_not_depend_on_the_order_in_which_boards_report(
        end_times in proptest::collection::vec(1..6u32, 4),
        order in Just(vec![0, 1, 2, 3]).prop_shuffle(),
    ) {
        let mut versus = start_match(Targeting::All, "----");
        for player in order {
            survive_until(&mut versus, player, end_times[player]);
            eliminate(&mut versus, player, end_times[player]);
            versus.end_round_if_decided();
        }
        let count_later = |time| end_times.iter().filter(|&other| other > time).count() as u32;
        let expected: Vec<_> = end_times.iter().map(|time| 1 + count_later(time)).collect();
        let has_winner = expected.iter().filter(|&&placement| placement == 1).count() == 1;
        prop_assert_eq!(list_placements(&versus), expected);
        prop_assert_eq!(versus.round_winners().count(), usize::from(has_winner));
    }
}
