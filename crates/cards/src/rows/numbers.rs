//! Cards encoded as numbers.

use cardfold_table::raw::parse_whole_number;

use super::error::RowError;
use crate::parse::separators::find_word_spans;
use crate::{Card, CardOf, Deck, Excerpt, Rank, SetOf, Suit};

/// A numeric encoding of cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbers {
    /// Two numbers per card, as in the UCI Poker Hand data set: the suit from 1 to 4 (hearts,
    /// spades, diamonds, clubs), and then the rank from 1 to 13, where the ace is 1.
    SuitRank,
    /// One number per card: its [ordinal](Card::ordinal), from 0 to 51.
    Ordinal,
}

impl Numbers {
    /// Parses the cards in `cells`, none of which may be in `used_cards`. A cell may contain
    /// several numbers.
    #[inline]
    pub(super) fn parse_cells<'a, D: Deck>(
        self,
        cells: impl Iterator<Item = &'a [u8]>,
        used_cards: SetOf<D>,
    ) -> Result<SetOf<D>, RowError> {
        let mut decoder = NumberDecoder { encoding: self, cards: used_cards, pending_suit: None };
        for cell in cells {
            if matches!(cell, [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9']) {
                decoder.push_number(cell)?;
            } else if decoder.pending_suit.is_some() && find_word_spans(cell).next().is_none() {
                return Err(RowError::OddNumber);
            } else {
                find_word_spans(cell).try_for_each(|span| decoder.push_number(&cell[span]))?;
            }
        }
        match decoder.pending_suit {
            Some(_) => Err(RowError::OddNumber),
            None => Ok(decoder.cards ^ used_cards),
        }
    }
}

/// Accumulates cards from a sequence of numbers.
struct NumberDecoder<D: Deck> {
    encoding: Numbers,
    cards: SetOf<D>,
    /// The suit of the card whose rank is the next number.
    pending_suit: Option<Suit>,
}

impl<D: Deck> NumberDecoder<D> {
    const UCI_SUITS: [Suit; 4] = [Suit::Hearts, Suit::Spades, Suit::Diamonds, Suit::Clubs];

    #[inline]
    fn push_number(&mut self, word: &[u8]) -> Result<(), RowError> {
        let make_error = |expected| RowError::Number { text: Excerpt::new(word), expected };
        let parse_one_based_index = || parse_integer(word)?.checked_sub(1);
        let ordinal = match (self.encoding, self.pending_suit.take()) {
            (Numbers::Ordinal, _) => parse_integer(word),
            (Numbers::SuitRank, None) => {
                let suit = parse_one_based_index().and_then(|index| Self::UCI_SUITS.get(index));
                self.pending_suit = Some(*suit.ok_or_else(|| make_error("a suit from 1 to 4"))?);
                return Ok(());
            }
            (Numbers::SuitRank, Some(suit)) => {
                let ace_low_index = parse_one_based_index()
                    .filter(|&index| index < 13)
                    .ok_or_else(|| make_error("a rank from 1 to 13"))?;
                Some(Card::new(Rank::ALL[(ace_low_index + 12) % 13], suit).ordinal())
            }
        };
        let card = ordinal
            .and_then(CardOf::from_ordinal)
            .ok_or_else(|| make_error("a card from 0 to 51"))?;
        if self.cards.insert(card) { Ok(()) } else { Err(RowError::Repeated(card.to_string())) }
    }
}

/// Parses a non-negative integer, which may be formatted as a float.
#[inline]
fn parse_integer(word: &[u8]) -> Option<usize> {
    match *word {
        [ones @ b'0'..=b'9'] => Some((ones - b'0').into()),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
            Some((10 * (tens - b'0') + (ones - b'0')).into())
        }
        // NumPy saves an array of floats as `13.0` or `1.3e+01`.
        _ => parse_whole_number(str::from_utf8(word).ok()?),
    }
}
