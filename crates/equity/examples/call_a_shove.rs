//! Lists the hands that have the equity to call an all-in from the top 15% of hands.

use cardfold_equity::{HandClass, Options, Range, Spot};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (call_amount, final_pot) = (9.0, 20.5);
    let required_equity = call_amount / final_pot;
    let spot = Spot::holdem([Range::random(), "15%".parse()?]);
    let odds = spot.solve(&Options { combos: true, ..Options::default() })?;
    let is_profitable =
        |class: &HandClass| odds.players[0].class_equity(*class) > Some(required_equity);
    let calling_classes = HandClass::grid().concat().into_iter().filter(is_profitable);
    let calling_combos = calling_classes.flat_map(HandClass::combos).map(|combo| (combo, 1.0));
    println!("call with {}", Range::from_combos(calling_combos)?);
    Ok(())
}
