//! Omaha, where exactly two of four to six hole cards play with exactly three from the board.
//!
//! Without a flush, only ranks matter. The board's five ranks select a table row with the best value
//! of each of the 91 pairs of hole ranks, and a hand's value is the maximum over its 6 to 15 pairs.
//! On K-9-8-5-4, A-K-3-2 looks up A-K, A-3, A-2, K-3, K-2 and 3-2, and the first is best: kings with
//! an ace. A flush is evaluated separately, in the one suit that has three cards on the board.
//!
//! The 1.5 MiB of tables are linked only into programs that use this module or [`Game`].
//!
//! ```
//! use cardfold_poker::omaha::OmahaHand;
//! let hand = OmahaHand::new("Ah 2c 3d Kd".parse()?, "4h 5h 8h 9h Ks".parse()?)?;
//! assert_eq!(hand.value().to_string(), "one pair, kings, ace-nine-eight kickers");
//! assert_eq!(hand.low().unwrap().to_string(), "eight-five-four-two-ace low");
//! # Ok::<(), cardfold_poker::HandError>(())
//! ```
//!
//! [`Game`]: crate::Game

pub(crate) mod batch;
pub(crate) mod components;
mod flush;
mod hand;
mod pair_tables;

pub use hand::OmahaHand;
