//! Prints the mean score after shuffling one card of a hand back into the deck and drawing again.

use cardfold_colored::{Hand, HandError, Odds};

fn main() -> Result<(), HandError> {
    let hand: Hand = "R1 R2 R3 R5 B1".parse()?;
    println!("no redraw: {}", hand.score());
    for card in hand.cards() {
        println!("redraw {card}: {:.1}", Odds::of(hand.cards().without(card))?.mean);
    }
    Ok(())
}
