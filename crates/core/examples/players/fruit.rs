use super::{Move, ROTATIONS, list_shifts};
use windfall_core::fruit::{Board, Fruit, Placed, RotationSystem, SpinRule};

const FULL: u32 = 0x3ff;
/// Below this height the right-hand column is kept open for four-line clears.
const SAFE_HEIGHT: i8 = 10;

pub fn list_moves(game: &Fruit) -> Vec<(Move, i32)> {
    let (board, mut moves) = (game.board(), Vec::new());
    for rotation in ROTATIONS {
        let rotate = |placed| {
            rotation.map_or(Some(placed), |rotation| {
                Some(board.rotate(placed, rotation, RotationSystem::Srs, SpinRule::TSpin)?.placed)
            })
        };
        let Some(placed) = game.active().and_then(rotate) else { continue };
        for dx in list_shifts(|dx| board.fits(placed.moved(dx, 0))) {
            moves.push(((rotation, dx), evaluate(board, board.landing(placed.moved(dx, 0)))));
        }
    }
    moves
}

/// Prefers a low, smooth stack with no covered holes.
fn evaluate(board: &Board, placed: Placed) -> i32 {
    let mut rows = [0u32; 40];
    for at in board.cells().into_iter().map(|(at, _)| at).chain(placed.cells()) {
        rows[at.1 as usize] |= 1 << at.0;
    }
    let lines = rows.iter().filter(|&&row| row == FULL).count();
    let (mut evaluation, mut above, mut roof) = (-9 * i32::from(placed.lowest_row()), 0, 0);
    for row in rows.into_iter().rev().filter(|&row| row != FULL && row != 0) {
        let walled = row << 1 | 0x801;
        let edges = ((walled ^ walled >> 1) & 0x7ff).count_ones();
        let wells = (!row & walled & walled >> 2 & FULL >> 1).count_ones();
        let (holes, covered) = ((roof & !row).count_ones(), (above & !row).count_ones());
        evaluation -= (6 * edges + 8 * wells + 16 * holes + 40 * covered) as i32;
        (above, roof) = (row, roof | row);
    }
    let blocks_well = placed.cells().iter().any(|at| at.0 == 9);
    let keeps_well_open = board.height() < SAFE_HEIGHT && lines < 4;
    evaluation - if blocks_well && keeps_well_open { 70 } else { 0 }
}
