//! The badugi ranking.

use core::ops::RangeInclusive;

use cardfold_cards::{Card, CardSet, Rank, RankSet, Suit};

use super::low_masks::{build_low_table, to_ace_low_mask};
use super::ranking::{Evaluator, Ranking};
use super::razz::Razz;
use super::rules::{Patterns, Rules};
use crate::tables::hand_key::HandKey;
use crate::tables::value_table::ValueTable;

/// Four cards, of which only those with distinct ranks and suits play. The hand with more playing
/// cards wins, then the one with lower ranks. The ace is low.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Badugi;

/// The value of the playing cards, indexed by their ace-low rank mask.
static VALUES_BY_MASK: [u16; 1 << 13] = build_low_table(1, 4);

impl Ranking for Badugi {
    const VALUES: u16 = 1092;
    const SIZES: RangeInclusive<usize> = 4..=4;
}

fn evaluate_ranks(ranks: RankSet) -> u16 {
    VALUES_BY_MASK[to_ace_low_mask(ranks)]
}

/// Returns the two lowest bits of `mask`, with 0 for a missing one.
#[inline(always)]
fn isolate_two_lowest_bits(mask: usize) -> [usize; 2] {
    let lowest_bit = mask.isolate_lowest_one();
    [lowest_bit, (mask ^ lowest_bit).isolate_lowest_one()]
}

impl Evaluator for Badugi {
    const RULES: &'static Rules =
        &Rules { name: "badugi", patterns: Patterns::Badugi, ..*Razz::RULES };
    const TABLE: ValueTable = ValueTable(&[]);

    /// Returns the best value over all selections of one card from each suit. Duplicate ranks merge
    /// in the rank mask, and at most two suits have more than one of the four cards.
    #[inline]
    fn evaluate_cards(cards: CardSet) -> u16 {
        let (mut singleton_ranks, mut first_suit_ranks, mut second_suit_ranks) = (0, 0, 0);
        for suit_ranks in cards.by_suit().map(to_ace_low_mask) {
            // This is branchless, because a branch would be mispredicted in most hands.
            let has_multiple_cards = suit_ranks & suit_ranks.wrapping_sub(1) != 0;
            let select_mask = usize::from(has_multiple_cards).wrapping_neg();
            singleton_ranks |= suit_ranks & !select_mask;
            second_suit_ranks |= first_suit_ranks & select_mask;
            first_suit_ranks = (first_suit_ranks & !select_mask) | (suit_ranks & select_mask);
        }
        // A three-card suit leaves one other card, which can pair only one of its two lowest.
        let first_choices = isolate_two_lowest_bits(first_suit_ranks);
        let second_choices = isolate_two_lowest_bits(second_suit_ranks);
        let selections = [
            first_choices[0] | second_choices[0],
            first_choices[0] | second_choices[1],
            first_choices[1] | second_choices[0],
            first_choices[1] | second_choices[1],
        ];
        selections.iter().fold(0, |best_value, selection| {
            best_value.max(VALUES_BY_MASK[singleton_ranks | selection])
        })
    }

    #[inline]
    fn evaluate_with_key(cards: CardSet, _: HandKey, _: usize) -> u16 {
        Self::evaluate_cards(cards)
    }

    fn select_best_cards(cards: CardSet) -> CardSet {
        let has_distinct_ranks_and_suits = |subset: &CardSet| {
            subset.ranks().len() == subset.len()
                && subset.by_suit().iter().all(|ranks| ranks.len() <= 1)
        };
        let subsets = (1..=4).flat_map(|size| cards.subsets(size));
        let valid_subsets = subsets.filter(has_distinct_ranks_and_suits);
        valid_subsets.max_by_key(|subset| evaluate_ranks(subset.ranks())).unwrap_or(cards)
    }

    fn get_representative(value: u16) -> CardSet {
        let mut rank_sets = (1..=4).flat_map(|size| RankSet::FULL.subsets(size));
        let ranks = rank_sets.find(|&ranks| evaluate_ranks(ranks) == value).unwrap_or_default();
        // Repeated ranks pad the hand to four cards without changing its value.
        let cards = ranks.indices().cycle().zip(Suit::ALL);
        cards.map(|(rank_index, suit)| Card::new(Rank::ALL[rank_index], suit)).collect()
    }
}
