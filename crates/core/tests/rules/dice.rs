use crate::games::dice_board;
use crate::runner::*;
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use windfall_core::dice::Difficulty::{self, *};
use windfall_core::dice::{DiceBoard, Die, Wave};
use windfall_core::grid::Point;
use windfall_core::render::Look;
use windfall_core::{Event, Mode, Options, PieceState};

fn falling(dice: &str, y: i8, board: &str) -> GameRunner {
    GameRunner::of(dice_setup(Easy, dice, y, board))
}

fn dealt(difficulty: Difficulty, board: &str, seed: u32) -> GameRunner {
    GameRunner::of(Options {
        difficulty,
        seed: Some(seed.to_string()),
        ..setup(Mode::Dice, board, "")
    })
}

fn waves(run: &mut GameRunner) -> Vec<Wave> {
    let wave = |event| if let Event::Match(wave) = event { Some(wave) } else { None };
    run.0.take_events().into_iter().filter_map(wave).collect()
}

/// The points of each wave after `row` is dropped into an empty well.
fn points(difficulty: Difficulty, row: &str) -> Vec<u32> {
    let mut run = GameRunner::of(dice_setup(difficulty, row, 9, ""));
    waves(run.play("drop 400")).iter().map(|wave| wave.points).collect()
}

type Cells = BTreeMap<(i8, i8), Die>;

fn locked(run: &GameRunner) -> Cells {
    cells(run.0.engine().dice().unwrap().board())
}

fn cells(board: &DiceBoard) -> Cells {
    board.cells().into_iter().map(|(at, die)| ((at.0, at.1), die)).collect()
}

fn in_play(run: &GameRunner) -> Vec<(Point, Die)> {
    run.0.engine().dice().unwrap().active().map_or(vec![], |dice| dice.dice().into())
}

#[test]
fn the_grid_has_its_origin_at_the_bottom_left_and_never_clamps() {
    let board = DiceBoard::parse(&rows(Mode::Dice, "2......... 1........3")).unwrap();
    let face = |x, y| board.get(Point(x, y)).map(|die| die.face);
    assert_eq!([face(0, 0), face(0, 1), face(9, 0), face(0, 2)], [Some(1), Some(2), Some(3), None]);
    for at in [Point(-1, 0), Point(10, 0), Point(0, -1), Point(0, 40), Point(-128, 127)] {
        assert!(board.get(at).is_none() && !board.is_free(at));
    }
    assert_eq!(DiceBoard::parse(&board.to_lines()), Ok(board));
}

#[test]
fn a_piece_spawns_centered_at_21_in_view_and_falls_towards_zero() {
    check((any_of(), any::<u32>()), |(difficulty, seed)| {
        let mut run = dealt(difficulty, "", seed);
        let (cells, picture) = (run.cells(), run.0.engine().render_state());
        assert!(matches!(run.left() + cells.last().unwrap().0, 8 | 9));
        let drawn = picture.cells[..10 * usize::from(picture.rows)].iter();
        assert_eq!(drawn.filter(|&cell| cell & Look::Falling as u32 != 0).count(), cells.len());
        let step = [1000, 800, 600, 400, 1200][difficulty as usize];
        assert_eq!(run.play(&(step - 1).to_string()).bottom(), 21);
        assert_eq!(run.play("1").bottom(), 20);
        assert_eq!(run.play(&(20 * step).to_string()).bottom(), 0);
    });
}

