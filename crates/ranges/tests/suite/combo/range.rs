use cardfold_ranges::{HandClass, Range};
use cardfold_tests::support::*;

use crate::support::*;

#[test]
fn class_weight_is_the_mean_over_its_combos() {
    let range = parse_holdem("AA,AhKh,AsKs:0.5");
    let [aces, ace_king, ace_queen, ..] = HandClass::grid()[0];
    let weights = [aces, ace_king, ace_queen].map(|class| range.class_weight(class));
    assert_eq!(weights, [1.0, 0.375, 0.0]);
    assert_eq!(range.total_weight(), 7.5);
    assert_eq!(format!("{range:?}"), "Range(AA,AhKh,AsKs:0.5)");
}

#[test]
fn dense_weights_are_in_combo_index_order() {
    let weights = parse_holdem("2h2d,AsAh:0.5").weights();
    assert_eq!((weights[2], weights[1325], weights.iter().sum::<f64>()), (1.0, 0.5, 1.5));
}

#[test]
fn constructors_validate_cards_and_weights() {
    assert!(unwrap_error_message(Range::from_weights(&[2.0; 1326])).contains("is not a weight"));
    assert!(
        unwrap_error_message(Range::from_combos([(parse_card_set("Ah"), 1.0)]))
            .contains("is not a hand")
    );
    assert!(
        unwrap_error_message(Range::from_combos([(parse_card_set("AhKh"), 2.0)]))
            .contains("is not a weight")
    );
    assert_eq!(
        Range::from_combos([(parse_card_set("AhAd"), 0.0), (parse_card_set("KhKd"), 1.0)])
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn weight_statistics_exclude_blocked_combos() {
    assert!(parse_holdem("AA:0.5,KK:0.5").is_uniform());
    let range = parse_holdem("AA,KK:0.5");
    assert!(!range.is_uniform());
    assert_eq!(range.compute_stats(parse_card_set("As")).total_weight, 6.0);
}
