//! Folded and hidden hands.

use cardfold_poker::{Game, Seat, SeatHand, Showdown, ShowdownError, Variant};
use cardfold_tests::support::{parse_card_set, unwrap_error_message};

use super::{BOARD, get_payouts};

/// Settles `hands` with a bet of 10 each.
fn settle_hands(game: &str, board: &str, hands: &[&str]) -> Result<Vec<u64>, ShowdownError> {
    let variant: Variant = game.parse().unwrap();
    let hands: Vec<SeatHand> = hands.iter().map(|text| text.parse().unwrap()).collect();
    let seats = Seat::from_hands(variant, &hands, &vec![10; hands.len()])?;
    let showdown =
        Showdown { game: variant.game(), board: parse_card_set(board), seats, dead_money: 0 };
    Ok(get_payouts(&showdown.settle()?))
}

#[test]
fn fold_keywords_and_question_marks_parse_as_folded_seat() {
    for text in ["muck", "FOLD", " ???? ", "?? ??"] {
        assert_eq!(Seat::parse(text, 1), Ok(Seat::folded(1)));
    }
    assert!(Seat::parse("??Ah", 1).is_err());
    assert!(Seat::parse("?", 1).is_err());
}

#[test]
fn hidden_hand_wins_when_all_other_seats_folded() {
    for game in Game::ALL.iter().map(|game| game.name()).chain(["plo5"]) {
        assert_eq!(settle_hands(game, "", &["fold", "????", "muck"]), Ok(vec![0, 30, 0]), "{game}");
    }
    for game in ["holdem", "plo8"] {
        assert_eq!(settle_hands(game, BOARD, &["????", "fold"]), Ok(vec![20, 0]), "{game}");
    }
}

#[test]
fn hidden_winner_has_no_holding_on_complete_board() {
    let hands = [SeatHand::Hidden, SeatHand::Folded];
    let seats = Seat::from_hands(Game::Holdem, &hands, &[1, 1]).unwrap();
    let settlement =
        Showdown { board: parse_card_set(BOARD), seats, ..Showdown::default() }.settle().unwrap();
    assert_eq!(settlement.players[0].holding, None);
}

#[test]
fn contested_hidden_hand_counts_as_mucked() {
    assert_eq!(settle_hands("holdem", BOARD, &["????", "4h5d"]), Ok(vec![0, 20]));
    let result = settle_hands("holdem", BOARD, &["????", "fold", "????"]);
    assert_eq!(result, Err(ShowdownError::NoLiveSeat));
}

#[test]
fn from_hands_validates_bet_count_and_hole_card_count() {
    let result = Seat::from_hands(Game::Holdem, &[SeatHand::Hidden; 2], &[1]);
    assert_eq!(result, Err(ShowdownError::BetCount { actual: 1, expected: 2 }));
    assert!(
        unwrap_error_message(settle_hands("plo5", "", &["fold", "AhKhQhJh"]))
            .starts_with("seat 2:")
    );
}