#[test]
fn each_difficulty_deals_its_own_dice_and_shapes_evenly() {
    let table: [(_, &[u8], _, _); 5] = [
        (Easy, &[4, 6], 4, 0),
        (Medium, &[4, 6, 8, 10], 8, 2),
        (Hard, &[6, 8, 10, 12], 9, 5),
        (Expert, &[6, 8, 10, 12, 20], 9, 10),
        (Zen, &[4, 6, 8], 8, 5),
    ];
    for (difficulty, sides, shape_count, wild_percent) in table {
        let (mut shapes, mut dice) = (BTreeMap::new(), Vec::new());
        for run in (0..3600).map(|seed| dealt(difficulty, "", seed)) {
            *shapes.entry(run.cells()).or_insert(0usize) += 1;
            dice.extend(in_play(&run).into_iter().map(|(_, die)| die));
        }
        assert_eq!(shapes.len(), shape_count);
        assert!(shapes.values().all(|count| (count * shape_count).abs_diff(3600) < 600));
        let wilds = dice.iter().filter(|die| die.is_wild()).count();
        assert_eq!((200 * wilds / dice.len()).div_ceil(2), wild_percent);
        let faces =
            sides.iter().flat_map(|&sides| (1..=sides).map(move |face| Die { face, sides }));
        assert_eq!(
            BTreeSet::from_iter(dice.into_iter().filter(|die| !die.is_wild())),
            faces.collect()
        );
    }
}

#[test]
fn dice_stack_from_the_floor_up() {
    let mut run = falling(".....1", 1, "");
    assert_eq!(run.lock_time(), 2000);
    run.expect_board(".....1....");
    falling(".....3 .....2", 9, ".....1....")
        .play("drop")
        .expect_board(".....3.... .....2.... .....1....");
}

#[test]
fn dice_lock_one_by_one_and_the_rest_wait_and_can_be_steered() {
    let mut run = falling("4.. 123", 2, "6......... 5.........");
    assert_eq!(run.ghost(), [(0, 2), (0, 3), (1, 0), (2, 0)]);
    run.play("1000").expect_board("4......... 1......... 6......... 5.........");
    assert_eq!(run.cells(), [(1, 2), (2, 2)]);
    assert_eq!(run.play("< hold > > 1000").cells(), [(3, 1), (4, 1)]);
    run.play("cw drop").expect_board("4......... 1......... 6..2...... 5..3......");
    assert_eq!((run.state().score, run.state().hold), (0, None));
}

#[test]
fn even_an_instant_soft_drop_leaves_time_to_steer() {
    let mut options = dice_setup(Easy, "12", 9, "5.........");
    options.handling.soft_drop = 0;
    let mut run = GameRunner::of(options);
    assert_eq!(run.play("+v 149").cells(), [(0, 1), (1, 1)]);
    assert_eq!((run.play("1").cells(), run.lock_time(), run.state().score), (vec![(1, 0)], 300, 0));
}

#[test]
fn a_rotation_is_about_the_center_and_kicks_only_sideways() {
    falling("...123", 9, "").play("cw drop").expect_board("....1..... ....2..... ....3.....");
    falling("...123", 9, "").play("ccw drop").expect_board("....3..... ....2..... ....1.....");
    falling("...123", 9, "").play("half drop").expect_board("...321....");
    falling("1 2 3 4", 9, "").play("cw drop").expect_board("4321......");
    assert_eq!(falling("...123", 0, "").play("cw").cells(), [(3, 0), (4, 0), (5, 0)]);
}

#[test]
fn a_rotation_never_raises_the_lowest_die() {
    check(
        (dice_board(), any::<u32>(), script("< > v v cw ccw half", 60)),
        |(board, seed, moves)| {
            let mut run = dealt(Expert, &board, seed);
            for word in moves.split_whitespace() {
                assert!(run.bottom() >= run.play(word).bottom());
            }
        },
    );
}

#[test]
fn a_held_piece_comes_back_as_it_was_dealt() {
    let mut run = dealt(Hard, "", 1);
    let (first, next) = (in_play(&run), run.state().next);
    let state = run.play("cw < hold hold").state();
    assert!(matches!(state.hold, Some(PieceState::Dice { .. })) && state.next[..4] == next[1..]);
    run.play("drop 400 hold");
    assert_eq!(in_play(&run), first);
}

