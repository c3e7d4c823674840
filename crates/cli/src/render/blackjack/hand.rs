//! The EVs of one hand, and the dealer's probabilities.

use std::fmt::{self, Write};

use cardfold_blackjack::{Advice, DealerReport};

use crate::render::text::{
    HIGHLIGHT, PLAIN, apply_style, format_bar, format_heading, format_percent,
};

pub fn write_advice(text: &mut String, advice: &Advice) -> fmt::Result {
    writeln!(text, "{}", format_heading("play\tEV per unit bet"))?;
    for (play, ev) in advice.ev.allowed() {
        let style = if play == advice.best { HIGHLIGHT } else { PLAIN };
        writeln!(
            text,
            "{}\t{}",
            apply_style(style, play),
            apply_style(style, format_args!("{ev:+.6}"))
        )?;
    }
    if advice.before_peek {
        writeln!(
            text,
            "\nthese EVs include dealer blackjacks, since early surrender comes before the peek"
        )?;
    }
    writeln!(text, "\nbust probability of the next card: {}", format_percent(advice.bust).trim())?;
    if let Some(insurance) = advice.insurance {
        let recommendation = if insurance.pays { "take" } else { "decline" };
        writeln!(text, "insurance: {recommendation} (EV {:+.6} per unit)", insurance.ev)?;
    }
    Ok(())
}

pub fn write_dealer_odds(text: &mut String, report: &DealerReport) -> fmt::Result {
    let odds = report.outcomes;
    let rows = [
        ("17", odds.seventeen),
        ("18", odds.eighteen),
        ("19", odds.nineteen),
        ("20", odds.twenty),
        ("21", odds.twenty_one),
        ("blackjack", odds.blackjack),
        ("bust", odds.bust),
    ];
    writeln!(text, "{}", format_heading("outcome\tprobability"))?;
    for (outcome, probability) in rows {
        writeln!(
            text,
            "{outcome}\t{:>11}\t{}",
            format_percent(probability),
            format_bar(probability)
        )?;
    }
    Ok(())
}
