//! Header detection: classifies the *preamble*, the lines above the first row.
//!
//! | Module | Purpose |
//! |---|---|
//! | `preamble` | the state machine, which combines the two strategies |
//! | `names` | strategy 1: finds the line that contains the requested column names |
//! | `positions` | strategy 2: finds the first row by its contents, if all columns are positions |
//! | `request`, `mode`, `contents` | the caller's columns, header declaration and row validator |
//! | `numbering` | recognizes the default header of a data frame, `0,1,2` |
//! | `line_queue` | defers `""` lines, which are records only below the header |

pub(crate) mod contents;
pub(crate) mod line_queue;
pub(crate) mod mode;
mod names;
pub(crate) mod numbering;
mod positions;
pub(crate) mod preamble;
pub(crate) mod request;