#[test]
fn the_worked_examples_score_as_written() {
    assert_eq!(points(Easy, "444"), [30]);
    assert_eq!(points(Easy, "44*55"), [91]);
    assert_eq!(points(Easy, "4*4"), [12 + 32]);
    assert_eq!(points(Easy, "4**"), [12 + 46]);
    assert!(["4*5", "***", "44.4"].iter().all(|row| points(Easy, row).is_empty()));
    assert_eq!(
        [Medium, Hard, Expert, Zen].map(|setting| points(setting, "444")[0]),
        [33, 37, 45, 27]
    );
}

#[test]
fn faces_match_whatever_their_sides_and_full_rows_stay() {
    let mut options = dice_setup(Easy, "4", 5, "");
    options.position.as_mut().unwrap().board = vec![". 4/4 4/20 . . . . . . .".into()];
    assert_eq!(GameRunner::of(options).play("drop").state().score, 12 + 30);
    falling("1", 5, ".212121212").play("drop").expect_board("1212121212");
}

#[test]
fn a_cascade_takes_350_ms_a_wave_and_multiplies() {
    let mut run = falling("..2 ..1", 5, ".2........ 11.2......");
    assert_eq!(run.play("drop 349").state().score, 21);
    assert_eq!(run.play("1 349").state().score, 21 + 2 * 24);
    assert_eq!((run.state().active, run.state().lines), (None, 6));
    assert_eq!(run.play("1").bottom(), 21);
}

#[test]
fn a_die_left_above_the_visible_rows_ends_the_game_but_not_in_zen() {
    let column = "1......... 2......... ".repeat(10);
    let after = |difficulty, dice| {
        GameRunner::of(dice_setup(difficulty, dice, 22, &column)).play("drop 350").clone()
    };
    assert!(after(Easy, "3").state().over);
    assert!(!after(Easy, "1 1").state().over);
    after(Zen, "3").expect_board("");
    assert_eq!(after(Zen, "3").bottom(), 21);
}

#[test]
fn the_step_shortens_every_30_dice_down_to_80() {
    assert_eq!([1, 2, 3, 4, 1000].map(|level| Easy.step(level)), [1000, 950, 902, 856, 80]);
    assert_eq!([Easy.level(29), Easy.level(30), Zen.level(3000)], [1, 2, 1]);
    let mut run = falling("1", 5, &"1111111111 ".repeat(3));
    assert_eq!([run.play("drop 350 949").bottom(), run.play("1").bottom()], [21, 20]);
}

/// Every group, found by merging neighbours face by face.
fn groups(dice: &Cells) -> BTreeSet<(u8, Vec<(i8, i8)>)> {
    let mut found = BTreeSet::new();
    for face in BTreeSet::from_iter(dice.values().map(|die| die.face).filter(|&face| face > 0)) {
        let mut sets: Vec<BTreeSet<(i8, i8)>> = Vec::new();
        for (&(x, y), _) in dice.iter().filter(|(_, die)| die.face == face || die.face == 0) {
            let touches =
                |set: &mut BTreeSet<_>| set.contains(&(x - 1, y)) || set.contains(&(x, y - 1));
            let merged = sets.extract_if(.., touches).flatten().chain([(x, y)]).collect();
            sets.push(merged);
        }
        sets.retain(|set| set.len() >= 3 && set.iter().any(|at| dice[at].face == face));
        found.extend(sets.into_iter().map(|set| (face, Vec::from_iter(set))));
    }
    found
}

fn compact(dice: &Cells, removed: &[(i8, i8)]) -> Cells {
    let remaining = || dice.iter().filter(|(at, _)| !removed.contains(at));
    let below = |x, y| remaining().filter(|(at, _)| at.0 == x && at.1 < y).count() as i8;
    remaining().map(|(&(x, y), &die)| ((x, below(x, y)), die)).collect()
}

