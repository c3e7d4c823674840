//! The standard high ranking.

use cardfold_cards::CardSet;

use super::category::Category;
use super::ranking::{Evaluator, Ranking};
use super::rules::{AceRule, Patterns, Rules};
use crate::tables::value_table::{ValueTable, include_value_table};

/// The standard ranking of Hold'em, Omaha, stud and five-card draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct High;

impl High {
    /// The lowest value of each category, in the order of [`Category::ALL`].
    pub(crate) const CATEGORY_STARTS: [u16; 9] = Self::TABLE.get_category_starts();
}

impl Ranking for High {
    const VALUES: u16 = 7462;
}

impl Evaluator for High {
    const RULES: &'static Rules = &Rules {
        name: "high",
        deck: CardSet::FULL,
        ace: AceRule::HighOrLow,
        patterns: Patterns::All,
        category_order: Category::ALL,
        is_lowball: false,
    };
    const TABLE: ValueTable = include_value_table!("high.bin");
    const HAS_OMAHA_TABLE: bool = true;
    const HAS_SIMD_KERNEL: bool = true;
}
