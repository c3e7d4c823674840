//! The exact distribution of scores.

use alloc::vec::Vec;

use cardfold_cards::ColoredSet;

use crate::lookup::look_up_score;
use crate::{Hand, HandError, Rule, Score};

/// An exclusive upper bound on scores.
const SCORE_LIMIT: u16 = 1000;

/// The score distribution over all completions of a partial hand from the remaining cards.
///
/// ```
/// use cardfold_colored::{Odds, cards::ColoredSet};
/// let odds = Odds::of(ColoredSet::EMPTY)?;
/// assert_eq!((odds.hands, odds.rules[0].hands, odds.scores.len()), (376_992, 20, 153));
/// # Ok::<(), cardfold_colored::HandError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Odds {
    /// The number of completions.
    pub hands: u32,
    /// The mean score.
    pub mean: f64,
    /// The frequency of each rule, starting with rule 1.
    pub rules: [RuleOdds; 9],
    /// The frequency of each possible score, in descending order of score.
    pub scores: Vec<ScoreOdds>,
}

/// The frequency of one rule.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct RuleOdds {
    /// The scoring rule.
    pub rule: Rule,
    /// The number of completions that the rule applies to.
    pub hands: u32,
    /// The fraction of all completions, from 0 to 1.
    pub probability: f64,
}

/// The frequency of one score.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ScoreOdds {
    /// The score.
    pub score: Score,
    /// The number of completions with this score.
    pub hands: u32,
    /// The fraction of all completions, from 0 to 1.
    pub probability: f64,
}

impl Odds {
    /// Computes the distribution over all completions of `known_cards` to five cards.
    ///
    /// # Errors
    /// Returns [`HandError::Size`] if `known_cards` has more than five cards.
    #[doc(alias = "from_known_cards")]
    pub fn of(known_cards: ColoredSet) -> Result<Self, HandError> {
        let known_count = known_cards.len();
        let draw_count = Hand::SIZE.checked_sub(known_count).ok_or(HandError::Size(known_count))?;
        let mut counts_by_score = [0_u32; SCORE_LIMIT as usize];
        for drawn_cards in (!known_cards).subsets(draw_count) {
            counts_by_score[usize::from(look_up_score(known_cards | drawn_cards).get())] += 1;
        }
        let hand_count: u32 = counts_by_score.iter().sum();
        let divide_by_hand_count = |numerator: u32| f64::from(numerator) / f64::from(hand_count);
        let scores: Vec<ScoreOdds> = (0..SCORE_LIMIT)
            .rev()
            .map(|score| (Score(score), counts_by_score[usize::from(score)]))
            .filter(|&(_, hands)| hands > 0)
            .map(|(score, hands)| ScoreOdds {
                score,
                hands,
                probability: divide_by_hand_count(hands),
            })
            .collect();
        let rules = Rule::ALL.map(|rule| {
            let rule_scores = scores.iter().filter(|odds| odds.score.rule() == rule);
            let hands = rule_scores.map(|odds| odds.hands).sum();
            RuleOdds { rule, hands, probability: divide_by_hand_count(hands) }
        });
        let score_sum = scores.iter().map(|odds| odds.hands * u32::from(odds.score.get())).sum();
        Ok(Self { hands: hand_count, mean: divide_by_hand_count(score_sum), rules, scores })
    }
}
