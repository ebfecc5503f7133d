use crate::fruit::{Board, Tile, create_garbage_row};
use crate::grid::{HEIGHT, WIDTH};
use crate::random::{Random, Stream};
use crate::{GarbageRule, Ruleset};

/// A [`crate::Position::board`] of `row_count` garbage rows, of the kind that `ruleset` sends.
pub fn handicap_board(ruleset: &Ruleset, row_count: u8, seed: u64) -> Vec<String> {
    let is_solid = ruleset.garbage == GarbageRule::Solid;
    let tile = if is_solid { Tile::SolidGarbage } else { Tile::Garbage };
    // The complement keeps these holes independent of those of the garbage received in play.
    let mut hole_random = Random::new(!seed, Stream::Holes);
    let mut board = Board::default();
    for _ in 0..row_count.min(HEIGHT as u8) {
        board.insert_bottom_row(create_garbage_row(tile, hole_random.below(WIDTH as u32) as u8));
    }
    let mut rows = board.to_lines();
    rows.split_off(rows.len() - board.height() as usize)
}
