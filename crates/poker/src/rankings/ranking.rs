//! The traits that every ranking implements.

use core::{fmt::Debug, hash::Hash, ops::RangeInclusive};

use cardfold_cards::CardSet;

use super::rules::{Patterns, Rules};
use crate::tables::hand_key::HandKey;
use crate::tables::value_table::ValueTable;

/// A total order of hands. The higher value wins in every ranking, including lowball.
#[expect(private_bounds, reason = "the private supertrait seals the trait")]
pub trait Ranking: Evaluator + Copy + Debug + Ord + Hash + Send + Sync + 'static {
    /// The number of distinct values, which is also the maximum value.
    const VALUES: u16;
    /// The allowed card counts of a hand.
    const SIZES: RangeInclusive<usize> = 5..=7;
}

/// The unchecked evaluation of a ranking. A five-card ranking defines only its rules and its table.
pub(crate) trait Evaluator {
    const RULES: &'static Rules;
    const TABLE: ValueTable;
    /// Whether a hand can fail to qualify, in which case it evaluates to 0.
    const HAS_QUALIFIER: bool = false;
    /// Whether the [`omaha`](crate::omaha) module implements this ranking.
    const HAS_OMAHA_TABLE: bool = false;
    /// Whether [`Batch`](crate::Batch) implements this ranking.
    const HAS_SIMD_KERNEL: bool = false;
    const HAS_FLUSHES: bool = matches!(Self::RULES.patterns, Patterns::All);

    #[inline(always)]
    fn evaluate_cards(cards: CardSet) -> u16 {
        Self::TABLE.look_up_cards(cards, Self::HAS_FLUSHES)
    }

    /// Returns the value of the `card_count` `cards`, given their biased `key`.
    #[inline(always)]
    fn evaluate_with_key(cards: CardSet, key: HandKey, card_count: usize) -> u16 {
        if Self::HAS_FLUSHES {
            key.look_up_value(Self::TABLE, cards, card_count)
        } else {
            Self::TABLE.look_up_ranks(key.to_rank_key(), card_count)
        }
    }

    /// Returns the subset of `cards` that plays.
    fn select_best_cards(cards: CardSet) -> CardSet {
        let value = Self::evaluate_cards(cards);
        let mut best_cards = cards;
        for card in cards {
            let subset = best_cards.without(card);
            if subset.len() >= 5 && Self::evaluate_cards(subset) == value {
                best_cards = subset;
            }
        }
        best_cards
    }

    /// Returns a hand that has `value`.
    fn get_representative(value: u16) -> CardSet {
        Self::TABLE.get_representative(value)
    }
}
