//! Exact combinatorial analysis against one up card.
//!
//! Under a peek, every EV here is *joint* with the dealer not having a blackjack: it is the
//! conditional EV times the [play probability](up_card::UpCard::compute_play_probability). Joint
//! EVs combine over the player's draws with the shoe's unconditional probabilities, and one final
//! division conditions them.

pub(crate) mod analysis;
pub(crate) mod dealer;
pub(crate) mod deals;
pub(crate) mod hands;
pub(crate) mod parallel;
pub(crate) mod reach;
pub(crate) mod resplits;
pub(crate) mod split;
pub(crate) mod split_distribution;
pub(crate) mod terms;
pub(crate) mod up_card;
pub(crate) mod up_card_strategy;
pub(crate) mod wins;
