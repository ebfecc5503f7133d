use super::{Move, ROTATIONS, list_shifts};
use windfall_core::dice::{Cluster, Dice, DiceBoard, Die, Difficulty, Wave};
use windfall_core::grid::Point;

pub fn list_moves(game: &Dice) -> Vec<(Move, i32)> {
    let (board, mut moves) = (game.board(), Vec::new());
    for rotation in ROTATIONS {
        let rotate =
            |dice: &Cluster| rotation.map_or(Some(*dice), |rotation| dice.rotated(rotation, board));
        let Some(dice) = game.active().and_then(rotate) else { continue };
        for dx in list_shifts(|dx| dice.moved(dx, 0).fits(board)) {
            moves.push(((rotation, dx), evaluate(board, &dice.moved(dx, 0).landing(board))));
        }
    }
    moves
}

/// Looks one piece ahead: prefers clears, then pairs, and low columns.
fn evaluate(board: &DiceBoard, landed: &Cluster) -> i32 {
    let mut board = board.clone();
    for &(at, die) in landed.dice() {
        board.put(at, die);
    }
    while let Some(wave) = Wave::find(&board, 1, Difficulty::Easy) {
        board = board.compacted(&wave.cells());
    }
    let evaluate_die = |(at, die): (Point, Die)| {
        let pairs =
            |dx, dy| board.get(at.moved(dx, dy)).is_some_and(|other| other.face == die.face);
        let paired = i32::from(pairs(1, 0)) + i32::from(pairs(0, 1));
        12 * paired - 20 - i32::from(at.1) * 2 - if at.1 >= 20 { 1000 } else { 0 }
    };
    board.cells().into_iter().map(evaluate_die).sum()
}
