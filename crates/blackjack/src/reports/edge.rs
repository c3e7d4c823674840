//! The EV of a round, which is the negative of the house edge.

use super::mistakes::Mistake;
use crate::engine::analysis::Analysis;
use crate::engine::deals::Deal;
use crate::model::by_value::ByValue;
use crate::strategy::selection::Strategy;
use crate::table::Table;
use crate::table::rules::Rules;
use crate::table::shoe::Shoe;

/// The player's EV for a round, per unit bet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Edge {
    /// The EV over every deal, including dealer blackjacks.
    pub ev: f64,
    /// The result for each up card, or `None` if the shoe lacks it.
    pub up_cards: ByValue<Option<UpCardEdge>>,
    /// The analyzed shoe.
    pub shoe: Shoe,
    /// The rules, including the split strategy.
    pub rules: Rules,
}

/// The rounds with one up card.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct UpCardEdge {
    /// The probability of the up card.
    pub probability: f64,
    /// The player's EV against it, before the peek.
    pub ev: f64,
}

/// The result of the `edge` query in the CLI and in Python.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct EdgeReport {
    /// The EV under the strategy. Its fields serialize inline.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub edge: Edge,
    /// The mistakes of a custom chart, or `None` for another strategy.
    pub mistakes: Option<Vec<Mistake>>,
}

impl EdgeReport {
    /// Evaluates `strategy` at `table`.
    ///
    /// ```
    /// use cardfold_blackjack::{EdgeReport, Rules, Shoe, Strategy, Table};
    /// let table = Table::new(Shoe::of_decks(1)?, Rules::default())?;
    /// assert_eq!(EdgeReport::new(&table, &Strategy::Own(table.chart().plays())).mistakes, Some(vec![]));
    /// # Ok::<(), cardfold_blackjack::Error>(())
    /// ```
    pub fn new(table: &Table, strategy: &Strategy) -> Self {
        let mistakes = match strategy {
            Strategy::Own(chart) => Some(table.mistakes(chart)),
            Strategy::Best | Strategy::Chart => None,
        };
        Self { edge: table.edge_under(strategy), mistakes }
    }
}

impl Table {
    /// Computes the EV of a round under composition-dependent strategy, overall and by up card.
    ///
    /// ```
    /// use cardfold_blackjack::{Rules, Shoe, Table};
    /// let single_deck = Table::new(Shoe::of_decks(1)?, Rules::default())?;
    /// assert!(single_deck.edge().ev > 0.0);
    /// # Ok::<(), cardfold_blackjack::Error>(())
    /// ```
    #[doc(alias = "house_edge")]
    pub fn edge(&self) -> Edge {
        self.build_edge(self.map_up_cards(|up_card, hands| {
            let deals = Analysis::from_root(up_card, hands).evaluate_deals();
            deals.iter().map(|deal| deal.probability * compute_unconditional_ev(deal)).sum()
        }))
    }

    /// Computes the exact EV of a round under `strategy`.
    pub fn edge_under(&self, strategy: &Strategy) -> Edge {
        let Some(chart) = strategy.resolve_chart(self) else { return self.edge() };
        self.build_edge(
            self.map_up_cards(|up_card, hands| chart.build_strategy(up_card, hands).compute_ev()),
        )
    }

    fn build_edge(&self, up_card_evs: ByValue<Option<f64>>) -> Edge {
        let shoe = self.shoe();
        let up_cards = ByValue::from_fn(|up| {
            Some(UpCardEdge { probability: shoe.compute_probability(up), ev: up_card_evs[up]? })
        });
        let ev = up_cards.0.iter().flatten().map(|up_card| up_card.probability * up_card.ev).sum();
        Edge { ev, up_cards, shoe, rules: *self.rules() }
    }
}

/// Returns the EV of the best play of `deal`, including the bet lost to a blackjack at the peek.
fn compute_unconditional_ev(deal: &Deal) -> f64 {
    let peek_loss = if deal.is_blackjack { 0.0 } else { 1.0 - deal.play_probability };
    deal.evs.best().1 - peek_loss
}
