//! Tests against a brute-force matcher and against known counts.
#![allow(clippy::float_cmp, reason = "these tests assert exact equality")]

mod any_range;
mod combo {
    mod algebra;
    mod class;
    mod notation;
    mod range;
}
mod export;
mod hand_order;
mod hits;
mod pattern {
    mod algebra;
    mod ambiguous;
    mod card_list;
    mod monker;
    mod notation;
    mod stud;
    mod summary;
    mod weights;
}
mod serialization;
mod support;
