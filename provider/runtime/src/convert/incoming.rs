//! An API's answer, as JSON, merged into the value that a struct holds.

use serde_json::value::RawValue;

use super::blanks::{hides_secret, is_empty, unmask_entries};
use super::raw::{Fields, Result, is_null, parse};
use super::{elements, plain};
use crate::lifecycle::make_null;
use crate::schema::nested::{update_attributes, update_objects};
use crate::schema::{Attribute, Body, Mode, Nesting, Shape};
use crate::value::{Object, Step, Value};

/// How to read an answer.
#[derive(Clone, Copy)]
pub struct Merge {
    /// Whether the answer is the whole object, so that a field which it lacks is empty.
    pub is_whole: bool,
    /// Whether it answers an update. A computed secret that it withholds then stays unknown, for
    /// the prior state to fill.
    pub is_update: bool,
    /// Whether the object is inside a sensitive attribute.
    pub is_secret: bool,
}

impl Merge {
    /// What one attribute holds after the answer. `held` is the object that has it.
    pub fn attribute(
        self,
        attribute: &Attribute,
        held: Option<&Object>,
        fields: &Fields<'_>,
    ) -> Result<Value> {
        let merge = Self { is_secret: self.is_secret || attribute.sensitive, ..self };
        let held = match held {
            Some(held) => held[attribute.name].clone(),
            None if merge.awaits_secret(attribute) => Value::unknown(attribute.ty()),
            None => Value::Null(attribute.ty()),
        };
        let Some(wire_name) = attribute.wire_name else { return or_unset(attribute, held) };
        let merged = match fields.get(wire_name) {
            _ if attribute.write_only || !attribute.read_back => merge.keep(attribute, held),
            None => merge.absent(attribute, held),
            Some(json) => merge.answered(attribute, held, json),
        };
        merged.map_err(|error| error.within(Step::Attribute(attribute.name.into())))
    }

    fn keep(self, attribute: &Attribute, mut held: Value) -> Result<Value> {
        let holds_secret = self.is_secret || attribute.any(|part| part.sensitive);
        if !(self.is_update && holds_secret) {
            make_null(&mut held);
        } else if !self.is_secret {
            null_all_but_secrets(attribute, &mut held);
        }
        or_unset(attribute, held)
    }

    fn absent(self, attribute: &Attribute, held: Value) -> Result<Value> {
        // What cannot change in place was not emptied, and taking it so would replace the object.
        let is_fixed = attribute.stable || attribute.rule.is_some() || attribute.replace.is_some();
        let is_withheld = self.is_secret || has_made_secret(attribute, &held);
        if !self.is_whole || is_fixed || is_withheld || !held.is_known() {
            return self.keep(attribute, held);
        }
        match &attribute.default {
            _ if is_empty(&held) && !held.is_null() => Ok(held),
            Some(default) if !is_empty(default) => Ok(Value::Null(attribute.ty())),
            Some(_) | None => or_unset(attribute, Value::Null(attribute.ty())),
        }
    }

    fn answered(self, attribute: &Attribute, held: Value, json: &RawValue) -> Result<Value> {
        let mut answered = match attribute.inner() {
            _ if is_null(json) => Value::Null(attribute.ty()),
            None => plain::read(&attribute.ty(), &held, json)?,
            Some((Nesting::Single | Nesting::Group, body)) => {
                self.object(body, Some(&held), json)?
            }
            Some((Nesting::Map, body)) => self.map(body, &held, json)?,
            Some((Nesting::List, body)) => {
                Value::list(body.ty.clone(), self.elements(attribute, body, &held, json)?)
            }
            Some((Nesting::Set, body)) => {
                Value::set(body.ty.clone(), self.elements(attribute, body, &held, json)?)
            }
        };
        if self.is_secret {
            if hides_secret(&answered) {
                return self.keep(attribute, held);
            }
            unmask_entries(&mut answered, &held);
        }
        // Few APIs tell null from empty, and the CLI insists on the one that was configured.
        let may_be_unset = attribute.mode == Mode::Optional && attribute.default.is_none();
        let was_unset = may_be_unset && held.is_null() && is_empty(&answered);
        let was_empty = attribute.mode != Mode::Computed && answered.is_null() && is_empty(&held);
        or_unset(attribute, if was_unset || was_empty { held } else { answered })
    }

