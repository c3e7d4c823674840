//! A brute-force matcher for patterns, which tries every assignment of cards to slots.
//!
//! A slot is a rank, a rank variable (`R`, `O`, `N`), `*`, `[A-J]`, `[2s,7,h]` or `$W`, with an
//! optional suit or suit variable after it.

use crate::poker::Card;

struct Slot<'a> {
    rank_text: &'a str,
    suit_letter: Option<char>,
}

fn parse_slot(text: &str) -> Slot<'_> {
    match text.strip_suffix(['c', 'd', 'h', 's', 'w', 'x', 'y', 'z']) {
        Some(rank_text) => Slot { rank_text, suit_letter: text.chars().next_back() },
        None => Slot { rank_text: text, suit_letter: None },
    }
}

fn parse_literal_rank(text: &str) -> Option<i8> {
    "23456789TJQKA".find(text).filter(|_| text.len() == 1).map(|index| index as i8 + 2)
}

fn parse_literal_suit(letter: Option<char>) -> Option<u8> {
    "cdhs".find(letter?).map(|index| index as u8)
}

/// Returns whether each of `slots` matches the card at the same index of `cards`.
pub fn matches_in_order(slots: &[String], cards: &[Card]) -> bool {
    let iter_assignments = || slots.iter().map(|slot| parse_slot(slot)).zip(cards);
    iter_assignments().all(|(slot, &(rank, suit))| {
        let is_rank_match = match slot.rank_text {
            "*" => true,
            "[A-J]" => rank >= 11,
            "[2s,7,h]" => (rank, suit) == (2, 3) || rank == 7 || suit == 2,
            "$W" => rank == 14 || rank <= 5,
            "R" | "O" | "N" => iter_assignments().all(|(other_slot, &(other_rank, _))| {
                match other_slot.rank_text {
                    "R" | "O" | "N" => {
                        (other_slot.rank_text == slot.rank_text) == (other_rank == rank)
                    }
                    text => parse_literal_rank(text) != Some(rank),
                }
            }),
            text => parse_literal_rank(text) == Some(rank),
        };
        let is_suit_match = match slot.suit_letter {
            None => true,
            Some('w'..='z') => iter_assignments().all(|(other_slot, &(_, other_suit))| {
                match other_slot.suit_letter {
                    Some('w'..='z') => {
                        (other_slot.suit_letter == slot.suit_letter) == (other_suit == suit)
                    }
                    letter => parse_literal_suit(letter) != Some(suit),
                }
            }),
            letter => parse_literal_suit(letter) == Some(suit),
        };
        is_rank_match && is_suit_match
    })
}

/// Returns whether distinct cards of `hand` match `slots` in some order.
pub fn matches_any_order(slots: &[String], hand: &[Card]) -> bool {
    fn search_permutations(slots: &[String], cards: &mut [Card], slot_index: usize) -> bool {
        slot_index == slots.len()
            || (slot_index..cards.len()).any(|card_index| {
                cards.swap(slot_index, card_index);
                let is_match = matches_in_order(&slots[..=slot_index], cards)
                    && search_permutations(slots, cards, slot_index + 1);
                cards.swap(slot_index, card_index);
                is_match
            })
    }
    search_permutations(slots, &mut hand.to_vec(), 0)
}

/// Returns every ordering of `cards`.
pub fn list_permutations(cards: &[Card]) -> Vec<Vec<Card>> {
    let Some((&card, other_cards)) = cards.split_first() else { return vec![Vec::new()] };
    let mut permutations = Vec::new();
    for shorter_permutation in list_permutations(other_cards) {
        for index in 0..cards.len() {
            let mut permutation = shorter_permutation.clone();
            permutation.insert(index, card);
            permutations.push(permutation);
        }
    }
    permutations
}
