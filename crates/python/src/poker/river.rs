//! A solver's terminal node on the river.

use cardfold_poker::Combo;
use cardfold_poker::board::{self, Stakes, Weight};
use numpy::{Element, PyArrayDyn};
use pyo3::prelude::*;

use crate::convert::{Object, Result, import_numpy, make_array};
use crate::ranges::extract_weight_array;

/// Computes every combo's payoff from an opponent's combo weights. See `Board.river_node`.
///
/// `opponent` is a `Range`, or an array whose last axis has the 1,326 combos. The result is float32
/// for a float32 array, and float64 otherwise.
///
/// >>> node = cardfold.Board("Ks 8s 7d 3c Ts").river_node()
/// >>> float(node.showdown([1.0] * 1326)[cardfold.combo_index("AsQs")])
/// 990.0
#[pyclass(frozen, module = "cardfold")]
pub struct RiverNode(pub Box<board::RiverNode>);

#[derive(Clone, Copy)]
enum PayoffRule {
    Showdown,
    Fold,
    Custom(Stakes),
}

#[pymethods]
impl RiverNode {
    /// Return, for each combo, the `opponent` weight that it beats minus the weight that beats it.
    #[pyo3(name = "showdown")]
    fn compute_showdown_payoffs<'py>(&self, opponent: &Object<'py>) -> Result<Object<'py>> {
        self.compute_payoffs(PayoffRule::Showdown, opponent)
    }

    /// Return, for each combo, the total `opponent` weight that it does not block.
    #[pyo3(name = "fold")]
    fn compute_fold_payoffs<'py>(&self, opponent: &Object<'py>) -> Result<Object<'py>> {
        self.compute_payoffs(PayoffRule::Fold, opponent)
    }

    /// Return each combo's payoff, given the amounts `win`, `tie` and `loss` per unit of weight.
    #[pyo3(name = "payoffs", signature = (opponent, *, win, tie, loss))]
    fn compute_custom_payoffs<'py>(
        &self,
        opponent: &Object<'py>,
        win: f64,
        tie: f64,
        loss: f64,
    ) -> Result<Object<'py>> {
        self.compute_payoffs(PayoffRule::Custom(Stakes { win, tie, loss }), opponent)
    }
}

impl RiverNode {
    fn compute_payoffs<'py>(
        &self,
        rule: PayoffRule,
        opponent: &Object<'py>,
    ) -> Result<Object<'py>> {
        import_numpy(opponent.py())?;
        match opponent.is_instance_of::<PyArrayDyn<f32>>() {
            true => self.compute_typed_payoffs::<f32>(rule, opponent),
            false => self.compute_typed_payoffs::<f64>(rule, opponent),
        }
    }

    fn compute_typed_payoffs<'py, T>(
        &self,
        rule: PayoffRule,
        opponent: &Object<'py>,
    ) -> Result<Object<'py>>
    where
        T: Weight + Element + Default + Into<f64>,
    {
        let (py, weights) = (opponent.py(), extract_weight_array::<T>(opponent)?);
        let weight_rows = weights.as_rows()?;
        let mut payoffs = vec![T::default(); weight_rows.len() * Combo::COUNT];
        py.detach(|| {
            for (weight_row, payoff_row) in weight_rows.iter().zip(payoffs.as_chunks_mut().0) {
                match rule {
                    PayoffRule::Showdown => self.0.showdown(weight_row, payoff_row),
                    PayoffRule::Fold => self.0.fold(weight_row, payoff_row),
                    PayoffRule::Custom(stakes) => self.0.payoffs(stakes, weight_row, payoff_row),
                }
            }
        });
        make_array(py, payoffs, weights.shape().to_vec())
    }
}
