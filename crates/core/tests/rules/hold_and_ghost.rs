use crate::runner::*;
use proptest::prelude::*;
use windfall_core::fruit::Piece::{self, *};
use windfall_core::render::Look;
use windfall_core::{Mode, Options, PieceState};

const MOVES: &str = "< > v cw ccw half";

fn start_with_hold(mut options: Options, held: Option<Piece>) -> GameRunner {
    options.position.as_mut().unwrap().hold = held;
    GameRunner::of(options)
}

// Feature: advanced-tetris-features, Property 1: Hold swap consistency
#[test]
fn a_hold_swaps_the_two_pieces_and_leaves_the_queue() {
    check(
        (any_ragged_position(any_of(), 14), any_of(), script(MOVES, 6)),
        |(options, held, moves)| {
            let mut run = start_with_hold(options, Some(held));
            let (before, (piece, _)) = (run.play(&moves).state(), run.piece());
            let after = run.play("hold").state();
            assert_eq!((run.piece().0, after.hold), (held, Some(PieceState::Fruit(piece))));
            assert_eq!((after.next, after.board), (before.next, before.board));
        },
    );
}

// Feature: advanced-tetris-features, Property 2: Hold spawn consistency
#[test]
fn an_empty_slot_takes_the_next_piece() {
    check((any_ragged_position(any_of(), 14), script(MOVES, 6)), |(options, moves)| {
        let mut run = GameRunner::of(options);
        let (before, (piece, _)) = (run.play(&moves).state(), run.piece());
        let after = run.play("hold").state();
        assert_eq!(after.hold, Some(PieceState::Fruit(piece)));
        assert_eq!(PieceState::Fruit(run.piece().0), before.next[0]);
        assert_eq!(after.next[..4], before.next[1..]);
    });
}

// Feature: advanced-tetris-features, Property 3: Hold lock prevention
#[test]
fn a_second_hold_does_nothing_until_the_piece_locks() {
    let values = (any_ragged_position(any_of(), 14), prop::option::of(any_of()), script(MOVES, 8));
    check(values, |(options, held, moves)| {
        let mut run = start_with_hold(options, held);
        let before = run.play("hold").play(&moves).state();
        assert!(!before.can_hold);
        assert_eq!(run.play("hold").state(), before);
        run.play("drop 200 hold");
        assert_eq!(Some(PieceState::Fruit(run.piece().0)), before.hold);
    });
}

// Feature: advanced-tetris-features, Property 4: Hold spawn position invariant
#[test]
fn a_held_piece_comes_back_at_spawn() {
    let values = (any_ragged_position(any_of(), 14), any_of(), script(MOVES, 6));
    check_kinds(200, values, &["I", "O", "T", "S", "Z", "J", "L"], |(options, held, moves)| {
        let mut run = start_with_hold(options, Some(held));
        run.play(&moves).play("hold");
        let cells = match held {
            I => [(3, 19), (4, 19), (5, 19), (6, 19)],
            O => [(4, 19), (4, 20), (5, 19), (5, 20)],
            T => [(3, 19), (4, 19), (4, 20), (5, 19)],
            S => [(3, 19), (4, 19), (4, 20), (5, 20)],
            Z => [(3, 20), (4, 19), (4, 20), (5, 19)],
            J => [(3, 19), (3, 20), (4, 19), (5, 19)],
            L => [(3, 19), (4, 19), (5, 19), (5, 20)],
        };
        assert_eq!((run.cells(), run.piece()), (cells.into(), (held, 0)));
        format!("{held:?}")
    });
}

// Feature: advanced-tetris-features, Unit: Hold with empty slot
#[test]
fn hold_with_an_empty_slot() {
    let mut run = GameRunner::new(Mode::Marathon, "", "TIO");
    let state = run.play("hold").state();
    assert_eq!((run.piece().0, state.hold), (I, Some(PieceState::Fruit(T))));
    assert_eq!(state.next[0], PieceState::Fruit(O));
}

// Feature: advanced-tetris-features, Unit: Hold with existing piece
#[test]
fn hold_with_a_piece_in_the_slot() {
    let mut run = start_with_hold(setup(Mode::Marathon, "", "TIO"), Some(L));
    let state = run.play("cw < hold").state();
    assert_eq!((run.piece(), state.hold), ((L, 0), Some(PieceState::Fruit(T))));
    assert_eq!(state.next[0], PieceState::Fruit(I));
}

// Feature: advanced-tetris-features, Unit: Hold when unavailable (should fail)
#[test]
fn a_rejected_hold_keeps_even_the_fall_timer() {
    let mut run = GameRunner::new(Mode::Marathon, "", "TIO");
    run.play("hold 900 hold 100");
    assert_eq!((run.piece().0, run.cells()[0]), (I, (3, 18)));
}

