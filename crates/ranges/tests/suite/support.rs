//! Helpers for parsing ranges in tests.

use cardfold_ranges::poker::Variant;
use cardfold_ranges::{AnyRange, PatternRange, Range};

/// A regex for small Omaha terms that overlap and have several weights.
pub const SMALL_TERM: &str =
    "(AAK|KK7|AK72|A2s7h|AKxQxJ|AsKs\\[Q-9\\]2|KQJT-)(\\$ds|!KsKh)?(@50|:0\\.25)?";

/// A regex for the slots that the brute-force matcher supports.
pub const SLOT: &str = r"([AK72]|[RON]|\*|\*|\[A-J\]|\[2s,7,h\]|\$W)[shxyz]?";

pub fn parse_variant(game_name: &str) -> Variant {
    game_name.parse().unwrap()
}

#[track_caller]
pub fn parse_holdem(text: &str) -> Range {
    text.parse().unwrap()
}

#[track_caller]
pub fn parse_pattern(text: &str, game_name: &str) -> PatternRange {
    PatternRange::parse(text, parse_variant(game_name)).unwrap()
}

#[track_caller]
pub fn parse_omaha(text: &str) -> PatternRange {
    parse_pattern(text, "omaha")
}

/// Asserts that each text has its expected number of hands in `game_name`.
#[track_caller]
pub fn assert_hand_counts(game_name: &str, cases: &[(&str, usize)]) {
    for &(text, expected_count) in cases {
        let range = AnyRange::parse(text, parse_variant(game_name));
        assert_eq!(range.map(|range| range.len()), Ok(expected_count), "{text:?}");
    }
}

/// Asserts that each text is rejected in `game_name`, with its expected fragment in the message.
#[track_caller]
pub fn assert_errors(game_name: &str, cases: &[(&str, &str)]) {
    for &(text, expected_fragment) in cases {
        let result = AnyRange::parse(text, parse_variant(game_name)).map(|range| range.len());
        let message = result.expect_err(text).to_string();
        assert!(message.contains(expected_fragment), "{text:?}: {message}");
    }
}
