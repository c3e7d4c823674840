//! The baseline for suit isomorphism, which takes the maximum over all 24 suit permutations.

use std::hint::black_box;

use cardfold_bench::checksum::hash_rank_masks;
use cardfold_bench::inputs::generate_hands;
use cardfold_bench::timing::{Measurement, measure_min_time};
use cardfold_bench::workload::RoundLayout;

use crate::oracles::symmetry::{canonicalize, split_into_rounds};

/// Times computing the canonical form of random hands that are split into rounds by `layout`.
pub fn measure_canonicalization(layout: RoundLayout) -> Measurement {
    match layout {
        RoundLayout::Flop => measure_layout::<5, _>([2, 3]),
        RoundLayout::River => measure_layout::<7, _>([2, 5]),
        RoundLayout::EveryStreet => measure_layout::<7, _>([2, 3, 1, 1]),
    }
}

fn measure_layout<const CARD_COUNT: usize, const ROUND_COUNT: usize>(
    round_sizes: [usize; ROUND_COUNT],
) -> Measurement {
    let hands = generate_hands::<CARD_COUNT, _>(0, |card| card);
    let mut canonical_hands = vec![[[0; ROUND_COUNT]; 4]; hands.len()];
    let (seconds, ()) = measure_min_time(|| {
        for (canonical_hand, cards) in canonical_hands.iter_mut().zip(black_box(&hands)) {
            *canonical_hand = canonicalize(split_into_rounds(cards, round_sizes));
        }
        black_box(&mut canonical_hands);
    });
    Measurement { seconds, result: vec![hash_rank_masks(canonical_hands.into_iter())] }
}