    fn object(self, body: &Body, held: Option<&Value>, json: &RawValue) -> Result<Value> {
        if is_null(json) {
            return Ok(Value::Null(body.ty.clone()));
        }
        self.fields(body, held.and_then(Value::as_object), &parse(json, "an object")?)
    }

    fn fields(self, body: &Body, held: Option<&Object>, fields: &Fields<'_>) -> Result<Value> {
        let mut object = Object::new();
        for attribute in &body.attributes {
            object.insert(attribute.name.to_owned(), self.attribute(attribute, held, fields)?);
        }
        Ok(Value::Object(object))
    }

    fn map(self, body: &Body, held: &Value, json: &RawValue) -> Result<Value> {
        let mut entries = Object::new();
        for (key, json) in parse::<Fields<'_>>(json, "an object")? {
            let held = if let Value::Map(_, held) = held { held.get(&key) } else { None };
            let entry = self.object(body, held, json);
            entries.insert(key, entry.map_err(|error| error.within(Step::Element))?);
        }
        Ok(Value::Map(body.ty.clone(), entries))
    }

    fn elements(
        self,
        attribute: &Attribute,
        body: &Body,
        held: &Value,
        json: &RawValue,
    ) -> Result<Vec<Value>> {
        let items: Vec<&RawValue> = parse(json, "a list")?;
        let has_identity = attribute.matched_by.is_some();
        let goes_by_place = matches!(attribute.inner(), Some((Nesting::List, _)))
            && !has_identity
            && !elements::hold_more_than_answers(attribute, held);
        if goes_by_place {
            let mut held = held.children().map(|(_, element)| element);
            let merged = items.iter().enumerate().map(|(index, json)| {
                let element = self.object(body, held.next(), json);
                element.map_err(|error| error.within(Step::Index(index)))
            });
            return merged.collect();
        }
        let mut paired = elements::pair(attribute, held, &items, &|held, json| {
            self.object(body, held, json).map_err(|error| error.within(Step::Element))
        })?;
        if has_identity {
            // The API may sort them. Ours keep their order, and new ones follow.
            paired.sort_by_key(|element| element.place.unwrap_or(usize::MAX));
        }
        Ok(paired.into_iter().map(|element| element.value).collect())
    }

    fn awaits_secret(self, attribute: &Attribute) -> bool {
        self.is_update && self.is_secret && attribute.is_computed()
    }
}

/// Whether a read-only attribute holds a secret somewhere inside.
fn has_made_secret(attribute: &Attribute, held: &Value) -> bool {
    attribute.mode == Mode::Computed && attribute.any(|part| part.sensitive) && !held.is_null()
}

fn null_all_but_secrets(attribute: &Attribute, value: &mut Value) {
    match attribute.body() {
        _ if attribute.sensitive => {}
        Some(body) if value.is_known() => update_objects(value, |_, object| {
            update_attributes(body, object, null_all_but_secrets);
        }),
        Some(_) | None => make_null(value),
    }
}

/// The value or, for a null, what the attribute holds when a configuration leaves it out.
fn or_unset(attribute: &Attribute, value: Value) -> Result<Value> {
    if !value.is_null() {
        return Ok(value);
    }
    Ok(match &attribute.shape {
        Shape::Block(Nesting::Group, body) => {
            let defaults = Merge { is_whole: false, is_update: false, is_secret: false };
            defaults.fields(body, None, &Fields::new())?
        }
        Shape::Block(Nesting::List, body) => Value::list(body.ty.clone(), []),
        Shape::Block(Nesting::Set, body) => Value::set(body.ty.clone(), []),
        Shape::Block(Nesting::Map, body) => Value::map(body.ty.clone(), []),
        Shape::Block(Nesting::Single, _) | Shape::Attributes(..) | Shape::Plain(_) => {
            attribute.default.clone().unwrap_or_else(|| Value::Null(attribute.ty()))
        }
    })
}
