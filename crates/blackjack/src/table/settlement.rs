//! The final state of a hand, and its payoff against the dealer's.

use super::rules::{CHARLIE_POINTS, Rules};
use crate::model::total::Total;
use crate::model::value::Value;

/// The final state of one of the player's hands. `bet_count` is 2 after a double, and otherwise 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HandOutcome {
    /// The hand stands on these [showdown points](Rules::get_showdown_points).
    Stand {
        points: u8,
        bet_count: u8,
    },
    Bust {
        bet_count: u8,
    },
    Surrender,
    Blackjack,
}

/// The final state of the dealer's hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DealerOutcome {
    Stand(u8),
    Bust,
    Blackjack,
}

/// The player's net result, in a form that is independent of the blackjack payout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Payoff {
    pub(crate) half_bets: i8,
    /// Whether the blackjack payout is added to `half_bets`.
    pub(crate) has_blackjack: bool,
}

impl HandOutcome {
    /// Returns the outcome of a hand that draws no more cards.
    pub(crate) fn from_total(total: Total, card_count: u8, bet_count: u8, rules: &Rules) -> Self {
        if total.is_bust() {
            return Self::Bust { bet_count };
        }
        // All totals below 17 have the same payoffs, so they share one outcome.
        Self::Stand { points: rules.get_showdown_points(total, card_count).max(16), bet_count }
    }

    /// Returns whether the payoff depends on the dealer's draws.
    pub(crate) fn is_live(self) -> bool {
        matches!(self, Self::Stand { points: ..CHARLIE_POINTS, .. })
    }

    /// Returns the payoff against `dealer`, whose up card is `up`.
    pub(crate) fn compute_payoff(self, dealer: DealerOutcome, up: Value, rules: &Rules) -> Payoff {
        let pay_bets = |bet_count: u8, sign: i8| Payoff::from_half_bets(2 * bet_count as i8 * sign);
        match (self, dealer) {
            (Self::Blackjack, DealerOutcome::Blackjack) => Payoff::default(),
            (Self::Blackjack, _) => Payoff { half_bets: 0, has_blackjack: true },
            (Self::Surrender, DealerOutcome::Blackjack) if !rules.has_early_surrender(up) => {
                pay_bets(1, -1)
            }
            (Self::Surrender, _) => Payoff::from_half_bets(-1),
            // The peek ends the round before the player can double.
            (_, DealerOutcome::Blackjack) if rules.has_peek(up) => pay_bets(1, -1),
            (Self::Bust { bet_count }, _)
            | (Self::Stand { bet_count, .. }, DealerOutcome::Blackjack) => pay_bets(bet_count, -1),
            (Self::Stand { bet_count, .. }, DealerOutcome::Bust) => pay_bets(bet_count, 1),
            (Self::Stand { points, bet_count }, DealerOutcome::Stand(dealer_points)) => {
                pay_bets(bet_count, points.cmp(&dealer_points) as i8)
            }
        }
    }
}

impl DealerOutcome {
    pub(crate) const ALL: [Self; 7] = {
        use DealerOutcome::{Blackjack, Bust, Stand};
        [Stand(17), Stand(18), Stand(19), Stand(20), Stand(21), Bust, Blackjack]
    };
}

impl Payoff {
    pub(crate) const fn from_half_bets(half_bets: i8) -> Self {
        Self { half_bets, has_blackjack: false }
    }

    /// Returns the net result in units of the initial bet.
    pub(crate) fn to_amount(self, rules: &Rules) -> f64 {
        let blackjack_amount = if self.has_blackjack { rules.payout.ratio() } else { 0.0 };
        f64::from(self.half_bets) / 2.0 + blackjack_amount
    }
}

impl std::ops::Add for Payoff {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            half_bets: self.half_bets + other.half_bets,
            has_blackjack: self.has_blackjack || other.has_blackjack,
        }
    }
}
