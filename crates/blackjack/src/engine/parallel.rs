//! Parallel maps over card values.

use cardfold_support::parallel::map_in_order;

use super::hands::{Hand, build_player_hands};
use super::up_card::UpCard;
use crate::model::by_value::ByValue;
use crate::model::value::Value;
use crate::table::Table;
use crate::table::shoe::Shoe;

/// This crate's own feature flag, since another crate may enable threads in `cardfold-support`.
pub(crate) const HAS_THREADS: bool = cfg!(feature = "threads");

/// Applies `map_value` in parallel to each value that `shoe` contains. The other values get `None`.
pub(crate) fn map_shoe_values<T: Send>(
    shoe: Shoe,
    map_value: impl Fn(Value) -> T + Sync,
) -> ByValue<Option<T>> {
    let map_if_present = |value| (shoe.count(value) > 0).then(|| map_value(value));
    let mut results = map_in_order(Value::ALL, HAS_THREADS, map_if_present).into_iter();
    ByValue::from_fn(|_| results.next().flatten())
}

impl Table {
    /// Calls `map_up_card` in parallel with each possible up card and the graph of all player
    /// hands.
    pub(crate) fn map_up_cards<T: Send>(
        &self,
        map_up_card: impl Fn(&mut UpCard, &[Hand]) -> T + Sync,
    ) -> ByValue<Option<T>> {
        let (shoe, rules) = (self.shoe(), self.rules());
        let hands = build_player_hands(&[], shoe, rules);
        map_shoe_values(shoe, |up| map_up_card(&mut UpCard::new(up, shoe, rules), &hands))
    }
}
