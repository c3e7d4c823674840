//! The 13 by 13 grid of starting hands, and its heat-map cells.

use std::fmt::{self, Write};

use anstyle::{Ansi256Color, AnsiColor};
use cardfold_equity::{HandClass, Odds};

use crate::render::text::{DIM, apply_style, join_items};

/// ANSI 256-color codes, from red to green.
const COLOR_SCALE: [u8; 7] = [203, 209, 215, 221, 185, 149, 77];

/// The grid cell of one hand class or one card. It displays as four characters.
pub enum Cell {
    Empty,
    /// The estimate has too few samples to display.
    Undersampled,
    /// A label, on a background from red at `color_level` 0 to green at 1.
    Value {
        label: String,
        color_level: f64,
    },
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Value { label, color_level } => {
                let color_index = (color_level * (COLOR_SCALE.len() - 1) as f64).round() as usize;
                let style = AnsiColor::Black.on(Ansi256Color(COLOR_SCALE[color_index]));
                apply_style(style, format_args!("{label:>4}"))
            }
            Self::Undersampled => apply_style(DIM, "   ?"),
            Self::Empty => apply_style(DIM, "   ."),
        })
    }
}

/// Returns whether an estimate has too few samples. `sample_count` is `None` for an exact result.
pub fn is_undersampled(sample_count: Option<u64>) -> bool {
    sample_count.is_some_and(|count| count < Odds::MIN_DISPLAY_SAMPLES)
}

pub fn write_grid(text: &mut String, create_cell: impl Fn(HandClass) -> Cell) -> fmt::Result {
    for row in HandClass::grid() {
        writeln!(text, "{}", join_items(row.map(&create_cell), " "))?;
    }
    Ok(())
}
