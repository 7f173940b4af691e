//! A JSON Schema, reduced to what a Terraform type can say.

use std::collections::BTreeMap;

use anyhow::Result;
use openapiv3::{AdditionalProperties, AnySchema, ReferenceOr, Schema};

use super::document::Document;

/// How deep schemas are followed. An answer often holds related objects, and those hold others.
const MAX_DEPTH: usize = 10;
/// How many fields are read before the depth is lowered, as where objects refer to each other a
/// lot.
const MANY_FIELDS: usize = 2_000;
const LOWERED_DEPTH: usize = 3;

pub type Fields = BTreeMap<String, Field>;

#[derive(Clone, Debug)]
pub enum Shape {
    /// A primitive type, by its name in a schema file, such as `integer`.
    Primitive(&'static str),
    List(Box<Shape>),
    Map(Box<Shape>),
    Object(Fields),
    /// One of several types, or any.
    Any,
    /// It holds itself, or is nested too deeply.
    Endless,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub shape: Shape,
    pub is_required: bool,
    pub description: String,
    pub format: Option<String>,
    pub choices: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Request,
    Answer,
}

impl Shape {
    pub fn of(schema: ReferenceOr<Schema>, side: Side, document: &Document) -> Result<Self> {
        let mut reader = Reader { document, side, enclosing: Vec::new(), fields_read: 0 };
        Ok(reader.field(schema)?.map_or(Self::Any, |field| field.shape))
    }

    pub fn fields(&self) -> Option<&Fields> {
        if let Self::Object(fields) = self { Some(fields) } else { None }
    }

    /// Whether one attribute can hold both, apart from the fields of objects.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Primitive(own), Self::Primitive(other)) => own == other,
            (Self::List(own), Self::List(other)) | (Self::Map(own), Self::Map(other)) => {
                own.is_like(other)
            }
            (Self::Object(_), Self::Object(_)) | (Self::Any, _) | (_, Self::Any) => true,
            _ => false,
        }
    }
}

struct Reader<'a> {
    document: &'a Document,
    side: Side,
    /// Each schema around the one at hand, with its reference if it has one.
    enclosing: Vec<Option<String>>,
    fields_read: usize,
}

impl Reader<'_> {
    /// Reads a schema as a field. `None` if it is never on this side, as a read-only one is never
    /// in a request.
    fn field(&mut self, schema: ReferenceOr<Schema>) -> Result<Option<Field>> {
        let reference = match &schema {
            ReferenceOr::Reference { reference } => Some(reference.clone()),
            ReferenceOr::Item(_) => None,
        };
        let Schema { schema_data, schema_kind } = self.document.resolve(schema)?;
        let is_absent = match self.side {
            Side::Request => schema_data.read_only,
            Side::Answer => schema_data.write_only,
        };
        if is_absent {
            return Ok(None);
        }
        // Every kind of schema is a special case of this one.
        let keys: AnySchema = serde_json::from_value(serde_json::to_value(schema_kind)?)?;
        self.fields_read += 1;
        let max_depth = if self.fields_read > MANY_FIELDS { LOWERED_DEPTH } else { MAX_DEPTH };
        let is_endless = self.enclosing.len() > max_depth
            || reference.is_some() && self.enclosing.contains(&reference);
        self.enclosing.push(reference);
        let shape = if is_endless { Shape::Endless } else { self.shape(&keys)? };
        self.enclosing.pop();
        Ok(Some(Field {
            shape,
            is_required: false,
            description: schema_data.description.unwrap_or_default(),
            choices: keys
                .enumeration
                .iter()
                .filter_map(|own| own.as_str())
                .map(str::to_owned)
                .collect(),
            format: keys.format,
        }))
    }

    fn inner(&mut self, schema: ReferenceOr<Schema>) -> Result<Shape> {
        Ok(self.field(schema)?.map_or(Shape::Any, |field| field.shape))
    }

    fn shape(&mut self, keys: &AnySchema) -> Result<Shape> {
        let is_null = |schema: &&ReferenceOr<Schema>| {
            serde_json::to_value(schema).is_ok_and(|json| json["type"] == "null")
        };
        let alternatives: Vec<_> =
            keys.one_of.iter().chain(&keys.any_of).filter(|own| !is_null(own)).collect();
        Ok(match (keys.typ.as_deref(), alternatives.as_slice(), &keys.additional_properties) {
            (Some("string"), ..) => Shape::Primitive("string"),
            (Some("integer"), ..) => Shape::Primitive("integer"),
            (Some("number"), ..) => Shape::Primitive("number"),
            (Some("boolean"), ..) => Shape::Primitive("bool"),
            (Some("array"), ..) => match keys.items.clone() {
                Some(items) => Shape::List(Box::new(self.inner(items.unbox())?)),
                None => Shape::Any,
            },
            _ if !keys.properties.is_empty() || !keys.all_of.is_empty() => self.object(keys)?,
            (_, [only], _) => self.inner((*only).clone())?,
            (_, [], Some(AdditionalProperties::Schema(entry))) => {
                Shape::Map(Box::new(self.inner((**entry).clone())?))
            }
            _ => Shape::Any,
        })
    }

    fn object(&mut self, keys: &AnySchema) -> Result<Shape> {
        let mut fields = Fields::new();
        for part in &keys.all_of {
            match self.inner(part.clone())? {
                Shape::Object(more) => fields.extend(more),
                Shape::Any => {}
                // `allOf` is also how a reference is given a description.
                other => return Ok(other),
            }
        }
        for (name, schema) in &keys.properties {
            if let Some(field) = self.field(schema.clone().unbox())? {
                fields.insert(name.clone(), field);
            }
        }
        for (name, field) in &mut fields {
            field.is_required |= keys.required.contains(name);
        }
        Ok(Shape::Object(fields))
    }
}
