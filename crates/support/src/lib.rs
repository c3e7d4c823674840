#![doc = include_str!("../README.md")]
#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

mod excerpt;
#[cfg(feature = "files")]
pub mod file;
pub mod parallel;
#[cfg(feature = "std")]
pub mod progress;

pub use excerpt::Excerpt;
