//! Hole cards and a board that may come from two sources.

use cardfold_cards::CardSet;

use crate::error::HandError;

/// One player's hole cards, and the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DealtCards {
    /// The player's own cards.
    pub hole: CardSet,
    /// The community cards.
    pub board: CardSet,
}

impl DealtCards {
    /// Merges `hand_board`, the board cards that were given with `hole`, and `extra_board`, those
    /// that were given separately.
    ///
    /// ```
    /// use cardfold_poker::{DealtCards, cards::CardSet};
    /// let (hole, hand_board) = CardSet::parse_with_board("Ah Kh | Qh Jh")?;
    /// let cards = DealtCards::merge_boards(hole, hand_board, "Th".parse()?)?;
    /// assert_eq!(cards.board, "Qh Jh Th".parse()?);
    /// assert!(DealtCards::merge_boards(hole, hand_board, "Jh".parse()?).is_err());
    /// # Ok::<(), cardfold_poker::HandError>(())
    /// ```
    ///
    /// # Errors
    /// Returns an error if a card of `extra_board` is also in `hole` or `hand_board`.
    #[inline]
    pub fn merge_boards(
        hole: CardSet,
        hand_board: CardSet,
        extra_board: CardSet,
    ) -> Result<Self, HandError> {
        extra_board.disjoint_union(hole | hand_board).map_err(HandError::Repeated)?;
        Ok(Self { hole, board: hand_board | extra_board })
    }
}
