//! Counts the final category of ace-king suited over all 2,118,760 boards.

use cardfold_poker::{Category, HandError, PartialHand, cards::CardSet};

fn main() -> Result<(), HandError> {
    let hole = PartialHand::new("Ah Kh".parse()?)?;
    let mut category_counts = [0_u32; 9];
    hole.fold_completions::<7, _>(CardSet::FULL, (), |(), _, value| {
        category_counts[value.category().index()] += 1;
    });
    for (category, count) in Category::ALL.iter().zip(category_counts).rev() {
        println!("{category:16} {count:7}");
    }
    Ok(())
}
