//! Strategy charts: basic strategy, a player's own chart, and the chart file format.

pub(crate) mod basic;
pub(crate) mod cell;
pub(crate) mod file;
pub(crate) mod hand_state;
pub(crate) mod play_chart;
pub(crate) mod row;
pub(crate) mod selection;
