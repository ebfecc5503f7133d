use crate::{any_board, any_rotation_rules, create_custom_engine, create_engine, seeded_config};
use proptest::prelude::*;
use windfall_bot::evaluation::Meter;
use windfall_bot::{Bot, Choice, FLOOR, Hands, Level, Next, Thinker, View, best_move};
use windfall_core::fruit::{Lock, Piece, Spin};
use windfall_core::{Action, Button, Engine, Event, Mode, Named};

const DOUBLE_SLOT: &str = "####...... ###...#### ####.#####";

/// Runs `next` until the piece locks. `after_key` is called after each key.
fn play_piece(
    engine: &mut Engine,
    mut next: impl FnMut(&Engine) -> Next,
    mut after_key: impl FnMut(&mut Engine),
) -> Lock {
    loop {
        match next(engine) {
            Next::Press(action) => {
                engine.apply(action, engine.time());
                after_key(engine);
            }
            Next::Wait(time) => engine.advance(time),
            Next::Think => {}
            Next::Done => panic!("the game ended"),
        }
        if let Some(Event::Lock(lock)) = engine.take_events().pop() {
            return lock;
        }
    }
}

fn find_best_move(engine: &Engine) -> Choice {
    best_move(&View::of(engine).unwrap())
}

fn create_hands(choice: Choice, level: Level, engine: &Engine) -> Hands {
    let mut hands = Hands::new(level.timing());
    assert_eq!(hands.next(engine), Next::Think);
    hands.accept(choice);
    hands
}

#[test]
fn a_hint_takes_a_perfect_clear_out_of_the_hold() {
    let choice = find_best_move(&create_engine(Mode::Practice, "###....###", "SIZSZS"));
    assert!(choice.hold);
    assert_eq!((choice.placement.placed.piece, choice.placement.placed.at.1), (Piece::I, 0));
}

#[test]
fn the_best_level_spins() {
    let (mut engine, mut bot) =
        (create_engine(Mode::Modern, DOUBLE_SLOT, "T"), Bot::new(Level::Storm, 0));
    let mut play = |_| play_piece(&mut engine, |engine| bot.next(engine, 500), |_| {});
    assert!((0..7).map(&mut play).any(|lock| lock.spin == Spin::Full && lock.lines >= 2));
}

#[test]
fn a_view_shows_the_meter_and_rows_that_never_clear() {
    let mut modern = create_engine(Mode::Modern, "", "");
    modern.apply(Action::Garbage(3), 0);
    modern.apply(Action::Garbage(2), 600);
    let meter = Meter { ready: 3, waiting: 2, inserted: 0 };
    assert_eq!(View::of(&modern).unwrap().meter, Some(meter));

    let view =
        View::of(&create_engine(Mode::Classic, "####..#### XXXXXXXXX. .XXXXXXXXX", "")).unwrap();
    assert_eq!(view.solid_rows, FLOOR | FLOOR >> 1);
    assert_eq!(view.previews.len(), 5);
}

#[test]
fn a_sliced_search_of_a_serialized_view_gives_the_same_choice() {
    let view = View::of(&create_engine(Mode::Modern, "##..#..### #.###.####", "")).unwrap();
    let copy = serde_json::from_str(&serde_json::to_string(&view).unwrap()).unwrap();
    for &level in Level::ALL {
        let mut thinker = Thinker::new(&copy, level.skill(), 9);
        let sliced = loop {
            let before = thinker.node_count();
            let choice = thinker.think(100);
            assert!(thinker.node_count() - before < 300);
            if let Some(choice) = choice {
                break serde_json::to_string(&choice).unwrap();
            }
        };
        let whole = Thinker::new(&view, level.skill(), 9).finish();
        assert_eq!(serde_json::from_str::<Choice>(&sliced).unwrap(), whole);
    }
}

#[test]
fn hands_follow_a_slot_that_rises() {
    let mut engine = create_engine(Mode::Classic, DOUBLE_SLOT, "T");
    let mut choice = find_best_move(&create_engine(Mode::Modern, DOUBLE_SLOT, "T"));
    choice.hold = false;
    choice.placement.placed.piece = Piece::T;
    (choice.placement.placed.rotation, choice.placement.spin) = (2, Spin::Full);
    choice.placement.placed.at = windfall_core::grid::Point(4, 1);
    let (mut hands, mut key_count) = (create_hands(choice, Level::Sprout, &engine), 0);
    let send_garbage = |engine: &mut Engine| {
        key_count += 1;
        if key_count == 1 || key_count == 6 {
            engine.apply(Action::Garbage(2), engine.time());
        }
    };
    let lock = play_piece(&mut engine, |engine| hands.next(engine), send_garbage);
    assert_eq!((lock.spin, lock.rows), (Spin::Full, vec![4, 5]));
}

#[test]
fn hands_keep_their_timing_and_ignore_a_stale_choice() {
    let mut engine = create_engine(Mode::Classic, "###....###", "SI");
    let (choice, timing) = (find_best_move(&engine), Level::Sprout.timing());
    let mut hands = create_hands(choice, Level::Sprout, &engine);
    let mut repeat_count = Vec::new();
    play_piece(&mut engine, |engine| hands.next(engine), |engine| repeat_count.push(engine.time()));
    assert_eq!(repeat_count[..2], [timing.reaction, timing.reaction + timing.key_interval]);
    assert_eq!(hands.next(&engine), Next::Think);
    hands.accept(choice);
    assert_eq!(hands.next(&engine), Next::Think);
}

#[test]
fn hands_request_a_new_choice_when_the_placement_is_unreachable() {
    let mut engine = create_engine(Mode::Classic, &["..#......."; 12].join(" "), "O");
    let mut choice = Choice { hold: false, ..find_best_move(&engine) };
    choice.placement.placed = engine.fruit().unwrap().active().unwrap().moved(-4, -19);
    choice.placement.spin = Spin::None;
    let mut hands = create_hands(choice, Level::Sprout, &engine);
    engine.advance(6000);
    assert_eq!(hands.next(&engine), Next::Think);
}

#[test]
fn the_best_level_plays_on_under_instant_gravity() {
    let options = windfall_core::Options { level: 15, endless: true, ..Default::default() };
    let (mut engine, mut bot) = (Engine::new(&options, 3).unwrap(), Bot::new(Level::Storm, 0));
    while engine.level() < 22 {
        play_piece(&mut engine, |engine| bot.next(engine, usize::MAX), |_| {});
    }
    assert_eq!(engine.gravity(), Some(0));
}

proptest! {
    #![proptest_config(seeded_config(300))]

    #[test]
    fn a_bot_locks_what_it_chose_on_any_board(
        board in any_board(19),
        level in proptest::sample::select(&Level::ALL[2..]),
        first_hold: bool,
        rules in any_rotation_rules(),
    ) {
        let mut engine = create_custom_engine(&board, "", rules);
        if first_hold {
            engine.apply(Action::Tap(Button::Hold), 0);
        }
        let choice = Thinker::new(&View::of(&engine).unwrap(), level.skill(), 0).finish();
        prop_assert!(!(first_hold && choice.hold));
        let mut hands = create_hands(choice, level, &engine);
        let next = |engine: &Engine| Some(hands.next(engine)).filter(|&n| n != Next::Think).unwrap();
        let mut lock = play_piece(&mut engine, next, |_| {});
        lock.cells.sort();
        prop_assert_eq!(&lock.cells[..], &crate::moves::sort_cells(choice.placement.placed)[..]);
        prop_assert_eq!(lock.spin, choice.placement.spin);
    }
}
