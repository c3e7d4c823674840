//! The parameters that define a ranking.

use cardfold_cards::{CardSet, Rank, RankSet};

use super::category::Category;

/// The rules of a ranking. [`Shape`](crate::Shape) applies them, and the table generator sorts
/// hands by the result.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    /// The name of the ranking, which is also the file stem of its table.
    pub(crate) name: &'static str,
    pub(crate) deck: CardSet,
    pub(crate) ace: AceRule,
    pub(crate) patterns: Patterns,
    /// The categories from lowest to highest.
    pub(crate) category_order: [Category; 9],
    /// Whether the lowest hand wins.
    pub(crate) is_lowball: bool,
}

/// The position of the ace in the order of ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AceRule {
    High,
    Low,
    /// High, except in the wheel: the straight of an ace and the deck's four lowest ranks.
    HighOrLow,
}

/// The card patterns that affect a hand's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Patterns {
    /// Groups of equal ranks, straights and flushes.
    All,
    /// Groups of equal ranks; straights and flushes are ignored.
    RankGroupsOnly,
    /// Only cards with distinct ranks and suits play, and more cards beat fewer.
    Badugi,
}

impl Rules {
    /// Returns the position of `rank` in this ranking's order: 0 for a low ace, else 1 to 13.
    pub(crate) fn get_rank_order(&self, rank: Rank) -> u32 {
        if rank == Rank::Ace && self.ace == AceRule::Low { 0 } else { rank.index() as u32 + 1 }
    }

    /// Returns the ace and the four lowest ranks of the deck.
    pub(crate) fn get_wheel_ranks(&self) -> RankSet {
        let lowest_index = self.deck.ranks().lowest().unwrap_or(0);
        RankSet::from_bits_truncate(0b1111 << lowest_index) | RankSet::of(&[Rank::Ace])
    }

    /// Returns whether `ranks` contains a straight.
    pub(crate) fn has_straight(&self, ranks: RankSet) -> bool {
        let has_wheel =
            self.ace == AceRule::HighOrLow && self.get_wheel_ranks().difference(ranks).is_empty();
        has_wheel || !ranks.runs_of_five().is_empty()
    }
}
