//! Checks the crate against the oracles and known values. The modules mirror those of the source.

mod creases;
mod curve;
mod geometry;
mod pattern;
mod picture;
mod stored;
mod support;
