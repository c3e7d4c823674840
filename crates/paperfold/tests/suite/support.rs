//! Constructors for values that are known to be valid.

use cardfold_paperfold::Folds;
use cardfold_paperfold::picture::Picture;
use tiny_skia::Pixmap;

pub fn make_folds(fold_count: u64) -> Folds {
    Folds::new(fold_count).unwrap()
}

pub fn make_picture(pattern: &str, fold_count: u64, size: u32) -> Picture {
    Picture::new(pattern.parse().unwrap(), make_folds(fold_count), size).unwrap()
}

pub fn render_png(picture: &Picture) -> Pixmap {
    Pixmap::decode_png(&picture.png().unwrap()).unwrap()
}
