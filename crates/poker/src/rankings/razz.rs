//! The ace-to-five lowball ranking.

use super::high::High;
use super::ranking::{Evaluator, Ranking};
use super::rules::{AceRule, Patterns, Rules};
use crate::tables::value_table::{ValueTable, include_value_table};

/// Ace-to-five lowball: the ace is low, and straights and flushes are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Razz;

impl Ranking for Razz {
    const VALUES: u16 = 6175;
}

impl Evaluator for Razz {
    const RULES: &'static Rules = &Rules {
        name: "razz",
        ace: AceRule::Low,
        patterns: Patterns::RankGroupsOnly,
        is_lowball: true,
        ..*High::RULES
    };
    const TABLE: ValueTable = include_value_table!("razz.bin");
}
