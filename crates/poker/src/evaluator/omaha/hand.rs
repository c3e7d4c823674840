//! The scalar evaluation of one Omaha hand.

use cardfold_cards::CardSet;

use super::flush::evaluate_flush_in_suit;
use super::pair_tables::{LOW_ROWS, find_max_pair_value, look_up_high_row};
use crate::description::Explanation;
use crate::error::{HandError, require_size};
use crate::evaluator::value::{Value, ValueOf};
use crate::rankings::low_masks::to_ace_low_mask;
use crate::rankings::ranking::Evaluator;
use crate::rankings::{EightOrBetter, High, Ranking};
use crate::tables::bytes::read_u16;
use crate::tables::rank_key::RankKey;

/// Four to six hole cards, and a board of three to five other cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OmahaHand {
    hole: CardSet,
    board: CardSet,
    hole_size: u8,
    /// The index of the suit with at least two hole cards and three board cards, if there is one.
    pub(super) flush_suit: Option<u8>,
}

/// The card count of each suit, in four 16-bit lanes.
#[derive(Clone, Copy)]
struct SuitCounts(u64);

impl SuitCounts {
    const LANE_ONES: u64 = 0x0001_0001_0001_0001;

    #[inline(always)]
    fn from_cards(cards: CardSet) -> Self {
        Self(cardfold_cards::symmetry::count_lane_bits(cards.bits()))
    }

    #[inline(always)]
    fn sum_counts(self) -> usize {
        (self.0.wrapping_mul(Self::LANE_ONES) >> 48) as usize
    }

    /// Returns bit 3 of each lane whose count is at least `min_count`.
    #[inline(always)]
    fn flag_suits(self, min_count: u64) -> u64 {
        (self.0 + (8 - min_count) * Self::LANE_ONES) & (8 * Self::LANE_ONES)
    }
}

impl OmahaHand {
    /// Creates a hand from `hole` and `board`.
    ///
    /// # Errors
    /// Returns an error if either has an invalid card count, or they share a card.
    #[inline(always)]
    pub fn new(hole: CardSet, board: CardSet) -> Result<Self, HandError> {
        let hand = Self::new_unchecked(hole, board);
        require_size("an Omaha hand, apart from its board,", hand.hole_size.into(), 4..=6)?;
        require_size("the board", SuitCounts::from_cards(board).sum_counts(), 3..=5)?;
        hole.disjoint_union(board).map_err(HandError::Repeated)?;
        Ok(hand)
    }

    #[inline(always)]
    pub(super) fn new_unchecked(hole: CardSet, board: CardSet) -> Self {
        let hole_counts = SuitCounts::from_cards(hole);
        let board_counts = SuitCounts::from_cards(board);
        let suit_flag = hole_counts.flag_suits(2) & board_counts.flag_suits(3);
        let flush_suit = (suit_flag != 0).then_some(suit_flag.trailing_zeros() as u8 / 16);
        Self { hole, board, hole_size: hole_counts.sum_counts() as u8, flush_suit }
    }

    /// Returns the hole cards.
    pub const fn hole(self) -> CardSet {
        self.hole
    }

    /// Returns the board.
    pub const fn board(self) -> CardSet {
        self.board
    }

    /// Evaluates the high hand, on the same scale as a Hold'em hand.
    #[inline(always)]
    #[doc(alias = "evaluate")]
    pub fn value(self) -> Value {
        let board_key = RankKey::from_cards(self.board);
        let non_flush_value = if board_key.is_non_flush(5) {
            self.evaluate_ranks_by_row(board_key)
        } else {
            self.evaluate_ranks_by_card_keys()
        };
        let flush_value = self
            .flush_suit
            .map_or(0, |suit| evaluate_flush_in_suit(self.hole, self.board, suit.into()));
        Value::new_unchecked(non_flush_value.max(flush_value))
    }

    /// Evaluates the eight-or-better low, or returns `None` if the hand does not qualify.
    #[inline]
    pub fn low(self) -> Option<ValueOf<EightOrBetter>> {
        ValueOf::new(self.evaluate_low_or_zero()).ok()
    }

    /// Returns the high hand with the five cards that play.
    pub fn explain(self) -> Explanation {
        self.explain_value(self.value())
    }

    /// Returns the low hand with the five cards that play, or `None` if it does not qualify.
    pub fn explain_low(self) -> Option<Explanation> {
        self.low().map(|value| self.explain_value(value))
    }

    fn explain_value<R: Ranking>(self, value: ValueOf<R>) -> Explanation {
        let mut candidates = self.hole.subsets(2).flat_map(|hole_cards| {
            self.board.subsets(3).map(move |board_cards| hole_cards | board_cards)
        });
        let best_cards = candidates.find(|&cards| R::evaluate_cards(cards) == value.get());
        Explanation::new(
            R::RULES,
            value.get(),
            best_cards.expect("five of the cards have the value"),
        )
    }

    #[inline(always)]
    pub(super) fn evaluate_low_or_zero(self) -> u16 {
        let row = &LOW_ROWS[to_ace_low_mask(self.board.ranks()) % 256];
        self.find_max_pair_value(|pair_index| row[pair_index].into())
    }

    #[inline(always)]
    fn find_max_pair_value(self, get_pair_value: impl Fn(usize) -> u16) -> u16 {
        let mut remaining_bits = self.hole.bits();
        let pop_card_index = |_| {
            let card_index = remaining_bits.trailing_zeros() as u8;
            remaining_bits &= remaining_bits.wrapping_sub(1);
            card_index
        };
        find_max_pair_value(self.hole_size.into(), pop_card_index, get_pair_value)
    }

    /// Returns the best non-flush value. `board_key` must be the key of five ranks.
    #[inline(always)]
    pub(super) fn evaluate_ranks_by_row(self, board_key: RankKey) -> u16 {
        let row = look_up_high_row(board_key);
        self.find_max_pair_value(|pair_index| read_u16(row, pair_index))
    }

    /// Returns the best non-flush value on a flop, a turn or a monotone river, where the key of the
    /// board's card set does not select a row.
    fn evaluate_ranks_by_card_keys(self) -> u16 {
        let (hole_keys, board_keys) = (list_card_keys(self.hole), list_card_keys(self.board));
        let board_key = board_keys.into_iter().fold(RankKey::default(), RankKey::wrapping_add);
        let triple_keys = match board_key.get_card_count() {
            5 => return self.evaluate_ranks_by_row(board_key),
            4 => &[0, 1, 2, 3].map(|index| board_key.wrapping_sub(board_keys[index]))[..],
            _ => &[board_key],
        };
        let mut best_value = 0;
        for (index, &first_key) in hole_keys.iter().enumerate().take(self.hole_size.into()) {
            for &second_key in &hole_keys[..index] {
                let pair_key = first_key.wrapping_add(second_key);
                let hand_keys = triple_keys.iter().map(|&key| pair_key.wrapping_add(key));
                let values = hand_keys.map(|key| High::TABLE.look_up_ranks(key, 5));
                best_value = values.fold(best_value, u16::max);
            }
        }
        best_value
    }
}

/// Returns the key of each of at most six `cards`, padded with zero keys.
#[inline]
fn list_card_keys(cards: CardSet) -> [RankKey; 6] {
    let mut keys = [RankKey::default(); 6];
    keys.iter_mut().zip(cards).for_each(|(key, card)| *key = RankKey::from_rank(card.rank()));
    keys
}
