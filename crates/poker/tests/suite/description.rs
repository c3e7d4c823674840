//! Hand descriptions and comparisons.

use cardfold_cards::CardSet;
use cardfold_poker::Game::{Badugi, DeuceToSeven, Holdem, Razz, ShortDeck};
use cardfold_poker::{Explanation, Game, Shape};
use cardfold_tests::support::parse_card_set;

fn explain_hand(game: Game, cards: &str) -> Explanation {
    game.explain(parse_card_set(cards), CardSet::EMPTY).unwrap().hand
}

#[test]
fn description_names_kickers_and_best_cards_are_in_tie_break_order() {
    for (game, cards, expected_ranks, expected_description) in [
        (Holdem, "Qs Jh 9c 7h 3d 2c", "QJ973", "high card, queen-jack-nine-seven-three"),
        (Holdem, "6d 6h Qd 9h 4s", "66Q94", "one pair, sixes, queen-nine-four kickers"),
        (Holdem, "8s 8c Kh Kd Jd Js 2c", "KKJJ8", "two pair, kings and jacks, eight kicker"),
        (Holdem, "5s 5h 5d Jh 6d", "555J6", "three of a kind, fives, jack-six kickers"),
        (Holdem, "As 2d 3c 4h 5s Kd", "5432A", "straight, five high"),
        (Holdem, "As Js 8s 6s 5s 2s", "AJ865", "flush, ace-jack-eight-six-five"),
        (Holdem, "4s 4h 4d Kh Kd", "444KK", "full house, fours full of kings"),
        (Holdem, "4c 4d 4h 4s Td 9c 9d", "4444T", "four of a kind, fours, ten kicker"),
        (Holdem, "Th 9h 8h 7h 6h Ah", "T9876", "straight flush, ten high"),
        (ShortDeck, "As 6d 7c 8h 9s", "9876A", "straight, nine high"),
        (DeuceToSeven, "As 2d 3c 4h 5s", "A5432", "ace-five-four-three-two low"),
        (Razz, "As Ad 3c 3h 5s 5d Kc", "AAK53", "one pair, aces, king-five-three kickers"),
        (Badugi, "As 2s 3c 7h", "73A", "three-card hand, seven-three-ace"),
        (Badugi, "As 2d 3c Kh", "K32A", "badugi, king-three-two-ace"),
    ] {
        let hand = explain_hand(game, cards);
        let ranks: String = hand.best().iter().map(|card| card.rank().symbol()).collect();
        assert_eq!(ranks, expected_ranks);
        assert_eq!(hand.to_string(), expected_description);
    }
}

#[test]
fn shape_describes_two_to_seven_cards() {
    let describe_cards = |cards| Shape::of(parse_card_set(cards)).map(|shape| shape.to_string());
    assert_eq!(describe_cards("Ah Kh").unwrap(), "high card, ace-king");
    assert_eq!(describe_cards("Ah Ad").unwrap(), "one pair, aces");
    assert_eq!(describe_cards("Ah Kh Qh Jh").unwrap(), "high card, ace-king-queen-jack");
    assert_eq!(describe_cards("2h 2d 9c 9s").unwrap(), "two pair, nines and twos");
    assert_eq!(describe_cards("Ah Kh Qh Jh Th 2c").unwrap(), "royal flush");
    assert!(describe_cards("Ah").is_err());
}

#[test]
fn reason_names_deciding_category_or_card() {
    for (game, winner, loser, expected_reason) in [
        (Holdem, "AsJs8s6s5s", "QhJcTh9d8d", "flush beats straight"),
        (Holdem, "AsJs8s6s5s", "AhJh7h6h5h", "the third card decides: eight beats seven"),
        (Holdem, "QhJcTh9d8d", "As2d3c4h5s", "the top card decides: queen beats five"),
        (Holdem, "KhKd9s9c2d", "KsKc8s8cAd", "nines beat eights"),
        (Holdem, "KhKdKs9c9d", "KhKdKs6c6d", "nines beat sixes"),
        (Holdem, "KhKdAsQc2d", "KsKcAdJc9d", "the second kicker decides: queen beats jack"),
        (Holdem, "KhKdKsQc2d", "KhKdKsJc9d", "the kicker decides: queen beats jack"),
        (Razz, "KhQdJsTc9d", "AsAc2d3c4d", "no pair beats one pair"),
        (Badugi, "KhQdJsTc", "As2s3d4c", "badugi beats three-card hand"),
    ] {
        let (winner, loser) = (explain_hand(game, winner), explain_hand(game, loser));
        let reason = winner.versus(&loser).unwrap();
        assert_eq!(loser.versus(&winner), Some(reason));
        assert_eq!(reason.to_string(), expected_reason);
        assert!(!reason.is_tie());
    }
}

#[test]
fn equal_ranks_tie_only_within_one_ranking() {
    let wheel = explain_hand(Holdem, "As 2d 3c 4h 5s");
    let reason = wheel.versus(&explain_hand(Holdem, "Ah 2c 3d 4s 5c")).unwrap();
    assert!(reason.is_tie());
    let json = serde_json::to_string(&reason).unwrap();
    assert_eq!(json, r#""the same ranks play, and suits never break a tie""#);
    assert_eq!(wheel.versus(&explain_hand(Razz, "As 2d 3c 4h 5s")), None);
}
