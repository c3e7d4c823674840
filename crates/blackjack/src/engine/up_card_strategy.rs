//! A fixed play for every hand against one up card, and its exact results.

use super::analysis::Analysis;
use super::hands::Hand;
use super::split_distribution::SplitDistribution;
use super::terms::HandTerms;
use super::up_card::{DealerDistribution, UpCard};
use super::wins::Wins;
use crate::model::play::Play;
use crate::model::value::Value;

/// The play of every hand against one up card, before and after a split.
pub(crate) struct UpCardStrategy<'a> {
    pub(super) up_card: &'a UpCard<'a>,
    /// The graph whose root is the empty hand.
    pub(super) hands: &'a [Hand],
    pub(super) unsplit_plays: Vec<Play>,
    pub(super) splits: Vec<SplitPlays>,
}

/// A pair that the strategy splits, and the play of each hand once it cannot be resplit.
pub(super) struct SplitPlays {
    pub(super) pair_card: Value,
    pub(super) plays: Vec<Play>,
}

impl<'a> UpCardStrategy<'a> {
    /// Builds the composition-dependent strategy of `analysis`, whose root is the empty hand.
    pub(crate) fn from_analysis(analysis: &Analysis<'a>) -> Self {
        let (up_card, hands) = (analysis.up_card, analysis.hands);
        let select_play = |index: usize| match hands[index].card_count {
            0 | 1 => Play::Hit,
            _ => analysis.select_play_after_hit(index, None),
        };
        let mut unsplit_plays: Vec<Play> = (0..hands.len()).map(select_play).collect();
        for deal in analysis.evaluate_deals() {
            unsplit_plays[deal.hand_index] = deal.evs.best().0;
        }
        Self::new(up_card, hands, unsplit_plays, |pair_card| {
            analysis.select_plays_after_split(hands[0].get_successor(pair_card), pair_card)
        })
    }

    /// Creates a strategy from `unsplit_plays`. It calls `select_split_plays` for each pair card
    /// that those plays split.
    pub(crate) fn new(
        up_card: &'a UpCard<'a>,
        hands: &'a [Hand],
        unsplit_plays: Vec<Play>,
        select_split_plays: impl Fn(Value) -> Vec<Play>,
    ) -> Self {
        let splits = hands[0]
            .iter_successors()
            .filter(|&(card, index)| unsplit_plays[hands[index].get_successor(card)] == Play::Split)
            .map(|(pair_card, _)| SplitPlays { pair_card, plays: select_split_plays(pair_card) })
            .collect();
        Self { up_card, hands, unsplit_plays, splits }
    }

    /// Returns the EV of a round against the up card, including dealer blackjacks.
    pub(crate) fn compute_ev(&self) -> f64 {
        let split_evs =
            self.iter_splits().map(|split| split.compute_one_hand_marginal().compute_moment(1));
        self.compute_unsplit_wins().compute_moment(1) + split_evs.sum::<f64>()
    }

    /// Returns the probability of each result in a round without a split.
    pub(crate) fn compute_unsplit_wins(&self) -> Wins {
        let (up_card, rules) = (self.up_card, self.up_card.rules);
        let HandTerms { terms, transfers } =
            HandTerms::new(self.hands, &self.unsplit_plays, None, rules);
        let draws: Vec<_> = terms.iter().map(|term| term.drawn_cards).collect();
        let mut transfer_weights = vec![DealerDistribution::default(); transfers.len()];
        for (term, distribution) in terms.iter().zip(&up_card.compute_joint_distributions(&draws)) {
            transfer_weights[term.transfer_index].add_scaled(term.permutations.total, distribution);
        }

        let mut wins = Wins::default();
        for (transfer, weights) in transfers.iter().zip(transfer_weights) {
            let is_split = transfer.target.is_none();
            for (dealer, probability) in weights.iter() {
                // A blackjack at the peek prevents the split, so the pair still loses one bet.
                if is_split && up_card.is_revealed_by_peek(dealer) {
                    continue;
                }
                for (outcome, sign) in transfer.iter_signed_outcomes() {
                    let amount =
                        outcome.compute_payoff(dealer, up_card.value, rules).to_amount(rules);
                    wins.add_probability(amount, sign * probability);
                }
            }
        }
        wins
    }

    pub(crate) fn iter_splits(&self) -> impl Iterator<Item = SplitDistribution<'a>> {
        self.splits.iter().map(|&SplitPlays { pair_card, ref plays }| {
            let hand_terms = HandTerms::new(self.hands, plays, Some(pair_card), self.up_card.rules);
            SplitDistribution::new(self.up_card, pair_card, hand_terms)
        })
    }
}
