//! Serde implementations: a value is an integer, a hand is a list of cards, and a game is its name.

use alloc::string::String;

use cardfold_cards::CardSet;
use serde::de::Error;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::description::{Explanation, Reason};
use crate::evaluator::{HandOf, ValueOf};
use crate::game::Game;
use crate::rankings::Ranking;

impl<R: Ranking> Serialize for ValueOf<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

impl<'de, R: Ranking> Deserialize<'de> for ValueOf<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(u16::deserialize(deserializer)?).map_err(Error::custom)
    }
}

impl<R: Ranking> Serialize for HandOf<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.cards().serialize(serializer)
    }
}

impl<'de, R: Ranking> Deserialize<'de> for HandOf<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(CardSet::deserialize(deserializer)?).map_err(Error::custom)
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(Error::custom)
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Explanation", 4)?;
        fields.serialize_field("value", &self.value())?;
        fields.serialize_field("category", &self.category())?;
        fields.serialize_field("best", self.best())?;
        fields.serialize_field("description", &format_args!("{self}"))?;
        fields.end()
    }
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
