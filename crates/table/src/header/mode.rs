//! The caller's declaration of whether a table has a header.

/// Whether a table has a header. Declare it when the first line is valid as either a header or a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HeaderMode {
    /// Detects the header. An ambiguous line, such as `0,1,2` in a table of numbers, is an error.
    #[default]
    Auto,
    /// The table has a header. The first non-empty line is never a row, and neither is an ambiguous
    /// line below a title. A requested column such as `3` is a name if the header has that name.
    Present,
    /// The table has no header, so the requested columns must be positions. A title is still
    /// skipped, unless it has several delimited cells.
    Absent,
}
