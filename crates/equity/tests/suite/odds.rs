//! The results by combo, hand class and category.

use cardfold_equity::poker::Category;
use cardfold_equity::*;
use cardfold_tests::support::*;

use crate::support::{build_options, parse_holdem, parse_spot};

#[test]
fn class_equity_is_the_weighted_mean_of_its_combos() {
    let spot = parse_holdem(&["AKs,AhKh:0.5,22", "QsQd"]).board(parse_card_set("Jh7h3c"));
    let odds = spot.solve(&Options { combos: true, ..Options::default() }).unwrap();
    let class_odds = parse_holdem(&["AKs,AhKh:0.5", "QsQd"]).board(spot.board).exact().unwrap();
    let [aces, ace_king_suited, ..] = HandClass::grid()[0];
    assert_close(
        odds.players[0].class_equity(ace_king_suited).unwrap(),
        class_odds.players[0].equity,
    );
    assert_eq!((odds.players[0].class_equity(aces), odds.deals), (None, None));
}

#[test]
fn class_std_error_is_that_of_the_weighted_mean_of_its_combos() {
    let options = Options { combos: true, ..build_options(Accuracy::Samples(5000)) };
    let player = parse_holdem(&["AA,AKs", "QQ"]).solve(&options).unwrap().players.remove(0);
    let suited_combos =
        player.combos.iter().flatten().filter(|combo| combo.cards.ranks().len() == 2);
    let get_deal_count = |combo: &ComboOdds| combo.samples.unwrap() as f64;
    let variances = suited_combos
        .clone()
        .map(|combo| (get_deal_count(combo) * combo.std_error.unwrap()).powi(2));
    let expected = variances.sum::<f64>().sqrt() / suited_combos.map(get_deal_count).sum::<f64>();
    assert_close(player.class_odds("AKs".parse().unwrap()).unwrap().std_error.unwrap(), expected);
}

#[test]
fn combos_are_sorted_by_descending_equity_and_then_by_cards() {
    let spot = parse_holdem(&["random", "22+:0.000001,AK"]).board(parse_card_set("Jh7h2c9s"));
    let odds = spot.solve(&Options { combos: true, ..Options::default() }).unwrap();
    let combos = odds.players[0].combos.as_ref().unwrap();
    assert_eq!(combos.len(), 1128);
    assert!(combos.iter().map(|combo| (-combo.equity, combo.cards.bits())).is_sorted());
}

#[test]
fn short_deck_categories_rank_a_flush_above_a_full_house() {
    let spot = parse_spot("short-deck", &["AhKh", "QcJc"]).board(parse_card_set("AsKd9hTh"));
    let odds = spot.solve(&Options { categories: true, ..Options::default() }).unwrap();
    let categories = odds.players[0].categories.unwrap().map(|odds| odds.category);
    assert_eq!(categories[5..7], [Category::FullHouse, Category::Flush]);
}
