//! Serialized forms. Each sample was written by the release that introduced its format version.

use cardfold_paperfold::{Curve, Folds, Pattern, Point};
use serde_json::{Value, from_value, json};

const SAMPLES: [&str; 2] =
    [include_str!("../stored/values-1.json"), include_str!("../stored/values-2.json")];

fn parse_samples() -> [Value; 2] {
    SAMPLES.map(|text| serde_json::from_str(text).unwrap())
}

#[test]
fn released_patterns_folds_and_points_round_trip() {
    let longest_pattern = format!("{}1", "0".repeat(63));
    let patterns = ["0", "1", "01", "011", "0101", "10010", &longest_pattern]
        .map(|text| text.parse::<Pattern>().unwrap());
    let folds = [0, 12, 64].map(|fold_count| Folds::new(fold_count).unwrap());
    let points = [Point { x: -2, y: 1 }, Point { x: i64::MIN, y: i64::MAX }];
    for sample in parse_samples() {
        let inputs = json!([sample["patterns"], sample["folds"], sample["points"]]);
        assert_eq!(json!((patterns, folds, points)), inputs);
        assert_eq!((patterns, folds, points), from_value(inputs).unwrap());
    }
}

#[test]
fn vertices_and_bounds_serialize_as_released() {
    let curve = Curve::new(Pattern::REGULAR);
    for sample in parse_samples() {
        assert_eq!(json!([0, 3, u64::MAX].map(|index| curve.vertex(index))), sample["vertices"]);
        assert_eq!(json!(curve.bounds(Folds::new(12).unwrap())), sample["bounds"]);
    }
}

#[test]
fn deserialization_rejects_invalid_values() {
    assert!(from_value::<Folds>(json!(65)).is_err());
    assert!(from_value::<Pattern>(json!("012")).is_err());
}
