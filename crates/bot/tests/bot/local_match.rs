use windfall_bot::{BotError, Controller, Level, Lineup, LocalMatch, SavedMatch, SearchMode};
use windfall_core::replay::Replay;
use windfall_core::versus::RoundResult;
use windfall_core::{
    Action, Button, EndReason, Game, MAX_TIME, Mode, Named, Options, Position, State,
};

const VERSUS_MODES: [Mode; 2] = [Mode::Classic, Mode::Modern];

fn start_round(mode: Mode, lineup: &str, search_mode: SearchMode) -> LocalMatch {
    let options = Options { mode, ..Options::default() };
    LocalMatch::new(&options, lineup.parse().unwrap(), 11, search_mode).unwrap()
}

/// Every seat can clear four lines with a clockwise rotation and a hard drop.
fn start_round_with_quads(mode: Mode, lineup: &str) -> LocalMatch {
    let board = ["#####.####"; 4].into_iter().chain(["#.########"]).map(Into::into).collect();
    let position = Some(Position { board, queue: "I".into(), ..Position::default() });
    let options = Options { mode, position, ..Options::default() };
    LocalMatch::new(&options, lineup.parse().unwrap(), 11, SearchMode::External).unwrap()
}

fn list_placements(round: &LocalMatch) -> Vec<Option<u32>> {
    round.versus().standings().map(|standing| standing.placement).collect()
}

fn list_states(round: &LocalMatch) -> Vec<State> {
    (0..round.seat_count()).map(|seat| round.engine(seat).state()).collect()
}

fn list_received_rows(round: &LocalMatch) -> Vec<u32> {
    let count = |seat| round.engine(seat).fruit().unwrap().garbage().received;
    (0..round.seat_count()).map(count).collect()
}

#[test]
fn an_idle_human_receives_garbage_and_loses_to_external_searches() {
    for mode in VERSUS_MODES {
        let mut round = start_round(mode, "human:0 grower:0", SearchMode::External);
        for time in (0..600_000).step_by(50) {
            if let Some(request) = round.take_search_request(1) {
                round.accept_choice(1, request.start_search().finish());
            }
            round.advance(time);
        }
        assert_eq!(list_placements(&round), [Some(2), Some(1)]);
        let rows_sent = round.versus().standing(1).rows_sent;
        assert!(rows_sent > 0);
        assert_eq!(list_received_rows(&round)[0], rows_sent);
        assert_eq!(round.lineup().to_string(), "human:0 grower:1");
    }
}

#[test]
fn each_seat_replays_to_its_own_board_and_a_win_replays_as_won() {
    for mode in VERSUS_MODES {
        let mut round = start_round(mode, "seedling:0 grower:0 sprout:0", SearchMode::BLOCKING);
        round.advance(MAX_TIME);
        for seat in 0..3 {
            let replayed = Game::from_replay(&round.replay(seat).encode()).unwrap();
            assert_eq!(replayed.engine().state(), round.engine(seat).state());
            assert_eq!(replayed.engine().state().won, seat == 1);
        }
        assert_eq!(round.engine(1).end_reason(), Some(EndReason::LastStanding));
    }
}

#[test]
fn a_classic_quad_gives_three_rows_to_every_opponent_but_no_teammate() {
    let mut round = start_round_with_quads(Mode::Classic, "seedling:0 human:0:1 storm:0:1 human:0");
    round.apply(1, Action::Tap(Button::RotateCw), 10);
    round.apply(1, Action::Tap(Button::HardDrop), 20);
    assert_eq!(list_received_rows(&round), [3, 0, 0, 3]);
    assert_eq!((round.take_events(1).len(), round.take_events(3).len()), (1, 0));
}

#[test]
fn simultaneous_attacks_do_not_cancel_each_other() {
    let mut round = start_round_with_quads(Mode::Modern, "human:0 human:0");
    for button in [Button::RotateCw, Button::HardDrop] {
        round.apply_simultaneously(&[0, 1].map(|seat| (seat, Action::Tap(button))), 10);
    }
    assert_eq!(list_received_rows(&round), [4, 4]);
}

#[test]
fn a_bot_whose_search_never_returns_keeps_falling_and_can_lose() {
    let mut round = start_round(Mode::Classic, "human:0 storm:0", SearchMode::External);
    for (piece, column) in (0..40).zip([0, 9, 4].into_iter().cycle()) {
        round.apply(0, Action::Steer(column), piece * 4000);
    }
    assert_eq!(list_placements(&round), [Some(1), Some(2)]);
    assert!(round.engine(0).is_won());
    assert_eq!(round.next_event_time(), None);
}

#[test]
fn a_round_has_no_winner_if_the_last_human_is_out_before_it_is_decided() {
    let mut round = start_round(Mode::Modern, "human:2 picker:1 picker:0", SearchMode::BLOCKING);
    round.advance(5000);
    round.forfeit(0);
    assert_eq!(round.versus().round_result(), Some(RoundResult::NoContest));
    assert_eq!(list_placements(&round), [Some(3), None, None]);
    assert_eq!(round.lineup().to_string(), "human:2 picker:1 picker:0");
    assert!(list_states(&round).iter().all(|state| state.over && !state.won));
}

#[test]
fn a_forfeit_is_a_loss_but_an_abandoned_round_counts_for_nobody() {
    let play = |end: fn(&mut LocalMatch, usize)| {
        let mut round = start_round(Mode::Modern, "human:0 picker:0", SearchMode::BLOCKING);
        round.advance(5000);
        end(&mut round, 0);
        assert_eq!(round.engine(0).end_reason(), Some(EndReason::Quit));
        round.lineup().seats[1].wins
    };
    assert_eq!((play(LocalMatch::forfeit), play(LocalMatch::abandon)), (1, 0));
}

