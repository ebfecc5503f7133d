//! The timed workload. Built alone, it is the wasm module that `tests/bench/moves.js` runs.

use std::hint::black_box;
use std::sync::LazyLock;
use windfall_bot::{MoveRules, Well, perft, placements};
use windfall_core::Named;
use windfall_core::fruit::Piece::{self, *};
use windfall_core::grid::{Point, WIDTH};
use windfall_core::random::{Random, Stream};

/// Too many boards for a branch predictor to memorize.
pub static MESSY_BOARDS: LazyLock<Vec<(Well, Piece)>> = LazyLock::new(|| {
    let random = &mut Random::new(1, Stream::Holes);
    let case = |index| {
        let height = 4 + random.below(13) as i8;
        let well = if index % 2 == 0 {
            generate_played_board(height, random)
        } else {
            generate_scattered_board(height, random)
        };
        (well, *random.pick(Piece::ALL))
    };
    (0..10_000).map(case).collect()
});

/// Semi-random placements on top of a few garbage rows.
fn generate_played_board(height: i8, random: &mut Random) -> Well {
    let mut well = Well::default();
    for _ in 0..random.below(height as u32 / 2) {
        well.insert_garbage_row(random.below(WIDTH as u32) as u8);
    }
    while well.height() < height {
        let moves = placements(&well, *random.pick(Piece::ALL), MoveRules::PERFT).to_vec();
        let candidates = [(); 4].map(|()| random.pick(&moves).placed);
        well.lock(candidates.into_iter().min_by_key(|placed| placed.lowest_row()).unwrap());
    }
    well
}

/// Three cells in five filled, with uneven column heights.
fn generate_scattered_board(height: i8, random: &mut Random) -> Well {
    let tops = [(); WIDTH as usize].map(|()| height - random.below(5) as i8);
    let cells = (0..WIDTH).flat_map(|x| (0..tops[x as usize]).map(move |y| Point(x, y)));
    cells.filter(|_| random.below(5) < 3).collect()
}

/// The leaves of the first `depth` pieces of IOLJSZT.
#[unsafe(no_mangle)]
pub extern "C" fn perft_leaves(depth: usize) -> u64 {
    perft(&Well::default(), &[I, O, L, J, S, Z, T][..depth], MoveRules::PERFT)
}

/// The placements on every messy board, `passes` times over.
#[unsafe(no_mangle)]
pub extern "C" fn messy_placements(passes: usize) -> u64 {
    let count = |(well, piece): &(Well, Piece)| placements(well, *piece, MoveRules::PERFT).len();
    (0..passes).map(|_| black_box(&*MESSY_BOARDS).iter().map(count).sum::<usize>() as u64).sum()
}
