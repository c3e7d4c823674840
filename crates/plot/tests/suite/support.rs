use cardfold_equity::cards::CardSet;
use cardfold_equity::poker::Game;
use cardfold_equity::ranges::AnyRange;
use cardfold_plot::{Plot, PlotError};

/// Returns the content of each `text` element. It panics unless the SVG is well-formed XML.
pub fn list_texts(plot: &Plot) -> Vec<String> {
    let svg = plot.to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name("text"));
    elements.map(|node| node.text().unwrap().trim().to_owned()).collect()
}

/// Returns the text after `label`. For a hand class with a value, that is the value.
pub fn find_text_after(plot: &Plot, label: &str) -> String {
    list_texts(plot).into_iter().skip_while(|text| text != label).nth(1).unwrap()
}

pub fn plot_range(text: &str, game: Game, board: &str) -> Result<Plot, PlotError> {
    let range = AnyRange::parse(text, game).unwrap();
    Plot::from_range(&range.summary(board.parse().unwrap(), CardSet::EMPTY).unwrap())
}
