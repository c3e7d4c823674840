//! A hand's wins, ties and losses.

/// The deals that a hand wins, ties and loses. Each deal counts with the weight of the opponent's
/// combo.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Record {
    /// The weight of the deals in which the hand is better.
    pub wins: f64,
    /// The weight of the deals in which the two hands are equal.
    pub ties: f64,
    /// The weight of the deals in which the hand is worse.
    pub losses: f64,
}

impl Record {
    /// Returns the total weight of all deals.
    #[inline]
    pub fn deals(self) -> f64 {
        self.wins + self.ties + self.losses
    }

    /// Returns the hand's expected share of the pot, or NaN if no opposing combo can be dealt.
    #[inline]
    pub fn equity(self) -> f64 {
        (self.wins + self.ties / 2.0) / self.deals()
    }
}
