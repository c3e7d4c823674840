//! Prints the EV of the next round as cards are dealt from a two-deck shoe.

use cardfold_blackjack::{Rules, Shoe, Table, cards::parse_ranks};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut shoe = Shoe::of_decks(2)?;
    for round in ["5 6 4 K 3 5", "2 6 5 9 4 3 7", "A K Q 10 A J"] {
        shoe = shoe.without(parse_ranks(round)?)?;
        println!("after {round}: {:+.3}%", 100.0 * Table::new(shoe, Rules::default())?.edge().ev);
    }
    Ok(())
}
