//! Made hands and draws: the classes that hole cards hit on a board.

mod class;
mod classifier;
mod combo_hits;
mod flop_counter;
mod rules;

pub use class::{Hit, UnknownHit};
pub use classifier::HitClassifier;
pub use combo_hits::ComboHits;
pub use flop_counter::{FlopCounts, FlopHitCounter};
