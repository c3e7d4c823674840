//! One row of a table: its delimiter, its cells, and the indices of the requested columns.

pub(crate) mod delimiter;
pub(crate) mod entry;
pub(crate) mod layout;
pub(crate) mod record;
