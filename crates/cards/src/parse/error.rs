//! Errors in card notation.

use alloc::string::String;
use core::ops::Range;

use crate::Excerpt;

/// An error in card notation, with its location.
///
/// ```
/// # use cardfold_cards::{CardSet, ParseErrorKind};
/// let error = "As Kd as".parse::<CardSet>().unwrap_err();
/// assert_eq!((error.kind, error.text.as_str(), error.position), (ParseErrorKind::Repeated, "as", 7));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text} at character {position} {kind}")]
#[non_exhaustive]
pub struct ParseError {
    /// The kind of error.
    pub kind: ParseErrorKind,
    /// The invalid text.
    pub text: Excerpt,
    /// The position of that text, in characters from 1.
    pub position: usize,
}

/// The kind of a [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The text is neither a card nor a separator.
    #[error("is not a card: write {expected}")]
    NotACard {
        /// A description of the valid notation.
        expected: &'static str,
    },
    /// The card is a duplicate.
    #[error("repeats a card, and the deck has only one of each")]
    Repeated,
    /// Exactly one card is expected, and the text has none or several.
    #[error("is not exactly one card")]
    NotOneCard,
    /// The text is two cards, a dash and two cards, as in `AhAs-QhQs`, which is range notation.
    #[error("is range notation for a span of hands: for four cards, omit the dash")]
    Span,
}

impl ParseError {
    #[cold]
    pub(crate) fn new(kind: ParseErrorKind, text: &[u8], span: Range<usize>) -> Self {
        let position = String::from_utf8_lossy(&text[..span.start]).chars().count() + 1;
        Self { kind, text: Excerpt::new(&text[span]), position }
    }
}
