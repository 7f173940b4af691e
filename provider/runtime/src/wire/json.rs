//! Values as state holds them. In a dynamic place a value is `{"value":…,"type":…}`.
//!
//! Reading goes one level at a time through `RawValue`. That keeps every digit of a number, and
//! lets the type come after the value that it describes.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Depth, Error, Result, type_json};
use crate::value::{Object, Type, Value};

/// Reads a value. State outlives schemas, so an attribute that `ty` lacks is dropped and one that
/// the state lacks is null.
pub fn decode(json: &[u8], ty: &Type) -> Result<Value> {
    let json = serde_json::from_slice(json).map_err(|_| Error::new("it is not valid JSON"))?;
    read(json, ty, Depth::default(), TypeSource::Schema)
}

/// Reads JSON that comes with no type, as `jsondecode` does: into tuples and objects.
pub fn decode_untyped(json: &str) -> Result<Value> {
    let json = serde_json::from_str(json).map_err(|_| Error::new("it is not valid JSON"))?;
    read(json, &implied_type(json, Depth::default())?, Depth::default(), TypeSource::Stored)
}

/// Writes a value. Unknowns and infinities have no form in state.
pub fn encode(value: &Value, ty: &Type) -> Result<String> {
    let mut json = String::new();
    write(&mut json, value, ty)?;
    Ok(json)
}

/// Where the type that a value is read by comes from. A type that was stored with its value has to
/// fit it exactly; a schema may have moved on.
#[derive(Clone, Copy, PartialEq)]
enum TypeSource {
    Schema,
    Stored,
}

#[derive(Deserialize)]
struct WithType<'a> {
    #[serde(borrow)]
    value: &'a RawValue,
    #[serde(borrow, rename = "type")]
    ty: &'a RawValue,
}

fn read(json: &RawValue, ty: &Type, depth: Depth, source: TypeSource) -> Result<Value> {
    if json.get() == "null" {
        return Ok(Value::Null(ty.clone()));
    }
    match ty {
        Type::Bool => match json.get() {
            "true" | r#""true""# | r#""1""# => Ok(Value::Bool(true)),
            "false" | r#""false""# | r#""0""# => Ok(Value::Bool(false)),
            _ => Err(Error::expected(ty)),
        },
        Type::String => primitive_text(json, ty).map(Value::String),
        Type::Number => Ok(Value::Number(primitive_text(json, ty)?.parse()?)),
        Type::Dynamic => {
            let stored: WithType = parse(json, ty)?;
            match type_json::decode_at(stored.ty.get().as_bytes(), depth)? {
                Type::Dynamic if stored.value.get() != "null" => Err(Error::expected(ty)),
                ty => read(stored.value, &ty, depth, TypeSource::Stored),
            }
        }
        Type::List(_) | Type::Set(_) | Type::Tuple(_) => {
            let depth = depth.deeper()?;
            let mut items = Vec::new();
            for (index, item) in parse::<Vec<&RawValue>>(json, ty)?.into_iter().enumerate() {
                let (step, ty) = super::item_of(ty, index)?;
                items.push(read(item, ty, depth, source).map_err(|error| error.within(step))?);
            }
            super::sequence(ty, items)
        }
        Type::Map(_) | Type::Object(_) => {
            let depth = depth.deeper()?;
            let mut stored: BTreeMap<String, &RawValue> = parse(json, ty)?;
            if source == TypeSource::Schema
                && let Type::Object(attributes) = ty
            {
                let find = |name| stored.get(name).copied().unwrap_or(RawValue::NULL);
                stored = attributes.keys().map(|name| (name.clone(), find(name))).collect();
            }
            let mut entries = Object::new();
            for (key, entry) in stored {
                let (step, ty) = super::entry_of(ty, &key)?;
                let entry = read(entry, ty, depth, source).map_err(|error| error.within(step))?;
                entries.insert(key, entry);
            }
            super::mapping(ty, entries)
        }
    }
}

fn implied_type(json: &RawValue, depth: Depth) -> Result<Type> {
    match json.get().as_bytes() {
        b"null" => Ok(Type::Dynamic),
        b"true" | b"false" => Ok(Type::Bool),
        [b'"', ..] => Ok(Type::String),
        [b'[', ..] => {
            let mut items = Vec::new();
            for item in parse::<Vec<&RawValue>>(json, &Type::Dynamic)? {
                items.push(implied_type(item, depth.deeper()?)?);
            }
            Ok(Type::tuple(items))
        }
        [b'{', ..] => {
            let entries: BTreeMap<String, &RawValue> = parse(json, &Type::Dynamic)?;
            let mut attributes = Vec::new();
            for (name, entry) in &entries {
                attributes.push((name.as_str(), implied_type(entry, depth.deeper()?)?));
            }
            Ok(Type::object(attributes))
        }
        _ => Ok(Type::Number),
    }
}

/// The text of a string, or the spelling of a number or bool. As in the CLI's own reader, these
/// convert to each other, so state survives a change between them.
fn primitive_text(json: &RawValue, ty: &Type) -> Result<String> {
    match json.get().as_bytes() {
        [b'"' | b'[' | b'{', ..] => parse(json, ty),
        _ => Ok(json.get().to_owned()),
    }
}

/// Parses one level of JSON. Serde's own messages quote the value, so they are replaced.
fn parse<'a, T: Deserialize<'a>>(json: &'a RawValue, ty: &Type) -> Result<T> {
    serde_json::from_str(json.get()).map_err(|_| Error::expected(ty))
}

fn write(json: &mut String, value: &Value, ty: &Type) -> Result<()> {
    if let Some(ty) = super::type_to_attach(value, ty) {
        json.push_str(r#"{"value":"#);
        write(json, value, &ty)?;
        json.push_str(&format!(r#","type":{}}}"#, type_json::encode(&ty)));
        return Ok(());
    }
    super::check_fit(value, ty)?;
    match value {
        Value::Null(_) => json.push_str("null"),
        Value::Unknown(..) => return Err(Error::new("state cannot hold an unknown value")),
        Value::Bool(flag) => json.push_str(&flag.to_string()),
        Value::Number(number) if number.is_finite() => json.push_str(&number.to_string()),
        Value::Number(_) => return Err(Error::new("state cannot hold infinity")),
        Value::String(text) => json.push_str(&quote(text)),
        Value::List(..) | Value::Set(..) | Value::Tuple(_) => {
            json.push('[');
            for (index, (_, item)) in value.children().enumerate() {
                if index > 0 {
                    json.push(',');
                }
                let (step, ty) = super::item_of(ty, index)?;
                write(json, item, ty).map_err(|error| error.within(step))?;
            }
            json.push(']');
        }
        Value::Map(_, entries) | Value::Object(entries) => {
            json.push('{');
            for (index, (key, entry)) in entries.iter().enumerate() {
                if index > 0 {
                    json.push(',');
                }
                json.push_str(&quote(key));
                json.push(':');
                let (step, ty) = super::entry_of(ty, key)?;
                write(json, entry, ty).map_err(|error| error.within(step))?;
            }
            json.push('}');
        }
    }
    Ok(())
}

fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
