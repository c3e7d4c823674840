//! Parsers of card notation.
//!
//! | Module | Purpose |
//! |---|---|
//! | `sets`, `shoe` | the entry points, for distinct cards and for cards from a multi-deck shoe |
//! | `fast_path` | table lookups for the common notation, `AhKh` |
//! | `scanner` | the tokenizer for every notation, which also reports errors |
//! | `spellings`, `separators` | the lexical rules for one card, and for the text between cards |

pub(crate) mod error;
pub(crate) mod fast_path;
mod scanner;
pub(crate) mod separators;
pub(crate) mod sets;
pub(crate) mod shoe;
mod spellings;
