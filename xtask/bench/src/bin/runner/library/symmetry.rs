//! cardfold's implementation of the suit isomorphism workloads. Like the peer, it starts from
//! arrays of cards.

use std::array;
use std::hint::black_box;

use anyhow::Result;
use cardfold_bench::checksum::hash_rank_masks;
use cardfold_bench::inputs::generate_hands;
use cardfold_bench::timing::{Measurement, measure_min_time};
use cardfold_bench::workload::{RoundLayout, SymmetryOperation};
use cardfold_poker::cards::symmetry::{Canonical, Indexer, SymmetryError};
use cardfold_poker::cards::{Card, CardSet};

use crate::cards::make_card;

/// Times cardfold's `operation` on random hands that are split into rounds by `layout`.
pub fn measure_workload(operation: SymmetryOperation, layout: RoundLayout) -> Result<Measurement> {
    let to_set = CardSet::of;
    match layout {
        RoundLayout::Flop => {
            measure_layout::<5, _>(operation, |cards| [to_set(&cards[..2]), to_set(&cards[2..])])
        }
        RoundLayout::River => {
            measure_layout::<7, _>(operation, |cards| [to_set(&cards[..2]), to_set(&cards[2..])])
        }
        RoundLayout::EveryStreet => measure_layout::<7, _>(operation, |cards| {
            [to_set(&cards[..2]), to_set(&cards[2..5]), cards[5].into(), cards[6].into()]
        }),
    }
}

fn measure_layout<const CARD_COUNT: usize, const ROUND_COUNT: usize>(
    operation: SymmetryOperation,
    split_rounds: impl Fn(&[Card; CARD_COUNT]) -> [CardSet; ROUND_COUNT],
) -> Result<Measurement> {
    let hands = generate_hands(0, make_card);
    let indexer = Indexer::new(CardSet::FULL, split_rounds(&hands[0]).map(CardSet::len))?;
    let mut canonical_hands = vec![[CardSet::EMPTY; ROUND_COUNT]; hands.len()];
    let seconds = if operation == SymmetryOperation::Canonicalize {
        measure_mapping(&mut canonical_hands, &hands, |cards| {
            Ok(Canonical::of(split_rounds(cards))?.rounds)
        })?
    } else {
        // Both operations always run, because an index is checked through the hand that it decodes
        // to.
        let mut indices = vec![0; hands.len()];
        let index_seconds =
            measure_mapping(&mut indices, &hands, |cards| indexer.index(split_rounds(cards)))?;
        let unindex_seconds =
            measure_mapping(&mut canonical_hands, &indices, |&index| indexer.unindex(index))?;
        if operation == SymmetryOperation::Index { index_seconds } else { unindex_seconds }
    };
    let to_rank_masks = |rounds: [CardSet; ROUND_COUNT]| {
        array::from_fn(|suit| rounds.map(|cards| cards.by_suit()[suit].bits()))
    };
    let checksum = hash_rank_masks(canonical_hands.into_iter().map(to_rank_masks));
    Ok(Measurement { seconds, result: vec![checksum] })
}

/// Returns the time in seconds to apply `map_input` to each of `inputs` and store it in `outputs`.
fn measure_mapping<T, U>(
    outputs: &mut [U],
    inputs: &[T],
    map_input: impl Fn(&T) -> Result<U, SymmetryError>,
) -> Result<f64> {
    let (seconds, status) = measure_min_time(|| -> Result<()> {
        for (output, input) in black_box(&mut *outputs).iter_mut().zip(black_box(inputs)) {
            *output = map_input(input)?;
        }
        Ok(())
    });
    status.map(|()| seconds)
}
