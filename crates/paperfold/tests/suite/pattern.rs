use cardfold_paperfold::{Crease, Error, Folds, Pattern};
use cardfold_tests::support::{assert_round_trip, make_proptest_config};
use proptest::prelude::*;

use crate::support::make_folds;

#[test]
fn fold_count_above_64_is_rejected() {
    assert_eq!(Folds::new(65), Err(Error::TooManyFolds(65)));
}

#[test]
fn invalid_pattern_text_is_rejected() {
    let direction_error = Error::InvalidDirection { character: '2', position: 3 };
    assert_eq!("012".parse::<Pattern>(), Err(direction_error));
    assert_eq!("".parse::<Pattern>(), Err(Error::PatternLength(0)));
    assert_eq!("0".repeat(65).parse::<Pattern>(), Err(Error::PatternLength(65)));
}

#[test]
fn crease_zero_is_none() {
    assert_eq!(Pattern::REGULAR.crease(0), None);
}

#[test]
fn values_are_displayed_as_digits() {
    let text = format!("{} {} {}", Pattern::ALTERNATE, Crease::Mountain, make_folds(9));
    assert_eq!(text, "01 1 9");
}

proptest! {
    #![proptest_config(make_proptest_config(100))]

    #[test]
    fn pattern_round_trips_through_serde(pattern_text in "[01]{1,64}") {
        assert_round_trip(&pattern_text.parse::<Pattern>()?);
    }
}
