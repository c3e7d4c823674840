//! Non-fatal diagnostics about a range.

use std::fmt;

use crate::cards::Excerpt;

/// A diagnostic about valid range text, for display to the user.
///
/// ```
/// use cardfold_ranges::{PatternRange, RangeNote, poker::Game};
/// let range = PatternRange::parse("15%6h", Game::Omaha)?;
/// assert_eq!(range.notes(), [RangeNote::SixHandedRanking]);
/// # Ok::<(), cardfold_ranges::RangeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RangeNote {
    /// A percentage has the suffix `6h`, which selects another ranking in `ProPokerTools`.
    SixHandedRanking,
    /// This term starts with a pattern that no hand matches, such as `AsAs`.
    EmptyPattern(Excerpt),
}

impl fmt::Display for RangeNote {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SixHandedRanking => formatter.write_str(
                "the suffix 6h is ignored: percentages use cardfold's own ranking of hands, by \
                 equity against three random hands",
            ),
            Self::EmptyPattern(term) => write!(formatter, "{term} matches no hand"),
        }
    }
}
