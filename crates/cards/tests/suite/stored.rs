//! Samples of the serialized forms and isomorphism indices, as each release wrote them.
//!
//! The files in `tests/stored` are the output of the released code. Never regenerate them.

use std::fmt::Debug;

use cardfold_cards::symmetry::{Canonical, Indexer, SHORT_DECK};
use cardfold_cards::{CardOf, CardSet, Color, Colored, Deck, Number, Rank, SetOf, Standard, Suit};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

/// Asserts that `sample` deserializes to `expected`, and that `expected` serializes to `sample`.
#[track_caller]
fn assert_sample_matches<T>(sample: &Value, expected: &[T])
where
    T: Serialize + DeserializeOwned + PartialEq + Debug,
{
    assert_eq!(serde_json::from_value::<Vec<T>>(sample.clone()).unwrap(), expected);
    assert_eq!(&serde_json::to_value(expected).unwrap(), sample);
}

fn make_cards<D: Deck>(ordinals: impl IntoIterator<Item = usize>) -> Vec<CardOf<D>> {
    ordinals.into_iter().map(|ordinal| CardOf::from_ordinal(ordinal).unwrap()).collect()
}

/// Returns the empty set, the set of `ordinals` and the full deck.
fn make_sets<D: Deck>(ordinals: [usize; 4]) -> [SetOf<D>; 3] {
    [SetOf::EMPTY, make_cards(ordinals).into_iter().collect(), SetOf::FULL]
}

#[test]
fn serialized_forms_of_every_release_deserialize_to_expected_values() {
    for json in [include_str!("../stored/format1.json"), include_str!("../stored/format2.json")] {
        let samples: Value = serde_json::from_str(json).unwrap();
        assert_sample_matches(&samples["cards_by_ordinal"], &make_cards::<Standard>(0..52));
        assert_sample_matches(&samples["colored_cards_by_ordinal"], &make_cards::<Colored>(0..36));
        assert_sample_matches(&samples["ranks"], &Rank::ALL);
        assert_sample_matches(&samples["suits"], &Suit::ALL);
        assert_sample_matches(&samples["numbers"], &Number::ALL);
        assert_sample_matches(&samples["colors"], &Color::ALL);
        assert_sample_matches(&samples["card_sets"], &make_sets::<Standard>([0, 33, 34, 51]));
        assert_sample_matches(&samples["colored_sets"], &make_sets::<Colored>([0, 17, 18, 35]));
    }
}

fn parse_rounds<const ROUNDS: usize>(text: &str) -> [CardSet; ROUNDS] {
    let rounds: Vec<CardSet> = text.split(' ').map(|round| round.parse().unwrap()).collect();
    rounds.try_into().unwrap()
}

/// Checks one row of `format2_isomorphism.tsv`, whose hand has `ROUNDS` rounds.
fn check_isomorphism_sample<const ROUNDS: usize>(cells: [&str; 5]) {
    let [deck_name, hand, index, canonical_hand, weight] = cells;
    let deck = if deck_name == "short" { SHORT_DECK } else { CardSet::FULL };
    let hand = parse_rounds::<ROUNDS>(hand);
    let canonical_hand = parse_rounds::<ROUNDS>(canonical_hand);
    let index: u64 = index.parse().unwrap();

    let indexer = Indexer::new(deck, hand.map(CardSet::len)).unwrap();
    assert_eq!(indexer.index(hand), Ok(index), "{cells:?}");
    assert_eq!(indexer.unindex(index), Ok(canonical_hand), "{cells:?}");
    let canonical = Canonical::of(hand).unwrap();
    assert_eq!(canonical.rounds, canonical_hand, "{cells:?}");
    assert_eq!(canonical.weight.to_string(), weight, "{cells:?}");
}

#[test]
fn released_isomorphism_indices_are_unchanged() {
    let rows: Vec<_> = include_str!("../stored/format2_isomorphism.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 104);
    for row in rows {
        let cells: [&str; 5] = row.split('\t').collect::<Vec<_>>().try_into().unwrap();
        match cells[1].split(' ').count() {
            1 => check_isomorphism_sample::<1>(cells),
            2 => check_isomorphism_sample::<2>(cells),
            3 => check_isomorphism_sample::<3>(cells),
            4 => check_isomorphism_sample::<4>(cells),
            _ => check_isomorphism_sample::<5>(cells),
        }
    }
}
