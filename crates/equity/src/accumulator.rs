//! The weighted sums that every algorithm fills, and the kernels that split pots.

pub(crate) mod categories;
pub(crate) mod clusters;
pub(crate) mod heads_up;
pub(crate) mod hi_lo;
pub(crate) mod lanes;
pub(crate) mod next_cards;
pub(crate) mod payout;
pub(crate) mod shares;
pub(crate) mod splits;
pub(crate) mod tally;

#[cfg(test)]
mod tests;
