//! The order of two-card combos in arrays.

use cardfold_poker::Combo;
use pyo3::prelude::*;

use crate::convert::{Cards, Object, Result, make_array};

/// Return the ordinals of all 1,326 two-card combos, in the order of every per-combo array.
///
/// >>> cardfold.combos()[:3].tolist()
/// [[1, 0], [2, 0], [2, 1]]
#[pyfunction(name = "combos")]
pub fn list_combos(py: Python<'_>) -> Result<Object<'_>> {
    let ordinals = Combo::all().flat_map(Combo::pair).map(|card| card.ordinal() as u8);
    make_array(py, ordinals.collect(), vec![Combo::COUNT, 2])
}

/// Return the index of the two cards `hole` in a per-combo array.
///
/// >>> cardfold.combo_index("AsAh")
/// 1325
#[pyfunction(name = "combo_index")]
pub fn get_combo_index(hole: Cards) -> Result<usize> {
    Ok(Combo::new(hole.0)?.index())
}
