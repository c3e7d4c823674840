//! The errors and the equity of `BoardOf`.

use cardfold_poker::board::{Board, BoardOf, Unavailable};
use cardfold_poker::rankings::ShortDeck;
use cardfold_tests::support::{assert_close, parse_card_set, unwrap_error_message};

use super::parse_hole;

#[test]
fn invalid_boards_are_rejected() {
    assert!(
        unwrap_error_message(Board::new(parse_card_set("AhKh"))).ends_with("3 to 5 cards, not 2")
    );
    assert!(
        unwrap_error_message(BoardOf::<ShortDeck>::new(parse_card_set("AhKh2h")))
            .contains("not in the short deck")
    );
    assert!(
        unwrap_error_message(Board::new(parse_card_set("AhKhQh")).unwrap().river_node())
            .ends_with("5 cards, not 3")
    );
}

#[test]
fn unavailable_hole_card_is_named() {
    let board = BoardOf::<ShortDeck>::new(parse_card_set("AhKhQh")).unwrap();
    for (hole, expected_card) in [(["Ah", "7c"], "Ah"), (["7c", "7c"], "7c"), (["7c", "2c"], "2c")]
    {
        let expected_error = Unavailable(expected_card.parse().unwrap());
        assert_eq!(board.strength(parse_hole(hole)), Err(expected_error));
    }
}

#[test]
fn tie_counts_as_half_a_win() {
    let board = Board::new(parse_card_set("AsKsQd2c2h")).unwrap();
    let record = board.strength(parse_hole(["Jh", "Tc"])).unwrap();
    // Nine combos have the same straight. It loses to 9 combos of AA, KK and QQ, to 18 of a two
    // with one of those ranks, and to the last two twos.
    assert_eq!((record.ties, record.losses), (9.0, 9.0 + 18.0 + 1.0));
    assert_close(record.equity(), (953.0 + 4.5) / 990.0);
}
