//! English descriptions of hands, and of the comparison between two hands.

mod explanation;
mod reason;
mod wording;

pub use explanation::Explanation;
pub use reason::Reason;
