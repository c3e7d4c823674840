//! Winners, odd chips and reruns.

use cardfold_poker::{CashTerms, Game};
use cardfold_tests::support::parse_card_set;

use super::{BOARD, build_showdown, compute_payouts, get_payouts};

#[test]
fn odd_chips_go_to_lowest_seat_indices() {
    let seats = [("fold", 2), ("Ah4d", 10), ("Ad4h", 10), ("As4c", 10)];
    assert_eq!(compute_payouts(&build_showdown(Game::Holdem, BOARD, &seats, 0)), [0, 11, 11, 10]);
}

#[test]
fn odd_chip_of_hi_lo_pot_goes_to_high_half() {
    let seats = [("Ah4dKsQs", 10), ("JhJdKcKd", 10)];
    assert_eq!(compute_payouts(&build_showdown(Game::OmahaHiLo, BOARD, &seats, 1)), [10, 11]);
}

#[test]
fn equal_hi_lo_hands_differ_by_at_most_one_chip() {
    let seats = [("As2s3dKh", 0), ("Ad2d3cKc", 0), ("Ac2c3sKd", 0)];
    for chips in 1..40 {
        let payouts =
            compute_payouts(&build_showdown(Game::OmahaHiLo, "4h5h6cJdTs", &seats, chips));
        assert!(payouts.iter().all(|payout| (chips / 3..=chips.div_ceil(3)).contains(payout)));
    }
}

#[test]
fn showdown_without_bets_reports_winner_and_reason() {
    let showdown = build_showdown(Game::Holdem, BOARD, &[("KhKd", 0), ("AhAd", 0)], 0);
    let pots = showdown.settle().unwrap().pots;
    assert_eq!((pots.len(), pots[0].high.winners[0].seat), (1, 1));
    assert_eq!(pots[0].high.reason.unwrap().to_string(), "aces beat kings");
}

#[test]
fn winner_can_have_seat_index_above_64() {
    let mut seats = vec![("fold", 1); 100];
    seats.extend([("KhKd", 1), ("AhAd", 1)]);
    assert_eq!(compute_payouts(&build_showdown(Game::Holdem, BOARD, &seats, 0))[101], 102);
}

#[test]
fn each_pot_is_split_among_boards() {
    let seats = [("AhAd", 3), ("KhKd", 10), ("QhQd", 10)];
    let showdown = build_showdown(Game::Holdem, BOARD, &seats, 2);
    let terms = CashTerms {
        rake: 0,
        reruns: vec![parse_card_set("2c7d9h3sKc"), parse_card_set("2c7d9h3sQc")],
    };
    // The main pot of 11 splits into 4, 4 and 3, and the side pot of 14 into 5, 5 and 4.
    assert_eq!(get_payouts(&showdown.settle_with(&terms).unwrap()), [4, 14, 7]);
}
