//! The nine scoring rules.

/// The scoring rule that applies to a hand. The variants are ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "category")]
pub enum Rule {
    /// Rule 1: 900 + the highest number.
    StraightFlush,
    /// Rule 2: 800 + the number that occurs four times.
    FourOfAKind,
    /// Rule 3: 700 + 10 x the triple's number + the pair's number.
    FullHouse,
    /// Rule 4: 600 + the highest number.
    Flush,
    /// Rule 5: 500 + the highest number.
    Straight,
    /// Rule 6: 400 + the triple's number.
    ThreeOfAKind,
    /// Rule 7: 300 + 10 x the higher pair's number + the lower pair's number.
    TwoPair,
    /// Rule 8: 200 + the pair's number.
    OnePair,
    /// Rule 9: 100 + the highest number.
    HighCard,
}

impl Rule {
    /// All rules, starting with rule 1.
    pub const ALL: [Self; 9] = [
        Self::StraightFlush,
        Self::FourOfAKind,
        Self::FullHouse,
        Self::Flush,
        Self::Straight,
        Self::ThreeOfAKind,
        Self::TwoPair,
        Self::OnePair,
        Self::HighCard,
    ];

    /// Returns the rule's number in the contest's problem statement, from 1 to 9.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    /// Returns a description of the hands that the rule applies to.
    pub const fn description(self) -> &'static str {
        match self {
            Self::StraightFlush => "one color, five consecutive numbers",
            Self::FourOfAKind => "four of a number",
            Self::FullHouse => "three of a number and two of another",
            Self::Flush => "one color",
            Self::Straight => "five consecutive numbers",
            Self::ThreeOfAKind => "three of a number",
            Self::TwoPair => "two pairs",
            Self::OnePair => "one pair",
            Self::HighCard => "anything else",
        }
    }

    pub(crate) const fn get_base_score(self) -> u16 {
        900 - 100 * self as u16
    }
}

/// Serializes the rule as its number.
#[cfg(feature = "serde")]
impl serde::Serialize for Rule {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.number())
    }
}
