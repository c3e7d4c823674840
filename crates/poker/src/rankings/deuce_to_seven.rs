//! The deuce-to-seven lowball ranking.

use core::ops::RangeInclusive;

use super::high::High;
use super::ranking::{Evaluator, Ranking};
use super::rules::{AceRule, Rules};
use crate::tables::value_table::{ValueTable, include_value_table};

/// Lowball with exactly five cards: the ace is always high, and straights and flushes count
/// against the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DeuceToSeven;

impl Ranking for DeuceToSeven {
    const VALUES: u16 = 7462;
    const SIZES: RangeInclusive<usize> = 5..=5;
}

impl Evaluator for DeuceToSeven {
    const RULES: &'static Rules =
        &Rules { name: "deuce-to-seven", ace: AceRule::High, is_lowball: true, ..*High::RULES };
    const TABLE: ValueTable = include_value_table!("deuce-to-seven.bin");
}
