//! A prepared board whose game is selected at run time.

use cardfold_cards::{Card, CardSet};

use super::histograms::Histograms;
use super::prepared::{PreparedBoard, Unavailable};
use super::record::Record;
use super::river::RiverNode;
use super::values::ComboValues;
use crate::combo::Combo;
use crate::error::HandError;
use crate::game::Game;
use crate::rankings::High;

/// The equivalent of [`BoardOf`](super::BoardOf) for a [`Game`] with two hole cards. Its values are
/// primitive integers.
///
/// ```
/// use cardfold_poker::{Game, board::GameBoard};
/// let board = GameBoard::new(Game::ShortDeck, "9h 8c 7d".parse()?)?;
/// assert!(board.strength(["Ah".parse()?, "6s".parse()?])?.equity() > 0.5);
/// assert!(GameBoard::new(Game::Omaha, board.cards()).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct GameBoard(PreparedBoard);

impl GameBoard {
    /// Prepares the board `cards` of `game`.
    ///
    /// # Errors
    /// Returns an error if `game` is not a Hold'em variant, or `cards` is not three to five cards
    /// of its deck.
    #[inline]
    pub fn new(game: Game, cards: CardSet) -> Result<Self, HandError> {
        PreparedBoard::from_game(game, cards, CardSet::FULL).map(Self)
    }

    /// Returns the board's cards.
    pub const fn cards(&self) -> CardSet {
        self.0.cards
    }

    /// Evaluates `hole` with the current board.
    ///
    /// # Errors
    /// Returns an error if a card of `hole` cannot be dealt.
    #[inline]
    #[doc(alias = "evaluate")]
    pub fn value(&self, hole: [Card; 2]) -> Result<u16, Unavailable> {
        self.0.evaluate_hole(self.0.table, hole)
    }

    /// Returns the value of every combo, with 0 for a combo that cannot be dealt.
    pub fn values(&self) -> [u16; Combo::COUNT] {
        let mut values = ComboValues::<High>::new();
        self.0.evaluate_all_combos(&mut values.raw_values);
        *values.numbers()
    }

    /// Returns the record of `hole` against a random hand; see
    /// [`BoardOf::strength`](super::BoardOf::strength).
    ///
    /// # Errors
    /// Returns an error if a card of `hole` cannot be dealt.
    pub fn strength(&self, hole: [Card; 2]) -> Result<Record, Unavailable> {
        Ok(self.0.compute_strength(self.0.require_live_hole(hole)?))
    }

    /// Returns the record of `hole` against `weights`; see
    /// [`BoardOf::strength_against`](super::BoardOf::strength_against).
    ///
    /// # Errors
    /// Returns an error if a card of `hole` cannot be dealt.
    pub fn strength_against(
        &self,
        hole: [Card; 2],
        weights: &[f64; Combo::COUNT],
    ) -> Result<Record, Unavailable> {
        Ok(self.0.compute_weighted_strength(self.0.require_live_hole(hole)?, weights))
    }

    /// Builds a solver's terminal node; see [`BoardOf::river_node`](super::BoardOf::river_node).
    ///
    /// # Errors
    /// Returns an error if the board has fewer than five cards.
    pub fn river_node(&self) -> Result<RiverNode, HandError> {
        self.0.try_build_river_node()
    }

    /// Writes each combo's equity distribution; see
    /// [`BoardOf::histograms`](super::BoardOf::histograms).
    pub fn histograms(&self, histograms: &mut Histograms) {
        histograms.count_rivers(&self.0);
    }
}
