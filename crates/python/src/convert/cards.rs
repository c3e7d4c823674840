//! Extracts sets of cards from strings, ordinals and iterables of them.

use std::fmt::Display;

use cardfold_cards::{Card, CardOf, CardSet, Deck, Excerpt, SetOf, Standard};
use cardfold_poker::Combo;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyList, PyString};

use super::arguments::iterate_items;
use super::error::{BindingError, Result, make_type_error, make_value_error};

/// Distinct cards, given as one string or as any iterable of strings and ordinals.
#[derive(Clone, Copy)]
pub struct Cards<D: Deck = Standard>(pub SetOf<D>);

/// Exactly two cards, given as for [`Cards`].
pub struct HoleCards(pub [Card; 2]);

pub fn get_cards_or_empty(cards: Option<Cards>) -> CardSet {
    cards.map_or(CardSet::EMPTY, |cards| cards.0)
}

pub fn make_ordinal_error<D: Deck>(ordinal: impl Display) -> BindingError {
    let max_ordinal = SetOf::<D>::FULL.len() - 1;
    make_value_error(format_args!("{ordinal} is not a card: ordinals are 0 to {max_ordinal}"))
}

#[cold]
pub(super) fn make_duplicate_error<D: Deck>(card: CardOf<D>) -> BindingError {
    make_value_error(format_args!("{card} appears twice, but the deck has only one of each card"))
}

/// Converts `cards`, in any of the forms of [`Cards`], to a set.
#[inline]
pub fn extract_cards<D: Deck>(cards: &Bound<'_, PyAny>) -> Result<SetOf<D>> {
    let mut set = SetOf::EMPTY;
    if let Ok(list) = cards.cast_exact::<PyList>() {
        for item in list {
            insert_item(&mut set, &item)?;
        }
    } else if let Ok(text) = cards.cast::<PyString>() {
        set = text.to_str()?.parse()?;
    } else {
        for item in iterate_items(cards, "cards, such as 'Ah Kh' or [50, 46]")? {
            insert_item(&mut set, &item?)?;
        }
    }
    Ok(set)
}

#[inline(always)]
fn insert_item<D: Deck>(set: &mut SetOf<D>, item: &Bound<'_, PyAny>) -> Result<()> {
    let cards = if item.is_exact_instance_of::<PyInt>() {
        extract_ordinal(item)?.into()
    } else if let Ok(text) = item.cast_exact::<PyString>() {
        text.to_str()?.parse()?
    } else {
        extract_non_builtin_item(item)?
    };
    *set = set.disjoint_union(cards).map_err(make_duplicate_error)?;
    Ok(())
}

#[inline(always)]
fn extract_ordinal<D: Deck>(item: &Bound<'_, PyAny>) -> Result<CardOf<D>> {
    let ordinal = item.extract::<i64>().ok();
    let card = ordinal.and_then(|ordinal| CardOf::from_ordinal(ordinal.try_into().ok()?));
    card.ok_or_else(|| make_ordinal_error::<D>(Excerpt::new(item.to_string()).as_str()))
}

/// Handles the slow path: a subclass of `str`, or a type with `__index__`, such as NumPy's scalars.
fn extract_non_builtin_item<D: Deck>(item: &Bound<'_, PyAny>) -> Result<SetOf<D>> {
    if let Ok(text) = item.cast::<PyString>() {
        return Ok(text.to_str()?.parse()?);
    }
    if item.is_instance_of::<PyBool>() || !item.hasattr(pyo3::intern!(item.py(), "__index__"))? {
        let ordinal = SetOf::<D>::FULL.len() - 2;
        let card = CardOf::<D>::from_ordinal(ordinal).expect("the ordinal is below the deck size");
        return Err(make_type_error(&format!("a card, such as '{card}' or {ordinal}"), item));
    }
    Ok(extract_ordinal(item)?.into())
}

impl<D: Deck> FromPyObject<'_, '_> for Cards<D> {
    type Error = BindingError;

    #[inline]
    fn extract(cards: Borrowed<'_, '_, PyAny>) -> Result<Self> {
        extract_cards(&cards).map(Self)
    }
}

impl FromPyObject<'_, '_> for HoleCards {
    type Error = BindingError;

    fn extract(cards: Borrowed<'_, '_, PyAny>) -> Result<Self> {
        Ok(Self(Combo::new(extract_cards(&cards)?)?.pair()))
    }
}
