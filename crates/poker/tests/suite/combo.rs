//! The combo index.

use cardfold_poker::Combo;

#[test]
fn combos_are_ordered_by_card_ordinals() {
    let first_combos: Vec<_> = Combo::all().take(4).map(|combo| combo.to_string()).collect();
    assert_eq!(first_combos, ["2d2c", "2h2c", "2h2d", "2s2c"]);
}

#[test]
fn combos_round_trip_through_cards_and_index() {
    for combo in Combo::all() {
        assert_eq!(Combo::new(combo.cards()), Ok(combo));
        assert_eq!(Combo::from_index(combo.index()), Some(combo));
    }
}

#[test]
fn invalid_index_and_card_count_are_rejected() {
    assert!(Combo::from_index(1326).is_none());
    assert!("AhKhQh".parse::<Combo>().is_err());
}
