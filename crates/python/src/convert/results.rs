//! Converts a library's result to the Python dataclass with the same fields.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use serde::Serialize;

use super::error::Result;

/// A dataclass in the package's Python source, imported on first use.
pub struct ResultClass {
    module: &'static str,
    name: &'static str,
    constructor: PyOnceLock<Py<PyAny>>,
}

impl ResultClass {
    pub const fn new(module: &'static str, name: &'static str) -> Self {
        Self { module, name, constructor: PyOnceLock::new() }
    }

    /// Returns an instance with the serialized fields of `result`.
    pub fn instantiate<'py>(
        &self,
        py: Python<'py>,
        result: &impl Serialize,
    ) -> Result<Bound<'py, PyAny>> {
        self.instantiate_from_fields(serialize_fields(py, result)?)
    }

    /// Returns an instance that takes ownership of the dict `fields`.
    pub fn instantiate_from_fields<'py>(
        &self,
        fields: Bound<'py, PyAny>,
    ) -> Result<Bound<'py, PyAny>> {
        let py = fields.py();
        let constructor = self.constructor.get_or_try_init(py, || {
            let class = py.import(self.module)?.getattr(self.name)?;
            let result_module = py.import("cardfold._result")?;
            result_module.call_method1("make_result_constructor", (class,)).map(Bound::unbind)
        })?;
        Ok(constructor.bind(py).call1((fields,))?)
    }
}

/// Serializes `result` to dicts and lists, with the structure of its JSON.
pub fn serialize_fields<'py>(
    py: Python<'py>,
    result: &impl Serialize,
) -> Result<Bound<'py, PyAny>> {
    Ok(pythonize::pythonize(py, result)?)
}
