//! A prepared board whose ranking is known at compile time.

use core::marker::PhantomData;

use cardfold_cards::{Card, CardSet};

use super::high_table::HighTable;
use super::histograms::Histograms;
use super::prepared::{PreparedBoard, Unavailable};
use super::record::Record;
use super::river::RiverNode;
use super::values::ComboValues;
use crate::combo::Combo;
use crate::error::HandError;
use crate::evaluator::ValueOf;
use crate::rankings::{High, Ranking, ShortDeck, ShortDeckTripsHigh};

/// A ranking that is played with two hole cards and a board: Hold'em or short deck.
pub trait HoldemRanking: Ranking {}

impl HoldemRanking for High {}
impl HoldemRanking for ShortDeck {}
impl HoldemRanking for ShortDeckTripsHigh {}

/// A flop, a turn or a river in the ranking `R`.
#[derive(Clone, Copy, Debug)]
pub struct BoardOf<R>(PreparedBoard, PhantomData<R>);

/// A flop, a turn or a river in Hold'em.
pub type Board = BoardOf<High>;

impl<R: HoldemRanking> BoardOf<R> {
    const TABLE: HighTable = HighTable::from_ranking::<R>();

    /// Prepares the board `cards`.
    ///
    /// # Errors
    /// Returns an error unless `cards` is three to five cards of the ranking's deck.
    #[inline(always)]
    pub fn new(cards: CardSet) -> Result<Self, HandError> {
        PreparedBoard::from_set(Self::TABLE, R::RULES.deck, cards)
            .map(|board| Self(board, PhantomData))
    }

    /// Prepares a board from a slice. This is fastest when the length is known at compile time.
    ///
    /// ```
    /// use cardfold_poker::board::Board;
    /// let [jack, seven, two] = ["Jh".parse()?, "7h".parse()?, "2c".parse()?];
    /// assert_eq!(Board::from_cards(&[jack, seven, two])?.cards().len(), 3);
    /// assert!(Board::from_cards(&[jack, seven, two, jack]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Returns the errors of [`new`](Self::new), or an error if `cards` has a duplicate.
    #[inline(always)]
    pub fn from_cards(cards: &[Card]) -> Result<Self, HandError> {
        let board = PreparedBoard::from_cards(Self::TABLE, R::RULES.deck, cards)?;
        Ok(Self(board, PhantomData))
    }

    /// Returns the board's cards.
    #[inline]
    pub const fn cards(&self) -> CardSet {
        self.0.cards
    }

    /// Evaluates `hole` with the current board.
    ///
    /// # Errors
    /// Returns an error if a card of `hole` cannot be dealt.
    #[inline(always)]
    #[doc(alias = "evaluate")]
    pub fn value(&self, hole: [Card; 2]) -> Result<ValueOf<R>, Unavailable> {
        self.0.evaluate_hole(Self::TABLE, hole).map(ValueOf::new_unchecked)
    }

    /// Evaluates every combo with the current board into `values`.
    ///
    /// ```
    /// use cardfold_poker::board::{Board, ComboValues};
    /// let mut values = ComboValues::new();
    /// Board::new("Qh Jh Th 2c 2d".parse()?)?.value_all(&mut values);
    /// assert_eq!(values.get("AhKh".parse()?).map(|value| value.get()), Some(7462));
    /// assert_eq!(values.get("QhQs".parse()?), None);
    /// # Ok::<(), cardfold_poker::HandError>(())
    /// ```
    #[inline]
    #[doc(alias = "evaluate_all")]
    pub fn value_all(&self, values: &mut ComboValues<R>) {
        self.0.evaluate_all_combos(&mut values.raw_values);
    }

    /// Returns the showdown record of `hole` against a random hand, over all runouts. Its equity is
    /// the expected hand strength.
    ///
    /// # Errors
    /// Returns an error if a card of `hole` cannot be dealt.
    #[inline]
    #[doc(alias = "EHS", alias = "hand_strength")]
    pub fn strength(&self, hole: [Card; 2]) -> Result<Record, Unavailable> {
        Ok(self.0.compute_strength(self.0.require_live_hole(hole)?))
    }

    /// Returns the showdown record of `hole` against a weight for each [`Combo`], over all runouts.
    /// The weights of combos that share a card with the board or `hole` are ignored.
    ///
    /// ```
    /// use cardfold_poker::{Combo, board::Board};
    /// let mut queens = [0.0; Combo::COUNT];
    /// queens["QsQd".parse::<Combo>()?.index()] = 1.0;
    /// let record = Board::new("Jh 7h 2c".parse()?)?.strength_against(["Ah".parse()?, "Kh".parse()?], &queens)?;
    /// assert_eq!((record.wins, record.ties, record.losses), (539.0, 0.0, 451.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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

    /// Sorts the combos by value once, so that a solver can evaluate any number of ranges.
    ///
    /// # Errors
    /// Returns an error if the board has fewer than five cards.
    pub fn river_node(&self) -> Result<RiverNode, HandError> {
        self.0.try_build_river_node()
    }

    /// Writes each combo's distribution of equity against a random hand, over all rivers.
    ///
    /// ```
    /// use cardfold_poker::board::{Board, Histograms};
    /// let mut histograms = Histograms::new(4).unwrap();
    /// Board::new("Jh 7h 2c 9s".parse()?)?.histograms(&mut histograms);
    /// assert_eq!(histograms.of("4h3h".parse()?), [31, 0, 6, 9]);
    /// # Ok::<(), cardfold_poker::HandError>(())
    /// ```
    pub fn histograms(&self, histograms: &mut Histograms) {
        histograms.count_rivers(&self.0);
    }
}
