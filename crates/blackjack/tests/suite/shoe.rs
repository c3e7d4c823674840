//! Shoes, decks and shoe options.

use cardfold_blackjack::cards::{CardSet, parse_shoe_cards};
use cardfold_blackjack::{Decks, Error, Shoe, ShoeOptions, ShoeSource, Value};
use cardfold_tests::support::*;

use crate::fixtures::SINGLE_DECK;

fn validate_cards(deck_count: u32, cards: &str) -> Result<(), Error> {
    Decks::new(deck_count)?.require(&parse_shoe_cards(cards)?)
}

#[test]
fn shoe_round_trips_as_ten_counts_or_inf() {
    let shoe = Shoe::of_decks(1).unwrap();
    assert_eq!(shoe.to_string(), SINGLE_DECK);
    assert_eq!("[4, 4, 4, 4, 4, 4, 4, 4, 4, 16]".parse(), Ok(shoe));
    assert!("1,2,3".parse::<Shoe>().is_err());
    assert_serializes_as(&shoe, &format!("[{SINGLE_DECK}]"));
    assert_serializes_as(&Shoe::INFINITE, r#""inf""#);
}

#[test]
fn shoe_size_is_limited_to_a_million_decks() {
    let build_tens_shoe = |ten_count| Shoe::new([0, 0, 0, 0, 0, 0, 0, 0, 0, ten_count]);
    assert!(build_tens_shoe(52_000_000).is_ok() && build_tens_shoe(52_000_001).is_err());
    assert!(Decks::new(0).is_err() && Decks::new(u32::MAX).is_err());
    assert_eq!(Decks::new(8).map(Decks::get), Ok(8));
}

#[test]
fn decks_limit_the_copies_of_each_card_and_rank() {
    for (deck_count, cards, extra_card, reported_card) in [
        (1, "5h 5s 5", "5♥", "5h"),
        (1, "Th", "10h", "Th"),
        (2, "Kd Kd", "Kd", "Kd"),
        (1, "K K Kh Ks Q Q Q Q", "Kd", "K"),
        (2, "J J J J J J J J", "J", "J"),
        (1, "1 A Ah As", "1", "A"),
    ] {
        let excess_cards = format!("{cards} {extra_card}");
        assert_eq!(validate_cards(deck_count, cards), Ok(()));
        let actual_message = unwrap_error_message(validate_cards(deck_count, &excess_cards));
        assert!(
            actual_message.starts_with(&format!("{reported_card} is listed too often")),
            "{actual_message}"
        );
        assert_eq!(validate_cards(deck_count + 1, &excess_cards), Ok(()));
    }
}

#[test]
fn ten_without_a_suit_represents_any_ten_valued_card() {
    let all_tens = format!("Th Ts Td Tc K K K K {}", "T 10 ".repeat(4));
    assert_eq!(validate_cards(1, &all_tens), Ok(()));
    assert_eq!(validate_cards(1, &format!("{all_tens} Q")), Err(Error::NotInShoe(Value::Ten)));
}

#[test]
fn deck_accepts_all_of_its_cards() {
    assert_eq!(validate_cards(1, &CardSet::FULL.to_string()), Ok(()));
}

#[test]
fn shoe_options_check_suits_only_for_full_decks() {
    let cards = parse_shoe_cards("5h").unwrap();
    let decks = Decks::new(1).unwrap();
    let [deck_options, count_options] =
        [ShoeSource::Decks(decks), ShoeSource::Counts(decks.shoe())]
            .map(|source| ShoeOptions::new(source, cards.clone()).unwrap());
    assert!(deck_options.build_shoe(&cards).is_err());
    assert_eq!(count_options.build_shoe(&cards), decks.shoe().without([Value::Five]));
    assert_eq!(count_options.require_no_seen_cards(), Err(Error::SeenCardsWithCount));
}
