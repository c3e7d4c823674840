//! The text output of `cardfold colored`.

use std::fmt::{self, Write};

use cardfold_colored::{Explanation, Odds};

use super::text::{BOLD, apply_style, format_bar, format_count, format_heading, format_percent};

pub fn write_score(text: &mut String, explanation: &Explanation) -> fmt::Result {
    let score = apply_style(BOLD, explanation.score);
    writeln!(text, "{score}  {}  ({})", explanation.description, explanation.arithmetic)
}

/// Writes the probability of each rule and, if `include_scores` is true, of each score.
pub fn write_odds(text: &mut String, odds: &Odds, include_scores: bool) -> fmt::Result {
    let format_cells = |hand_count, probability| {
        let (percentage, bar) = (format_percent(probability), format_bar(probability));
        format!("{:>7}\t{percentage:>11}\t{bar}", format_count(hand_count))
    };
    writeln!(text, "{}", format_heading("rule\thand\t  hands\tprobability"))?;
    for row in &odds.rules {
        let cells = format_cells(row.hands, row.probability);
        writeln!(text, "{}\t{}\t{cells}", row.rule.number(), row.rule.description())?;
    }
    if include_scores {
        writeln!(text, "\n{}", format_heading("score\t  hands\tprobability"))?;
        for row in &odds.scores {
            writeln!(text, "{}\t{}", row.score, format_cells(row.hands, row.probability))?;
        }
    }
    writeln!(text, "\nhands: {}, mean score: {:.3}", format_count(odds.hands), odds.mean)
}
