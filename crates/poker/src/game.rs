//! Games that are selected at run time. Only `catalog` distinguishes one game from another; all
//! other code reads a game's [`Description`].

mod batch;
mod catalog;
mod dealt_cards;
mod description;
mod properties;
mod scale;
mod strength;
mod variant;

pub use batch::GameBatch;
pub use catalog::Game;
pub use dealt_cards::DealtCards;
pub use description::{Deal, Description, Name, Play};
pub use scale::Scale;
pub use strength::{Holding, Strength};
pub use variant::{UnknownGame, Variant};
