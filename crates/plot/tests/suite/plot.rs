use std::{assert_matches, fs};

use cardfold_equity::poker::Game;
use cardfold_plot::{PlotError, PlotPath};

use crate::support::plot_range;

#[test]
fn extension_selects_the_format() {
    let directory = tempfile::tempdir().unwrap();
    let plot = plot_range("AA", Game::Holdem, "").unwrap();
    for (name, signature) in [("range.svg", &b"<svg"[..]), ("range.PNG", b"\x89PNG")] {
        let path = directory.path().join(name);
        plot.save(&PlotPath::try_from(path.clone()).unwrap()).unwrap();
        assert!(fs::read(path).unwrap().starts_with(signature));
    }
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 2);
}

#[test]
fn write_error_names_the_file() {
    let directory = tempfile::tempdir().unwrap();
    let path = PlotPath::try_from(directory.path().join("missing/range.svg")).unwrap();
    let error = plot_range("AA", Game::Holdem, "").unwrap().save(&path).unwrap_err();
    assert_matches!(error, PlotError::Write { path, .. } if path.ends_with("range.svg"));
}
