//! The choice between composition-dependent strategy, basic strategy and a custom chart.

use std::borrow::Cow;

use super::play_chart::PlayChart;
use crate::table::Table;

/// The player's strategy.
///
/// ```
/// use cardfold_blackjack::{Rules, Shoe, Strategy, Table};
/// let table = Table::new(Shoe::of_decks(1)?, Rules::default())?;
/// assert!(table.edge_under(&Strategy::Chart).ev < table.edge_under(&Strategy::Best).ev);
/// # Ok::<(), cardfold_blackjack::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Strategy {
    /// Composition-dependent strategy: the best play for the exact cards of each hand.
    #[doc(alias = "CompositionDependent")]
    Best,
    /// [Basic strategy](Table::chart) for the table's shoe and rules, also after a split.
    #[default]
    #[doc(alias = "Basic")]
    Chart,
    /// A custom chart, also used after a split.
    #[doc(alias = "Custom")]
    Own(PlayChart),
}

impl Strategy {
    /// Returns the chart that the strategy follows at `table`, or `None` if it is
    /// composition-dependent.
    pub(crate) fn resolve_chart(&self, table: &Table) -> Option<Cow<'_, PlayChart>> {
        match self {
            Self::Best => None,
            Self::Chart => Some(Cow::Owned(table.chart().plays())),
            Self::Own(chart) => Some(chart.resolve_for_rules(table.rules())),
        }
    }
}