#[test]
fn a_series_restarts_after_it_is_won() {
    let mut lineup = "first-to=2 human:1 grower:0".to_string();
    for expected in ["human:1 grower:1", "human:1 grower:2", "human:0 grower:1"] {
        let mut round = start_round(Mode::Modern, &lineup, SearchMode::BLOCKING);
        round.advance(MAX_TIME);
        lineup = round.lineup().to_string();
        assert_eq!(lineup, format!("first-to=2 {expected}"));
        assert_eq!(round.versus().series_winners().count(), usize::from(expected.ends_with('2')));
    }
}

#[test]
fn each_level_beats_the_one_below() {
    for mode in VERSUS_MODES {
        for pair in Level::ALL.windows(2) {
            let is_won = |&seed: &u64| {
                let lineup = Lineup::new(pair.iter().copied().map(Controller::Bot));
                let options = Options { mode, ..Options::default() };
                let mut round =
                    LocalMatch::new(&options, lineup, seed, SearchMode::BLOCKING).unwrap();
                round.advance(MAX_TIME);
                round.engine(1).is_won()
            };
            assert!((0..4).filter(is_won).count() >= 3, "{pair:?} in {mode:?}");
        }
    }
}

#[test]
fn a_round_saved_at_any_time_restores_its_boards_meters_and_standings() {
    let list_meters = |round: &LocalMatch| -> Vec<_> {
        (0..4)
            .map(|seat| round.engine(seat).fruit().unwrap().garbage().pending().to_vec())
            .collect()
    };
    let (mut has_seen_meter, mut has_seen_elimination) = (false, false);
    for mode in VERSUS_MODES {
        let lineup = "first-to=5 picker:1 seedling:0 grower:3 picker:0";
        let mut round = start_round(mode, lineup, SearchMode::BLOCKING);
        while !round.is_over() {
            round.advance(round.time() + 2777);
            let saved = round.save(0);
            let restored = LocalMatch::restore(&saved, SearchMode::BLOCKING).unwrap();
            assert_eq!(list_states(&restored), list_states(&round));
            assert_eq!(list_meters(&restored), list_meters(&round));
            assert!(restored.versus().standings().eq(round.versus().standings()));
            assert_eq!(restored.save(0), saved);
            has_seen_meter |= list_meters(&round).iter().any(|meter| !meter.is_empty());
            has_seen_elimination |= !round.is_over() && round.engine(1).is_over();
        }
    }
    assert!(has_seen_meter && has_seen_elimination);
}

#[test]
fn a_restored_round_keeps_its_targeting_order_and_releases_held_keys() {
    let board = ["#####.####"; 8].into_iter().chain(["#.########"]).map(Into::into).collect();
    let position = Some(Position { board, queue: "II".into(), ..Position::default() });
    let options = Options { mode: Mode::Modern, position, ..Options::default() };
    let lineup = Lineup::new([Controller::Human; 3]);
    let mut round = LocalMatch::new(&options, lineup, 1, SearchMode::External).unwrap();
    let play_quad = |round: &mut LocalMatch, time| {
        round.apply(0, Action::Tap(Button::RotateCw), time);
        round.apply(0, Action::Tap(Button::HardDrop), time);
    };
    play_quad(&mut round, 100);
    round.apply(1, Action::Press(Button::SoftDrop), 150);
    let mut restored = LocalMatch::restore(&round.save(0), SearchMode::External).unwrap();
    assert!(!restored.engine(1).is_held(Button::SoftDrop));
    assert!(restored.take_events(0).is_empty());
    play_quad(&mut restored, 200);
    assert_eq!(list_received_rows(&restored), [0, 4, 5]);
}

#[test]
fn a_restored_round_plays_on_to_a_win_that_replays() {
    let mut round = start_round(Mode::Modern, "human:1 grower:1", SearchMode::BLOCKING);
    round.advance(8000);
    let mut restored = LocalMatch::restore(&round.save(0), SearchMode::BLOCKING).unwrap();
    restored.advance(MAX_TIME);
    assert!(restored.engine(1).tally().pieces > round.engine(1).tally().pieces + 10);
    assert_eq!(restored.lineup().to_string(), "human:1 grower:2");
    let winner = Replay::decode(&restored.save(0).replay).unwrap().players.remove(1);
    assert!(Game::from_recording(winner).unwrap().engine().is_won());
}

#[test]
fn an_invalid_save_or_mode_is_rejected_with_its_cause() {
    let saved = start_round(Mode::Modern, "human:0 storm:0", SearchMode::External).save(0);
    let restore = |replay: &str, lineup: &str| {
        let saved = SavedMatch { replay: replay.into(), lineup: lineup.into() };
        LocalMatch::restore(&saved, SearchMode::External).err().unwrap()
    };
    for lineup in ["human:0 wizard:0", "human:0 storm", "human:0 storm:-1", "human:0 first-to=0"] {
        assert_eq!(restore(&saved.replay, lineup), BotError::InvalidLineup { token_index: 1 });
    }
    let too_many = "human:0 ".repeat(17);
    assert_eq!(restore(&saved.replay, &too_many), BotError::InvalidLineup { token_index: 16 });
    let mismatch = BotError::InvalidSeatCount { seat_count: 1, board_count: 2 };
    assert_eq!(restore(&saved.replay, "human:0"), mismatch);
    assert!(matches!(restore(&saved.replay[..12], &saved.lineup), BotError::Core(_)));

    let dice = Options { mode: Mode::Dice, ..Options::default() };
    let round = LocalMatch::new(&dice, Lineup::new([Controller::Human]), 1, SearchMode::External);
    assert_eq!(round.err(), Some(BotError::NotFruit));
}
