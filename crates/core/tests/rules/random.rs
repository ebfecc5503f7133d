//! Stored replays depend on every number here.

use crate::runner::*;
use proptest::prelude::*;
use std::collections::HashSet;
use windfall_core::fruit::Queue;
use windfall_core::random::{Random, Stream, hash_seed};

#[test]
fn a_seed_is_hashed_with_crc_64_xz() {
    assert_eq!(hash_seed("123456789"), 0x995d_c9bb_df19_39fa);
}

/// PCG XSH RR 64/32, written out from its definition.
fn pcg(seed: u64, stream: u64) -> impl Iterator<Item = u32> {
    let step =
        move |state: u64| state.wrapping_mul(6364136223846793005).wrapping_add(2 * stream + 1);
    std::iter::successors(Some(step(step(0).wrapping_add(seed))), move |&state| Some(step(state)))
        .map(|state| (((state >> 18 ^ state) >> 27) as u32).rotate_right((state >> 59) as u32))
}

#[test]
fn the_generator_is_pcg32() {
    assert!(pcg(42, 54).take(3).eq([0xa15c_02b7, 0x7b47_f409, 0xba1d_3330]));
    check((any::<u64>(), 1..=u32::MAX), |(seed, bound)| {
        for (stream, number) in [Stream::Pieces, Stream::Faces, Stream::Holes].into_iter().zip(0..)
        {
            let mut random = Random::new(seed, stream);
            let even = |&draw: &u32| u64::from(draw) >= (1 << 32) % u64::from(bound);
            for draw in pcg(seed.rotate_left(21 * number), number.into()).filter(even).take(8) {
                assert_eq!(random.below(bound), draw % bound);
            }
        }
    });
}

#[test]
fn bags_of_seven_follow_the_chosen_pieces_and_never_run_out() {
    check((any::<u64>(), prop::collection::vec(any_of(), 0..9)), |(seed, chosen)| {
        let mut queue = Queue::new(chosen.clone(), seed);
        let previews = queue.previews().to_vec();
        let dealt: Vec<_> = (0..chosen.len() + 7 * 40).map(|_| queue.deal()).collect();
        assert!(dealt.starts_with(&chosen) && dealt[..5] == previews);
        assert!(dealt[chosen.len()..].chunks(7).all(|bag| HashSet::<_>::from_iter(bag).len() == 7));
    });
}

#[test]
fn every_piece_is_as_likely_in_every_position_of_a_bag() {
    let mut counts = [[0; 7]; 7];
    for seed in 0..7000 {
        let mut queue = Queue::new(vec![], hash_seed(&seed.to_string()));
        counts.iter_mut().for_each(|count| count[queue.deal() as usize] += 1);
    }
    assert!(counts.as_flattened().iter().all(|count| (880..1120).contains(count)), "{counts:?}");
}
