//! Reads arrays with one weight per combo.

use cardfold_poker::Combo;
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use super::arrays::to_array;
use super::error::{Result, add_row_context, make_value_error};

/// A contiguous array of finite weights, whose last axis has the 1,326 combos.
pub struct WeightArray<'py, T: Element>(PyReadonlyArrayDyn<'py, T>);

impl<'py, T: Element + Copy + Into<f64>> WeightArray<'py, T> {
    /// Validates `array_like`, and copies it if its element type or layout differs.
    pub fn new(array_like: &Bound<'py, PyAny>) -> Result<Self> {
        let array = to_array(array_like)?;
        if array.shape().last() != Some(&Combo::COUNT) {
            return Err(make_value_error(format_args!(
                "the array needs a weight for each of the 1326 combos, but its shape is {:?}",
                array.shape()
            )));
        }
        let array = match array.cast::<PyArrayDyn<T>>() {
            Ok(array) if array.is_c_contiguous() => array.clone(),
            _ => array
                .call_method1("astype", (T::get_dtype(array.py()), "C", "same_kind"))?
                .cast_into()
                .map_err(PyErr::from)?,
        };
        let weights = Self(array.try_readonly()?);
        // One infinity or NaN would propagate to every sum. Unlike `all`, `fold` is vectorized.
        let is_finite = |row: &[T; Combo::COUNT]| {
            row.iter().fold(true, |is_finite, &weight| is_finite & weight.into().is_finite())
        };
        if let Some(row_index) = weights.as_rows()?.iter().position(|row| !is_finite(row)) {
            let error = make_value_error("a weight is infinite or not a number");
            return Err(add_row_context(row_index, error));
        }
        Ok(weights)
    }

    pub fn shape(&self) -> &[usize] {
        self.0.shape()
    }

    pub fn as_rows(&self) -> Result<&[[T; Combo::COUNT]]> {
        Ok(self.0.as_slice()?.as_chunks().0)
    }

    pub fn as_single_row(&self) -> Result<&[T; Combo::COUNT]> {
        match self.as_rows()? {
            [row] => Ok(row),
            _ => Err(make_value_error(format_args!(
                "the array must be one row of weights, but its shape is {:?}",
                self.shape()
            ))),
        }
    }
}