#[test]
fn compaction_keeps_each_columns_order_and_is_idempotent() {
    check((dice_board(), prop::collection::vec((0..10i8, 0..12i8), 0..40)), |(board, removed)| {
        let board = DiceBoard::parse(&rows(Mode::Dice, &board)).unwrap();
        let once = board.compacted(&Vec::from_iter(removed.iter().map(|&(x, y)| Point(x, y))));
        assert_eq!(cells(&once), compact(&cells(&board), &removed));
        assert_eq!(once.compacted(&[]), once);
    });
}

#[test]
fn a_cascade_ends_scores_by_the_rules_and_leaves_no_match() {
    let values = (any_of(), dice_board(), any::<u32>(), script("< > cw ccw", 6));
    check_kinds(300, values, &["0", "1", "2", "3"], |(difficulty, board, seed, moves)| {
        let mut run = dealt(difficulty, &board, seed);
        let mut dice = locked(run.play(&moves));
        let landing = run.state().ghost.unwrap().into_iter().zip(in_play(&run));
        dice.extend(landing.map(|(at, (_, die))| ((at.0, at.1), die)));
        run.play("drop");
        let (mut number, mut score) = (0, 0);
        while !groups(&dice).is_empty() {
            number += 1;
            let (expected, [wave]) = (groups(&dice), <[_; 1]>::try_from(waves(&mut run)).unwrap());
            let found = wave.groups.iter().map(|group| (group.face, sorted(&group.cells)));
            assert_eq!((wave.wave, &BTreeSet::from_iter(found)), (number, &expected));
            let compute_points = |(face, group): &(u8, Vec<_>)| {
                u32::from(*face) * group.len() as u32
                    + group.iter().map(|at| u32::from(dice[at].sides)).sum::<u32>()
            };
            let percent = [100, 110, 125, 150, 90][difficulty as usize];
            score += expected.iter().map(compute_points).sum::<u32>() * number * percent / 100;
            dice = compact(&dice, &Vec::from_iter(expected.into_iter().flat_map(|group| group.1)));
            run.play("350");
        }
        assert_eq!((locked(&run), run.state().score, run.bottom()), (dice, score.into(), 21));
        number.to_string()
    });
}

#[test]
fn no_die_is_lost_doubled_or_overwritten() {
    let moves = script("< > @0 @9 v cw ccw half +v -v 300 900", 40);
    check_kinds(300, (dice_board(), any::<u32>(), moves), &["true"], |(board, seed, moves)| {
        let mut run = dealt(Expert, &board, seed);
        let all = |run: &GameRunner| {
            let mut dice = Vec::from_iter(
                locked(run).into_values().chain(in_play(run).iter().map(|die| die.1)),
            );
            dice.sort();
            dice
        };
        let (before, start, mut broke) = (all(&run), locked(&run), false);
        for word in moves.split_whitespace().chain(["50"; 400]) {
            let falling = in_play(&run).len();
            if run.clone().play(word).pieces() > 0 {
                break;
            }
            assert_eq!(all(run.play(word)), before);
            let now = locked(&run);
            assert!(start.iter().all(|(at, die)| now.get(at) == Some(die)));
            broke |= in_play(&run).len() < falling;
        }
        run.play("drop");
        assert_eq!(locked(&run).len() + run.state().lines as usize, before.len());
        broke.to_string()
    });
}

#[test]
fn presses_during_a_cascade_apply_to_the_next_piece() {
    let after = |keys| falling("444", 9, "").play(keys).state();
    assert!(after("drop").can_hold);
    assert_eq!(after("drop half hold drop 350"), after("drop 350 hold half"));
    assert_ne!(after("drop half hold 350"), after("drop hold 350"));
}

#[test]
fn a_hard_drop_just_after_the_last_die_locked_is_ignored() {
    let pieces = |keys| falling("1", 0, "").play(keys).pieces();
    assert_eq!([pieces("1030 drop"), pieces("1100 drop")], [1, 2]);
}
