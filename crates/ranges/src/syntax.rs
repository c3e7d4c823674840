//! The syntax that two-card ranges and pattern ranges share.

pub(crate) mod cursor;
pub(crate) mod export;
pub(crate) mod weight;
