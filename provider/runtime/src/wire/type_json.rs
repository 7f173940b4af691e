//! Types as JSON: `"string"`, `["list","number"]`, `["object",{"id":"string"}]`.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use super::{Depth, Error, Result};
use crate::value::Type;

pub fn encode(ty: &Type) -> String {
    to_json(ty).to_string()
}

pub fn decode(json: &[u8]) -> Result<Type> {
    decode_at(json, Depth::default())
}

pub(super) fn decode_at(json: &[u8], depth: Depth) -> Result<Type> {
    read(serde_json::from_slice(json).map_err(|_| malformed())?, depth)
}

fn to_json(ty: &Type) -> Json {
    let inner = match ty {
        Type::Dynamic | Type::Bool | Type::Number | Type::String => return json!(ty.kind()),
        Type::List(element) | Type::Set(element) | Type::Map(element) => to_json(element),
        Type::Tuple(items) => items.iter().map(to_json).collect(),
        Type::Object(attributes) => {
            attributes.iter().map(|(name, ty)| (name, to_json(ty))).collect()
        }
    };
    Json::Array(vec![ty.kind().into(), inner])
}

fn read(json: &RawValue, depth: Depth) -> Result<Type> {
    if json.get().starts_with('"') {
        return match parse(json)? {
            "dynamic" => Ok(Type::Dynamic),
            "bool" => Ok(Type::Bool),
            "number" => Ok(Type::Number),
            "string" => Ok(Type::String),
            _ => Err(malformed()),
        };
    }
    // A third item lists an object's optional attributes, which say nothing about a value.
    let ([kind, inner] | [kind, inner, _]) = parse::<Vec<&RawValue>>(json)?[..] else {
        return Err(malformed());
    };
    let depth = depth.deeper()?;
    match parse(kind)? {
        "list" => read(inner, depth).map(Type::list),
        "set" => read(inner, depth).map(Type::set),
        "map" => read(inner, depth).map(Type::map),
        "tuple" => {
            let items = parse::<Vec<&RawValue>>(inner)?.into_iter();
            Ok(Type::Tuple(items.map(|item| read(item, depth)).collect::<Result<_>>()?))
        }
        "object" => {
            let mut attributes = BTreeMap::new();
            for (name, ty) in parse::<BTreeMap<String, &RawValue>>(inner)? {
                attributes.insert(name, read(ty, depth)?);
            }
            Ok(Type::Object(Arc::new(attributes)))
        }
        _ => Err(malformed()),
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a RawValue) -> Result<T> {
    serde_json::from_str(json.get()).map_err(|_| malformed())
}

fn malformed() -> Error {
    Error::new("its type is malformed")
}
