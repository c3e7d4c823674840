//! The components of an Omaha value, for code that evaluates many hands on one board.
//!
//! A hand's value is the maximum over its pairs of hole cards. A pair's value is that of its ranks
//! with the board's ranks, or that of its flush if both cards are in the board's flush suit.

use cardfold_cards::{Rank, RankSet};

use super::flush::evaluate_suited_ranks;
use super::pair_tables::{LOW_ROWS, get_high_row};
use crate::rankings::low_masks::to_ace_low_mask;
use crate::tables::bytes::read_u16;
use crate::tables::perfect_hash::FIVE_CARD_HASH;
use crate::tables::rank_key::RankKey;
use crate::tables::rank_pair::{RANK_PAIR_COUNT, compute_pair_index};

/// The unordered ranks of two hole cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RankPair(u8);

impl RankPair {
    /// Creates the pair of two ranks, given in either order.
    #[inline(always)]
    pub const fn new(first_rank: Rank, second_rank: Rank) -> Self {
        Self(compute_pair_index(first_rank.index(), second_rank.index()) as u8)
    }

    /// Returns the pair index, clamped so that the compiler can omit bounds checks.
    #[inline(always)]
    fn to_index(self) -> usize {
        usize::from(self.0).min(RANK_PAIR_COUNT - 1)
    }

    /// Returns the eight-or-better value of this pair with `board_ranks`, or 0 without a low.
    #[inline(always)]
    pub fn evaluate_low(self, board_ranks: RankSet) -> u16 {
        LOW_ROWS[to_ace_low_mask(board_ranks) % 256][self.to_index()].into()
    }
}

/// The multiset of ranks of a five-card board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OmahaBoardRanks(u16);

impl OmahaBoardRanks {
    /// The exclusive upper bound of [`index`](Self::index).
    pub const INDEX_COUNT: usize = FIVE_CARD_HASH.slot_count;

    /// Returns the multiset of the five ranks whose keys sum to `key`.
    #[inline(always)]
    pub fn from_key(key: RankKey) -> Self {
        Self(FIVE_CARD_HASH.compute_slot(key) as u16)
    }

    /// Returns an index that is unique to this multiset.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::INDEX_COUNT
    }

    /// Returns the value of `pair` with these board ranks, ignoring flushes.
    #[inline(always)]
    pub fn evaluate_pair(self, pair: RankPair) -> u16 {
        read_u16(get_high_row(self.index()), pair.to_index())
    }
}

/// Returns the best flush from the `hole` and `board` ranks of one suit, or 0 if there is none.
#[inline(always)]
pub fn evaluate_omaha_flush(hole: RankSet, board: RankSet) -> u16 {
    if hole.len() >= 2 && board.len() >= 3 { evaluate_suited_ranks(hole, board) } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flush_needs_two_hole_cards_and_three_board_cards() {
        let evaluate_masks = |hole, board| {
            evaluate_omaha_flush(
                RankSet::from_bits_truncate(hole),
                RankSet::from_bits_truncate(board),
            )
        };
        assert!(evaluate_masks(0b11 << 10, 0b111) > 0);
        assert_eq!(evaluate_masks(1 << 10, 0b1111), 0);
        assert_eq!(evaluate_masks(0b111 << 10, 0b11), 0);
    }
}