// Feature: advanced-tetris-features, Unit: Hold causing game over (piece can't spawn)
#[test]
fn a_hold_with_no_room_ends_the_game() {
    let sequence = "......#... ".repeat(21);
    let mut run = GameRunner::new(Mode::Marathon, &sequence, "TI");
    assert!(!run.state().over);
    let state = run.play("hold").state();
    assert_eq!((state.over, state.won, state.active), (true, false, None));
}

#[test]
fn hold_then_rotate_at_one_instant_rotates_the_swapped_piece() {
    assert_eq!(GameRunner::new(Mode::Marathon, "", "TL").play("+hold +cw").piece(), (L, 1));
}

/// Checks the ghost against a row-by-row fall on the written board.
fn ghost_kind(run: &GameRunner) -> String {
    let board = run.state().board;
    let lowered = |rows: i8| run.cells().into_iter().map(move |(x, y)| (x, y - rows));
    let free = |&rows: &i8| lowered(rows).all(|(x, y)| letter(&board, x, y) == b'.');
    let rows = (0..).take_while(free).last().unwrap();
    assert_eq!(run.ghost(), lowered(rows).collect::<Vec<_>>());
    let gap_below = (rows + 1..20).any(|rows| free(&rows));
    if rows == 0 {
        "resting"
    } else if gap_below {
        "above a gap"
    } else {
        "falling"
    }
    .into()
}

// Feature: advanced-tetris-features, Property 5: Ghost piece lowest position
#[test]
fn the_ghost_is_the_lowest_position_the_piece_can_fall_to() {
    let kinds = ["resting", "falling", "above a gap"];
    check_kinds(300, any_ragged_position(any_of(), 18), &kinds, |options| {
        ghost_kind(&GameRunner::of(options))
    });
}

// Feature: advanced-tetris-features, Property 6: Ghost piece update consistency
#[test]
fn the_ghost_follows_every_move() {
    check((any_ragged_position(any_of(), 18), script(MOVES, 12)), |(options, moves)| {
        let mut run = GameRunner::of(options);
        for word in moves.split_whitespace() {
            ghost_kind(run.play(word));
        }
    });
}

// Feature: advanced-tetris-features, Property 7: Ghost piece cleanup
#[test]
fn a_lock_leaves_no_ghost_of_its_piece() {
    let clearing = (1..3usize).prop_map(|n| setup(Mode::Marathon, &"####..#### ".repeat(n), "O"));
    let values = (prop_oneof![any_ragged_position(any_of(), 14), clearing], any::<bool>());
    check_kinds(200, values, &["pause", "next piece"], |(options, hard)| {
        let mut run = GameRunner::of(options);
        let ghost = run.ghost();
        run.play(if hard { "drop" } else { "+v" });
        while run.pieces() == 0 {
            run.play("10");
        }
        let lock = run.lock();
        assert_eq!(sorted(&lock.cells), ghost);
        if lock.lines == 0 {
            // The next piece is in play at once, so the only ghost is its own.
            ghost_kind(&run);
            assert!(run.ghost().iter().all(|at| !ghost.contains(at)));
            return "next piece".into();
        }
        assert_eq!(run.state().ghost, None);
        assert!(
            run.0.engine().render_state().cells.iter().all(|cell| cell & Look::Ghost as u32 == 0)
        );
        "pause".into()
    });
}

// Feature: advanced-tetris-features, Unit: Ghost at bottom of empty board
#[test]
fn ghost_on_an_empty_board() {
    assert_eq!(GameRunner::new(Mode::Marathon, "", "T").ghost(), [(3, 0), (4, 0), (4, 1), (5, 0)]);
}

// Feature: advanced-tetris-features, Unit: Ghost with obstacles
#[test]
fn ghost_on_an_obstacle() {
    let run = GameRunner::new(Mode::Marathon, ".....#.... .......... ..........", "O");
    assert_eq!(run.ghost(), [(4, 3), (4, 4), (5, 3), (5, 4)]);
}

// Feature: advanced-tetris-features, Unit: Ghost when piece is already at lowest position
#[test]
fn ghost_of_a_resting_piece() {
    let run = GameRunner::of(with_active(Options::default(), I, 0, 0, 0));
    assert_eq!(run.ghost(), [(0, 0), (1, 0), (2, 0), (3, 0)]);
    assert_eq!(run.ghost(), run.cells());
}

// Feature: advanced-tetris-features, Unit: Ghost update after rotation
#[test]
fn ghost_after_a_rotation() {
    let ghost = GameRunner::new(Mode::Marathon, "", "I").play("cw").ghost();
    assert_eq!(ghost, [(5, 0), (5, 1), (5, 2), (5, 3)]);
}
