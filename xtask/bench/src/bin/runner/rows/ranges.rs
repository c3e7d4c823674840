//! The Hold'em ranges that row names abbreviate as A, B, C and D.

pub const RANGE_A: &str = "QQ+,AKs,AKo";
pub const RANGE_B: &str = "22+,A2s+,KTs+,QTs+,JTs,ATo+,KJo+";
pub const RANGE_C: &str = "88+,AJs+,KQs";
pub const RANGE_D: &str = "22+,A2s+";
pub const RANDOM_RANGE: &str = "random";

/// Copies `ranges` into owned strings.
pub fn to_strings(ranges: &[&str]) -> Vec<String> {
    ranges.iter().map(|&range| range.into()).collect()
}
