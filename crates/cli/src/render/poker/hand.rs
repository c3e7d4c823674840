//! The text output for one hand: `poker rank` and `poker class`.

use std::fmt::{self, Write};

use cardfold_poker::{Class, Explanation, Game, Holding};

use crate::render::text::{BOLD, DIM, apply_style, format_count, format_percent, join_items};

/// Returns the description of `hand`, followed by its best cards.
pub fn format_hand(hand: &Explanation) -> String {
    let best_cards = join_items(hand.best(), " ");
    format!("{hand}  {}", apply_style(DIM, format_args!("({best_cards})")))
}

fn format_value_and_hand(hand: &Explanation) -> String {
    format!("{}\t{}", apply_style(BOLD, hand.value()), format_hand(hand))
}

/// Writes one line for `holding`, or a line for each half if `game` is hi-lo.
pub fn write_holding(text: &mut String, game: Game, holding: &Holding) -> fmt::Result {
    let high_cells = format_value_and_hand(&holding.hand);
    if !game.is_hi_lo() {
        return writeln!(text, "{high_cells}");
    }
    let low_cells = holding.low.as_ref().map_or_else(|| "none".into(), format_value_and_hand);
    writeln!(text, "high\t{high_cells}\nlow\t{low_cells}")
}

pub fn write_class(text: &mut String, class: &Class) -> fmt::Result {
    writeln!(text, "{}", format_value_and_hand(&class.example))?;
    let (hand_count, better_count) = (format_count(class.hands), format_count(class.better));
    writeln!(
        text,
        "{hand_count} five-card hands have this value, and {better_count} a higher one"
    )?;
    writeln!(text, "it beats {} of all five-card hands", format_percent(class.beats).trim())
}
