//! Checks colored-card scores against the oracle and against poker hand values.

use std::collections::BTreeMap;

use cardfold_cards::{Card, CardSet, ColoredCard, ColoredSet, Rank, Suit};
use cardfold_colored::{Hand, Odds, Rule, Score};
use cardfold_poker::{Category, Value};
use cardfold_tests::support::*;
use proptest::prelude::*;

fn compute_oracle_score(cards: ColoredSet) -> u16 {
    let cards: Vec<_> =
        cards.iter().map(|card| (card.color().index() as u8, card.number().get())).collect();
    cardfold_tests::colored::compute_score(cards.try_into().unwrap())
}

/// Returns the poker value of `cards`, with numbers mapped to ranks and colors mapped to suits.
fn evaluate_as_poker_hand(cards: ColoredSet) -> Value {
    let to_poker_card = |card: ColoredCard| {
        Card::new(Rank::ALL[card.number().index()], Suit::ALL[card.color().index()])
    };
    cardfold_poker::Hand::new(cards.iter().map(to_poker_card).collect::<CardSet>()).unwrap().value()
}

fn score_hand(text: &str) -> Score {
    text.parse::<Hand>().unwrap().score()
}

#[test]
fn all_scores_match_oracle_and_poker_order() {
    let mut scores_by_poker_value = BTreeMap::new();
    let (mut hand_count, mut score_sum) = (0, 0);
    for cards in ColoredSet::FULL.subsets(5) {
        let score = Hand::new(cards).unwrap().score();
        assert_eq!(score.get(), compute_oracle_score(cards), "{cards}");
        let poker_value = evaluate_as_poker_hand(cards);
        assert_eq!(poker_value.category(), Category::ALL[9 - usize::from(score.rule().number())]);
        assert_eq!(*scores_by_poker_value.entry(poker_value).or_insert(score), score);
        hand_count += 1;
        score_sum += u64::from(score.get());
    }
    assert!(scores_by_poker_value.values().is_sorted(), "a higher poker value has a lower score");
    assert_eq!(score_sum, 77_445_360);
    println!(
        "proved: colored: the scores of all {hand_count} hands match the oracle and poker order"
    );
}

#[test]
fn odds_for_empty_hand_have_known_rule_counts() {
    let odds = Odds::of(ColoredSet::EMPTY).unwrap();
    assert_eq!(
        odds.rules.map(|rule| rule.hands),
        [20, 288, 1728, 484, 5100, 16_128, 36_288, 193_536, 123_420]
    );
}

#[test]
fn paired_hand_spanning_five_numbers_is_not_a_straight() {
    assert_eq!(score_hand("R1 R2 R3 R5 B1").get(), 201);
}

#[test]
fn straight_does_not_wrap_from_nine_to_one() {
    assert_eq!(score_hand("R9 B1 Y2 G3 R4").get(), 109);
}

#[test]
fn invalid_card_counts_are_rejected() {
    assert_eq!(unwrap_error_message("R1 R2".parse::<Hand>()), "a hand needs 5 cards, not 2");
    assert!(Odds::of("R1 R2 R3 R4 R5 R6".parse().unwrap()).is_err());
    assert!(serde_json::from_str::<Hand>(r#"["R1"]"#).is_err());
}

#[test]
fn hand_is_formatted_and_serialized_in_descending_order() {
    let hand: Hand = "Y4 Y3 Y2 Y5 Y6".parse().unwrap();
    assert_eq!(hand.cards().len(), 5);
    assert_eq!(hand.to_string(), "Y6 Y5 Y4 Y3 Y2");
    assert_serializes_as(&hand, r#"["Y6","Y5","Y4","Y3","Y2"]"#);
}

#[test]
fn score_reports_its_rule_and_arithmetic() {
    let straight_flush = score_hand("Y4 Y3 Y2 Y5 Y6");
    assert_eq!(straight_flush.rule(), Rule::StraightFlush);
    assert_eq!(straight_flush.arithmetic().to_string(), "rule 1: 900 + 6 = 906");

    let full_house = score_hand("R5 Y5 G7 B5 Y7");
    assert_eq!(full_house.to_string(), "757");
    assert_eq!(full_house.rule().description(), "three of a number and two of another");
    assert_eq!(full_house.arithmetic().to_string(), "rule 3: 700 + 10 x 5 + 7 = 757");
    assert_eq!(serde_json::to_string(&(full_house, full_house.rule())).unwrap(), "[757,3]");
}

proptest! {
    #![proptest_config(make_proptest_config(40))]

    #[test]
    fn odds_match_oracle_over_all_completions(
        deck in generate_shuffled_deck(ColoredSet::FULL),
        known_card_count in 2..=5_usize,
    ) {
        let known_cards = ColoredSet::of(&deck[..known_card_count]);
        let mut expected_counts = BTreeMap::new();
        for completion in (!known_cards).subsets(5 - known_card_count) {
            let score = compute_oracle_score(known_cards | completion);
            *expected_counts.entry(score).or_insert(0) += 1;
        }
        let odds = Odds::of(known_cards)?;
        let actual_counts = odds.scores.iter().rev().map(|row| (row.score.get(), row.hands));
        prop_assert!(actual_counts.eq(expected_counts));
        let mean_terms = odds.scores.iter().map(|row| f64::from(row.score.get()) * row.probability);
        assert_close(mean_terms.sum(), odds.mean);
        assert_close(odds.rules.iter().map(|rule| rule.probability).sum(), 1.0);
    }
}
