//! Card values, totals and plays. Nothing here depends on a shoe or on the rules.

pub(crate) mod by_value;
pub(crate) mod multiset;
pub(crate) mod play;
pub(crate) mod situation;
pub(crate) mod total;
pub(crate) mod value;
