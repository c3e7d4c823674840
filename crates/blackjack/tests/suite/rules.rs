//! The text and serialized forms of the rules.

use cardfold_blackjack::{Doubling, EarlySurrender, MaxHands, Payout, Rules};
use cardfold_tests::support::*;
use proptest::prelude::*;

use crate::fixtures::*;

#[test]
fn deserialization_defaults_missing_fields_and_rejects_invalid_ones() {
    assert_eq!(serde_json::from_str::<Rules>(r#"{"max_hands":2}"#).unwrap(), limit_hands(2));
    for json in [r#"{"max_hands":5}"#, r#"{"h17":true}"#] {
        assert!(serde_json::from_str::<Rules>(json).is_err(), "{json}");
    }
}

#[test]
fn display_describes_every_rule() {
    let prefix = "dealer stands on soft 17, peek, blackjack pays 3:2";
    let cases = [
        (
            Rules { resplit_aces: true, hit_split_aces: true, surrender: true, ..limit_hands(3) },
            format!("{prefix}, late surrender, double any (also after a split), split to 3 hands, aces resplit and may draw"),
        ),
        (
            limit_hands(2),
            format!("{prefix}, no surrender, double any (also after a split), split to 2 hands, aces split once and get one card"),
        ),
        (
            Rules { hit_soft_17: true, peek: false, double: Doubling::TenToEleven, ..limit_hands(1) },
            "dealer hits soft 17, no peek, blackjack pays 3:2, no surrender, double 10-11, no splits".into(),
        ),
    ];
    for (rules, expected) in cases {
        assert_eq!(rules.to_string(), expected);
    }
}

#[test]
fn display_states_the_surrender_rule_against_an_ace() {
    let rules = Rules { early_surrender: EarlySurrender::NotAce, ..Rules::default() };
    assert!(rules.to_string().contains("none against an ace"));
    assert!(Rules { surrender: true, ..rules }.to_string().contains("late against an ace"));
}

#[test]
fn payout_parses_as_a_ratio_or_a_decimal() {
    for (text, expected) in
        [("6 / 5", "6:5"), ("1:1", "1:1"), ("1.5", "3:2"), ("1.2", "6:5"), ("2", "2:1")]
    {
        assert_eq!(text.parse::<Payout>().unwrap().to_string(), expected);
    }
    assert_eq!(Payout::new(6, 5).map(Payout::ratio), Ok(1.2));
    for text in ["2:3", "1:0", "0.5", "nan", "1e9"] {
        assert!(text.parse::<Payout>().is_err(), "{text}");
    }
}

#[test]
fn max_hands_is_limited_to_one_through_four() {
    assert_eq!("3".parse().map(MaxHands::get), Ok(3));
    assert!(["0", "5", "x"].iter().all(|text| text.parse::<MaxHands>().is_err()));
}

proptest! {
    #![proptest_config(make_proptest_config(64))]

    #[test]
    fn any_rules_round_trip(rules in generate_rules()) {
        assert_round_trip(&rules);
    }
}
