//! The ranking of the low half in hi-lo games.

use cardfold_cards::CardSet;

use super::low_masks::{EIGHT_OR_BETTER_VALUES, to_ace_low_mask};
use super::ranking::{Evaluator, Ranking};
use super::razz::Razz;
use super::rules::Rules;
use crate::tables::hand_key::HandKey;
use crate::tables::value_table::ValueTable;

/// The low half of a hi-lo game: the [`Razz`] ranking, with a qualifier of five distinct ranks of
/// eight or lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EightOrBetter;

impl Ranking for EightOrBetter {
    const VALUES: u16 = 56;
}

impl Evaluator for EightOrBetter {
    const RULES: &'static Rules = &Rules { name: "eight-or-better", ..*Razz::RULES };
    const TABLE: ValueTable = Razz::TABLE;
    const HAS_QUALIFIER: bool = true;
    const HAS_OMAHA_TABLE: bool = true;

    #[inline(always)]
    fn evaluate_cards(cards: CardSet) -> u16 {
        EIGHT_OR_BETTER_VALUES[to_ace_low_mask(cards.ranks()) % 256]
    }

    #[inline(always)]
    fn evaluate_with_key(cards: CardSet, _: HandKey, _: usize) -> u16 {
        Self::evaluate_cards(cards)
    }

    fn get_representative(value: u16) -> CardSet {
        // The qualifying lows are the 56 highest razz values.
        Self::TABLE.get_representative(Razz::VALUES - Self::VALUES + value)
    }
}
