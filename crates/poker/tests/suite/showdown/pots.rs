//! Side pots and uncalled bets.

use cardfold_poker::{Game, Rake, ShowdownError};

use super::{BOARD, build_showdown, compute_payouts};

#[test]
fn side_pots_start_only_at_live_all_in() {
    let seats = [("AhAd", 50), ("fold", 80), ("KhKd", 300), ("QhQd", 200)];
    let showdown = build_showdown(Game::Holdem, BOARD, &seats, 7);
    let pots = showdown.build_pots(&Rake::default()).unwrap();
    let pot_summaries: Vec<_> =
        pots.pots.iter().map(|pot| (pot.chips, &pot.eligible[..])).collect();
    assert_eq!(pot_summaries, [(207, &[0, 2, 3][..]), (330, &[2, 3][..])]);
    assert_eq!(pots.uncalled_bets, [0, 0, 100, 0]);
    assert_eq!(compute_payouts(&showdown), [207, 0, 430, 0]);
}

#[test]
fn bets_above_largest_live_bet_are_returned() {
    let seats = [("fold", 90), ("fold", 70), ("AhAd", 20), ("KhKd", 10)];
    assert_eq!(compute_payouts(&build_showdown(Game::Holdem, BOARD, &seats, 0)), [70, 50, 70, 0]);
}

#[test]
fn seat_without_bet_wins_only_dead_money() {
    let seats = [("AhAd", 0), ("KhKd", 5), ("QhQd", 5)];
    assert_eq!(compute_payouts(&build_showdown(Game::Holdem, BOARD, &seats, 9)), [9, 10, 0]);
}

#[test]
fn chip_overflow_is_rejected() {
    let showdown = build_showdown(Game::Holdem, BOARD, &[("AhAd", u64::MAX), ("KhKd", 1)], 0);
    assert_eq!(showdown.settle(), Err(ShowdownError::TooManyChips));
}
