use std::assert_matches;

use cardfold_equity::poker::Game;
use cardfold_plot::PlotError;
use tiny_skia::Pixmap;

use crate::support::{find_text_after, list_texts, plot_range};

#[test]
fn partial_classes_show_their_weight_after_blockers() {
    let plot = plot_range("AA,KK,AKs:0.25", Game::Holdem, "Kh7d2c").unwrap();
    assert_eq!(find_text_after(&plot, "AA"), "AKs");
    assert_eq!(find_text_after(&plot, "KK"), "50%");
    assert_eq!(find_text_after(&plot, "AKs"), "19%");
    assert!(list_texts(&plot)[1].starts_with("combos: 12,"));
}

#[test]
fn png_fills_only_the_cells_of_the_range() {
    let png = plot_range("AKs", Game::Holdem, "").unwrap().to_png();
    let pixmap = Pixmap::decode_png(&png).unwrap();
    let is_filled = |&(row, column): &(u32, u32)| {
        let pixel = pixmap.pixel(2 * (18 + 38 * column), 2 * (60 + 38 * row)).unwrap();
        pixel.blue() > pixel.red()
    };
    let cells = (0..13).flat_map(|row| (0..13).map(move |column| (row, column)));
    assert_eq!(cells.filter(is_filled).collect::<Vec<_>>(), [(0, 1)]);
}

#[test]
fn omaha_range_is_rejected() {
    assert_matches!(plot_range("AA", Game::Omaha, ""), Err(PlotError::HandSize(4)));
}
