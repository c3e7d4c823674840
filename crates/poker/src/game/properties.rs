//! The properties of a game that derive from its description.

use core::ops::RangeInclusive;

use cardfold_cards::CardSet;

use super::catalog::Game;
use super::description::{Deal, Play};
use crate::error::{HandError, require_deck, require_size};
use crate::rankings::category::Category;

impl Game {
    /// Returns whether the game has a five-card board.
    pub const fn has_board(self) -> bool {
        self.hole_cards().is_some()
    }

    /// Returns the canonical name, such as `omaha-hilo`.
    pub const fn name(self) -> &'static str {
        self.description().name
    }

    /// Returns the game's deck.
    #[inline]
    pub const fn deck(self) -> CardSet {
        self.description().high.deck()
    }

    /// Returns whether the best qualifying low wins half of each pot.
    #[inline]
    pub const fn is_hi_lo(self) -> bool {
        self.description().low.is_some()
    }

    /// Returns whether evaluation needs the board separately from the hole cards, as in Omaha.
    #[inline]
    pub const fn needs_board(self) -> bool {
        matches!(self.description().deal.play(), Play::ExactlyTwo)
    }

    /// Returns the allowed hole card counts, or `None` if the game has no five-card board.
    pub const fn hole_cards(self) -> Option<RangeInclusive<usize>> {
        match &self.description().deal {
            deal @ Deal::Board { .. } => Some(deal.get_seat_card_counts()),
            Deal::Stud { .. } | Deal::Draw { .. } => None,
        }
    }

    /// Returns whether each player has two hole cards, so that a range is a set of combos.
    pub fn has_two_hole_cards(self) -> bool {
        self.hole_cards() == Some(2..=2)
    }

    /// Iterates over the game's categories from best to worst. Badugi has none.
    ///
    /// ```
    /// use cardfold_poker::{Category, Game};
    /// let categories: Vec<_> = Game::ShortDeck.categories().collect();
    /// assert_eq!(categories[2..4], [Category::Flush, Category::FullHouse]);
    /// assert_eq!(Game::Razz.categories().next(), Some(Category::HighCard));
    /// ```
    pub fn categories(self) -> impl DoubleEndedIterator<Item = Category> + Clone {
        self.description().high.iter_categories()
    }

    /// Returns the deck without `board` and `dead_cards`.
    ///
    /// ```
    /// use cardfold_poker::Game;
    /// assert_eq!(Game::ShortDeck.unseen("Ah 7d 6c".parse()?, "Ks".parse()?)?.len(), 32);
    /// # Ok::<(), cardfold_poker::HandError>(())
    /// ```
    ///
    /// # Errors
    /// Returns an error if `board` is too large, or a card is in both sets or not in the deck.
    #[inline]
    #[doc(alias = "remaining_cards")]
    pub fn unseen(self, board: CardSet, dead_cards: CardSet) -> Result<CardSet, HandError> {
        self.require_board_size(board)?;
        let removed_cards = board.disjoint_union(dead_cards).map_err(HandError::Repeated)?;
        require_deck(removed_cards, self.deck())?;
        Ok(self.deck() - removed_cards)
    }

    #[inline]
    fn require_board_size(self, board: CardSet) -> Result<(), HandError> {
        match self.description().deal.get_max_board_size() {
            0 if !board.is_empty() => Err(HandError::NoBoard(self.name())),
            max_size => require_size("the board of this game", board.len(), 0..=max_size),
        }
    }

    /// Returns the union of `hole` and `board`.
    ///
    /// # Errors
    /// Returns an error if they share a card, the game does not allow that board, or they have the
    /// sizes of an Omaha hand in another game.
    #[inline]
    pub fn combine_cards(self, hole: CardSet, board: CardSet) -> Result<CardSet, HandError> {
        if board.is_empty() {
            return Ok(hole);
        }
        if !self.has_board() {
            self.require_board_size(board)?;
        } else if !self.needs_board() && hole.len() >= 4 && board.len() >= 3 {
            return Err(HandError::OmahaHand);
        }
        hole.disjoint_union(board).map_err(HandError::Repeated)
    }
}
