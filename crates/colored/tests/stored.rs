//! Serialized forms. Each sample was written by the release that introduced its format version.

use cardfold_colored::{Hand, Odds, Score};
use serde_json::{Value, from_value, json};

const SAMPLES: [&str; 2] =
    [include_str!("stored/values-1.json"), include_str!("stored/values-2.json")];

fn parse_samples() -> [Value; 2] {
    SAMPLES.map(|text| serde_json::from_str(text).unwrap())
}

fn parse_sample_hands() -> [Hand; 3] {
    ["R5 Y5 G7 B5 Y7", "Y4 Y3 Y2 Y5 Y6", "R9 B1 Y2 G3 R4"].map(|text| text.parse().unwrap())
}

#[test]
fn released_hands_round_trip() {
    let hands = parse_sample_hands();
    for sample in parse_samples() {
        assert_eq!(json!(hands), sample["hands"]);
        assert_eq!(from_value::<[Hand; 3]>(sample["hands"].clone()).unwrap(), hands);
    }
}

#[test]
fn scores_rules_and_odds_serialize_as_released() {
    let scores = parse_sample_hands().map(Hand::score);
    let odds = Odds::of("B5 Y5 G7 B7".parse().unwrap()).unwrap();
    for sample in parse_samples() {
        assert_eq!(json!(scores), sample["scores"]);
        assert_eq!(json!(scores.map(Score::rule)), sample["rules"]);
        assert_eq!(json!(odds), sample["odds"]);
    }
}
