//! The text output of `poker outs`.

use std::fmt::{self, Write};

use cardfold_cards::CardSet;
use cardfold_equity::{HalfOuts, Outs, PlayerOuts};

use crate::render::text::{BOLD, HIGHLIGHT, apply_style, format_percent};

pub fn write_outs(text: &mut String, player_names: &[String], outs: &Outs) -> fmt::Result {
    for (name, player) in player_names.iter().zip(&outs.players) {
        write_player(text, name, player, outs.unseen)?;
    }
    Ok(())
}

fn write_player(
    text: &mut String,
    name: &str,
    player: &PlayerOuts,
    unseen_count: usize,
) -> fmt::Result {
    let status = if player.leads {
        apply_style(HIGHLIGHT, "leads")
    } else {
        let label = if player.low.is_some() { "outs to scoop" } else { "outs" };
        let percentage = format_percent(player.probability);
        format!("{label}: {} of {unseen_count} cards, {}", player.outs.len(), percentage.trim())
    };
    let low_suffix = player.holding.low.map_or_default(|low| format!(", and {low}"));
    writeln!(
        text,
        "{} has {}{low_suffix}; {status}",
        apply_style(BOLD, name),
        player.holding.hand
    )?;
    for group in &player.groups {
        write_cards(text, group.category.name(), group.cards)?;
    }
    for (half_name, half) in [("high", player.high), ("low", player.low)] {
        if let Some(half) = half {
            write_half(text, half_name, &half)?;
        }
    }
    Ok(())
}

/// Writes the outs for one half of a hi-lo pot.
fn write_half(text: &mut String, half_name: &str, half: &HalfOuts) -> fmt::Result {
    if half.leads {
        return writeln!(text, "  the {half_name}\t\t{}", apply_style(HIGHLIGHT, "leads"));
    }
    write_cards(text, &format!("wins the {half_name}"), half.outs)?;
    if !half.ties.is_empty() {
        write_cards(text, &format!("ties the {half_name}"), half.ties)?;
    }
    Ok(())
}

fn write_cards(text: &mut String, label: &str, cards: CardSet) -> fmt::Result {
    writeln!(text, "  {label}\t{:2}\t{cards}", cards.len())
}
