//! Matches the elements that a list or set holds with those in an API's answer.

use serde_json::value::RawValue;

use super::raw::Result;
use crate::lifecycle::likeness;
use crate::schema::Attribute;
use crate::value::Value;
use crate::wire::Error;

/// An element of an answer, merged into the held element at `place`. A new one has no place.
pub struct Element {
    pub place: Option<usize>,
    pub value: Value,
}

/// Whether the held elements have anything that an answer would not bring back.
pub fn hold_more_than_answers(attribute: &Attribute, held: &Value) -> bool {
    let is_unanswered =
        |own: &Attribute| own.sensitive || !own.read_back || own.wire_name.is_none();
    held.children().any(|(_, element)| has_value(attribute, element, is_unanswered))
}

/// Pairs each item of an answer with the held element that it stands for, and merges the two. The
/// result is in the order of the answer.
pub fn pair(
    attribute: &Attribute,
    held: &Value,
    items: &[&RawValue],
    merge: &dyn Fn(Option<&Value>, &RawValue) -> Result<Value>,
) -> Result<Vec<Element>> {
    let mut unused: Vec<_> = held.children().map(|(_, element)| element).enumerate().collect();
    let mut elements = Vec::new();
    for json in items {
        elements.push(Element { place: None, value: merge(None, json)? });
    }

    let unchanged = |held: &Value, merged: &Value| held == merged;
    let alike = |held: &Value, merged: &Value| match (held.as_object(), merged.as_object()) {
        (Some(before), Some(after)) => {
            let is_guess = !can_be_told(attribute) && has_made_secret(attribute, held);
            !is_guess && likeness(attribute, before) == likeness(attribute, after)
        }
        _ => false,
    };
    for is_match in [&unchanged as &dyn Fn(&Value, &Value) -> bool, &alike] {
        for (element, json) in elements.iter_mut().zip(items).filter(|(own, _)| own.place.is_none())
        {
            for (index, &(place, held)) in unused.iter().enumerate() {
                let value = merge(Some(held), json)?;
                if is_match(held, &value) {
                    *element = Element { place: Some(place), value };
                    unused.remove(index);
                    break;
                }
            }
        }
    }

    let has_stranger = elements.iter().any(|element| element.place.is_none());
    let loses_secret = unused.iter().any(|(_, held)| has_made_secret(attribute, held));
    if attribute.matched_by.is_none() && has_stranger && loses_secret {
        return Err(Error::new(
            "an element with a secret has changed or been replaced, and the provider's schema needs \
             `matched_by` to tell which",
        ));
    }
    Ok(elements)
}

/// Whether the elements can be told apart in an answer, by an argument that is read back and is
/// neither computed nor secret.
fn can_be_told(attribute: &Attribute) -> bool {
    let is_telling = |own: &Attribute| !own.is_computed() && !own.sensitive && own.read_back;
    attribute.body().is_some_and(|body| body.attributes.iter().any(is_telling))
}

/// Whether the element holds a secret that the API made, which no configuration can restore.
fn has_made_secret(attribute: &Attribute, element: &Value) -> bool {
    has_value(attribute, element, |own| own.is_computed() && own.any(|part| part.sensitive))
}

fn has_value(attribute: &Attribute, element: &Value, test: fn(&Attribute) -> bool) -> bool {
    let (Some(body), Some(object)) = (attribute.body(), element.as_object()) else { return false };
    let is_set = |value: &Value| value.is_known() && !value.is_null();
    body.attributes.iter().any(|own| own.any(test) && is_set(&object[own.name]))
}
