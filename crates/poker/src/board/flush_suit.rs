//! The flushes that are possible on a board.

use cardfold_cards::{CardSet, RankSet, Suit};

use super::high_table::HighTable;

/// The suit that has three or more cards on a board. A board has at most one.
#[derive(Clone, Copy)]
pub(super) struct FlushSuit {
    pub(super) suit: Suit,
    pub(super) board_ranks: RankSet,
    /// The ranks of the suit that a player can hold.
    pub(super) live_ranks: RankSet,
}

impl FlushSuit {
    /// Returns the value of the board's cards of this suit with the hole ranks in `hole_mask`. They
    /// must total at least five.
    #[inline(always)]
    pub(super) fn evaluate_flush(self, table: HighTable, hole_mask: u16) -> i16 {
        let ranks = self.board_ranks | RankSet::from_bits_truncate(hole_mask);
        table.as_value_table().look_up_flush(ranks) as i16
    }

    /// Calls `visit_holding(high_rank, low_rank, value)` for each set of one or two live ranks that
    /// makes a flush. For a single rank, `high_rank == low_rank`.
    #[inline(always)]
    pub(super) fn for_each_holding(
        self,
        table: HighTable,
        mut visit_holding: impl FnMut(usize, usize, i16),
    ) {
        let has_one_card_flushes = self.board_ranks.len() >= 4;
        for high_rank in self.live_ranks.indices() {
            if has_one_card_flushes {
                visit_holding(high_rank, high_rank, self.evaluate_flush(table, 1 << high_rank));
            }
            let lower_ranks = self.live_ranks & RankSet::from_bits_truncate((1 << high_rank) - 1);
            for low_rank in lower_ranks.indices() {
                let value = self.evaluate_flush(table, 1 << high_rank | 1 << low_rank);
                visit_holding(high_rank, low_rank, value);
            }
        }
    }

    /// Calls `visit_combo` with the two card ordinals of each combo of `live_cards` whose cards in
    /// this suit have exactly the ranks `high_rank` and `low_rank`.
    #[inline(always)]
    pub(super) fn for_each_combo(
        self,
        high_rank: usize,
        low_rank: usize,
        live_cards: CardSet,
        mut visit_combo: impl FnMut(usize, usize),
    ) {
        let to_ordinal = |rank: usize| 4 * rank + self.suit.index();
        if high_rank != low_rank {
            return visit_combo(to_ordinal(high_rank), to_ordinal(low_rank));
        }
        for offsuit_card in live_cards - CardSet::of_suit(self.suit) {
            visit_combo(to_ordinal(high_rank), offsuit_card.ordinal());
        }
    }
}
