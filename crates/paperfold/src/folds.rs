//! A validated fold count.

use core::fmt;

use crate::error::{Error, MAX_FOLDS};

/// A fold count, from 0 to 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "u64", into = "u64"))]
#[doc(alias = "order")]
pub struct Folds(u8);

impl Folds {
    /// The maximum fold count: with more folds, crease numbers would overflow a `u64`.
    pub const MAX: Self = Self(MAX_FOLDS);

    /// Validates `fold_count`.
    ///
    /// # Errors
    /// Returns [`Error::TooManyFolds`] if `fold_count` exceeds [`Self::MAX`].
    pub const fn new(fold_count: u64) -> Result<Self, Error> {
        if fold_count <= Self::MAX.0 as u64 {
            Ok(Self(fold_count as u8))
        } else {
            Err(Error::TooManyFolds(fold_count))
        }
    }

    /// Returns the fold count.
    pub const fn get(self) -> u32 {
        self.0 as u32
    }

    /// Returns the number of creases in the strip: 2^n - 1 for n folds.
    pub const fn crease_count(self) -> u64 {
        ((1_u128 << self.0) - 1) as u64
    }
}

impl TryFrom<u64> for Folds {
    type Error = Error;

    fn try_from(fold_count: u64) -> Result<Self, Error> {
        Self::new(fold_count)
    }
}

impl From<Folds> for u64 {
    fn from(folds: Folds) -> Self {
        folds.0.into()
    }
}

impl fmt::Display for Folds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
