//! The properties that derive from a game's description.

use cardfold_poker::Game;
use cardfold_tests::support::{parse_card_set, unwrap_error_message};

fn filter_game_names(predicate: fn(Game) -> bool) -> Vec<&'static str> {
    Game::ALL.iter().filter(|&&game| predicate(game)).map(|game| game.name()).collect()
}

#[test]
fn predicates_select_expected_games() {
    assert_eq!(filter_game_names(Game::needs_board), ["omaha", "omaha-hilo"]);
    assert_eq!(filter_game_names(Game::is_hi_lo), ["omaha-hilo", "stud-hilo"]);
    let holdem_variants = ["holdem", "short-deck", "short-deck-trips-high"];
    assert_eq!(filter_game_names(Game::has_two_hole_cards), holdem_variants);
}

#[test]
fn combine_cards_accepts_splits_that_are_not_omaha_sized() {
    for (hole, board) in [("AhKhQh", "JhTh2c3d"), ("AhKhQhJhTh", "2c3d")] {
        assert_eq!(
            Game::Holdem.combine_cards(parse_card_set(hole), parse_card_set(board)),
            Ok(parse_card_set("AhKhQhJhTh2c3d"))
        );
    }
}

#[test]
fn unseen_removes_board_and_dead_cards_from_deck() {
    assert_eq!(
        Game::Razz.unseen(parse_card_set("Ah"), parse_card_set("2c")),
        Ok(!parse_card_set("Ah2c"))
    );
    assert!(
        unwrap_error_message(Game::ShortDeck.unseen(parse_card_set("2c"), parse_card_set("")))
            .starts_with("2c is not in")
    );
}
