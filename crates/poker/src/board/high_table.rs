//! The table lookups of a prepared board.

use cardfold_cards::RankSet;

use crate::game::Game;
use crate::rankings::Ranking;
use crate::rankings::category::Category;
use crate::rankings::rules::Patterns;
use crate::tables::perfect_hash::TOTAL_SLOT_COUNT;
use crate::tables::rank_key::RankKey;
use crate::tables::value_table::{CATEGORY_COUNT, ValueTable};

/// The table of a ranking in which a hand's value is the maximum of its rank value and its flush
/// value. Its fixed length lets the compiler omit bounds checks.
#[derive(Clone, Copy, Debug)]
pub struct HighTable(&'static [u8; 2 * (TOTAL_SLOT_COUNT + CATEGORY_COUNT)]);

impl HighTable {
    pub(super) const fn from_ranking<R: Ranking>() -> Self {
        Self(R::TABLE.0.first_chunk().expect("a table has a value for each slot"))
    }

    /// Returns the table of the high ranking of `game`, or `None` for a lowball game.
    #[inline]
    pub fn from_game(game: Game) -> Option<Self> {
        let scale = &game.description().high;
        let is_high_ranking = scale.rules.patterns == Patterns::All && !scale.rules.is_lowball;
        scale.table.0.first_chunk().filter(|_| is_high_ranking).map(Self)
    }

    #[inline(always)]
    pub(super) fn as_value_table(self) -> ValueTable {
        ValueTable(self.0)
    }

    #[inline(always)]
    pub(super) fn get_category_start(self, category: Category) -> u16 {
        self.as_value_table().get_category_starts()[category.index()]
    }

    /// Returns the value of the seven cards whose keys sum to `key`, ignoring flushes.
    #[inline(always)]
    pub fn look_up_seven_ranks(self, key: RankKey) -> u16 {
        self.as_value_table().look_up_ranks(key, 7)
    }

    /// Returns the value of at most seven `ranks` of one suit, or 0 if there are fewer than five.
    #[inline(always)]
    pub fn look_up_flush_or_zero(self, ranks: RankSet) -> u16 {
        let card_count = RankKey::from_suited_ranks(ranks).get_card_count();
        if card_count >= 5 { self.as_value_table().look_up_flush(ranks) } else { 0 }
    }
}
