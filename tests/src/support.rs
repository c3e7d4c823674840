//! Helpers that the tests of every crate use.
#![allow(clippy::missing_panics_doc, reason = "a panic in a helper fails the calling test")]

use std::fmt::Debug;

use cardfold_cards::{Card, CardOf, CardSet, Deck, SetOf};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::{Serialize, de::DeserializeOwned};

use crate::poker as oracle;

/// The maximum difference that [`assert_close`] attributes to floating-point rounding.
const ROUNDING_TOLERANCE: f64 = 1e-11;

/// Returns a proptest configuration that generates the same `case_count` cases on every run.
pub fn make_proptest_config(case_count: u32) -> ProptestConfig {
    ProptestConfig {
        cases: case_count,
        rng_seed: RngSeed::Fixed(2621),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    }
}

/// Parses `text` as a set of cards, and panics if it is invalid.
#[track_caller]
pub fn parse_card_set(text: &str) -> CardSet {
    text.parse().unwrap()
}

/// Returns a proptest strategy that generates random permutations of the cards in `deck`.
pub fn generate_shuffled_deck<D: Deck>(deck: SetOf<D>) -> impl Strategy<Value = Vec<CardOf<D>>> {
    Just(deck.iter().collect::<Vec<_>>()).prop_shuffle()
}

/// Converts `card` to the poker oracle's representation.
pub fn to_oracle_card(card: Card) -> oracle::Card {
    (card.rank().index() as i8 + 2, card.suit().index() as u8)
}

/// Converts `cards` to the poker oracle's representation.
pub fn to_oracle_cards(cards: CardSet) -> Vec<oracle::Card> {
    cards.iter().map(to_oracle_card).collect()
}

/// Asserts that `actual` equals `expected` up to floating-point rounding.
#[track_caller]
pub fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < ROUNDING_TOLERANCE, "expected {expected}, got {actual}");
}

/// Asserts that `value` serializes to `json`, and that `json` deserializes to `value`.
#[track_caller]
pub fn assert_serializes_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(
    value: &T,
    json: &str,
) {
    assert_eq!(serde_json::to_string(value).unwrap(), json);
    assert_eq!(&serde_json::from_str::<T>(json).unwrap(), value);
}

/// Asserts that serializing `value` to JSON and deserializing it returns an equal value.
#[track_caller]
pub fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_serializes_as(value, &serde_json::to_string(value).unwrap());
}

/// Returns the error message of `result`, and panics if `result` is `Ok`.
#[track_caller]
pub fn unwrap_error_message<T: Debug>(result: Result<T, impl ToString>) -> String {
    result.map_err(|error| error.to_string()).unwrap_err()
}
