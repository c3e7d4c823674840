//! Lists of cards, in their written order and with unknown cards.

use arrayvec::ArrayVec;
use cardfold_cards::{Card, Rank, Suit};

use crate::error::ErrorKind;
use crate::model::Board;
use crate::replay::STUD_CARD_COUNT;

/// The cards of one hand or board. An unknown card is `None`.
pub(super) type CardList = ArrayVec<Option<Card>, STUD_CARD_COUNT>;

/// Parses cards such as `Ah??` or `[Ah Kd] [2c]`, ignoring spaces and brackets.
pub(super) fn parse_cards(text: &[u8]) -> Result<CardList, ErrorKind> {
    let make_error = || ErrorKind::from_syntax("up to 7 cards, such as Ah", text);
    let mut cards = CardList::new();
    let mut unparsed_text = text;
    loop {
        match *unparsed_text {
            [] => return Ok(cards),
            [b' ' | b'[' | b']', ref suffix @ ..] => unparsed_text = suffix,
            [rank_symbol, suit_symbol, ref suffix @ ..] => {
                let rank = Rank::from_symbol(rank_symbol.into());
                let suit = Suit::from_symbol(suit_symbol.into());
                if rank.is_none() && rank_symbol != b'?' || suit.is_none() && suit_symbol != b'?' {
                    return Err(make_error());
                }
                let card = rank.zip(suit).map(|(rank, suit)| Card::new(rank, suit));
                cards.try_push(card).map_err(|_| make_error())?;
                unparsed_text = suffix;
            }
            [_] => return Err(make_error()),
        }
    }
}

/// Parses `text` and appends its cards to `board`.
pub(super) fn extend_board(mut board: Board, text: &[u8]) -> Result<Board, ErrorKind> {
    for card in parse_cards(text)? {
        let is_added =
            card.is_some_and(|card| !board.contains(&card) && board.try_push(card).is_ok());
        if !is_added {
            return Err(ErrorKind::from_syntax("a board of up to 5 different known cards", text));
        }
    }
    Ok(board)
}
