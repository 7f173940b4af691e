//! The grammar as JSON Schema, with which editors complete and check schema files.

use serde_json::{Map, Value, json};

use crate::grammar::{self, Form, Record};
use crate::model::Kind;
use crate::{Output, generated_notice};

/// Where the JSON Schemas are, from the repository's root.
pub const FOLDER: &str = "schema/.json";

/// The JSON Schema for files of that kind, from the repository's root.
pub fn path(kind: Kind) -> String {
    path_of(grammar::file_of(kind))
}

pub fn files() -> Vec<Output> {
    let kinds = [Kind::Provider].into_iter().chain(Kind::TYPES);
    kinds.map(grammar::file_of).chain([&grammar::SHARED]).map(file).collect()
}

fn path_of(record: &Record) -> String {
    format!("{FOLDER}/{}.json", record.name)
}

fn file(record: &'static Record) -> Output {
    let mut definitions = Map::new();
    let mut schema = object(record, &mut definitions);
    schema["$comment"] = generated_notice("codegen/src/grammar.rs").into();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["definitions"] = definitions.into();
    Output { path: path_of(record).into(), text: format!("{schema:#}\n") }
}

fn object(record: &'static Record, definitions: &mut Map<String, Value>) -> Value {
    let properties = record.keys().map(|key| {
        let mut property = form(&key.form, definitions);
        property["description"] = key.help.into();
        (key.name, property)
    });
    json!({
        "type": "object",
        "properties": properties.collect::<Value>(),
        "required": record.keys().filter(|key| key.required).map(|key| key.name).collect::<Value>(),
        "additionalProperties": false,
    })
}

fn form(of: &'static Form, definitions: &mut Map<String, Value>) -> Value {
    match of {
        Form::Text => json!({ "type": ["string", "number", "boolean"] }),
        Form::Flag => json!({ "type": "boolean" }),
        Form::Count => json!({ "type": "integer", "minimum": 0 }),
        Form::Literal => json!({}),
        Form::Word(words) => choice(words),
        Form::List(item) => json!({ "type": "array", "items": form(item, definitions) }),
        Form::Map(entry) => {
            json!({ "type": "object", "additionalProperties": form(entry, definitions) })
        }
        Form::Record(record) => json!({ "allOf": [reference(record, definitions)] }),
        Form::WordOrRecord(words, record) => {
            json!({ "anyOf": [choice(words), reference(record, definitions)] })
        }
    }
}

fn choice(words: &[&str]) -> Value {
    let words = words.iter().map(|word| word.parse().map_or_else(|_| json!(word), Value::Bool));
    json!({ "enum": words.collect::<Value>() })
}

fn reference(record: &'static Record, definitions: &mut Map<String, Value>) -> Value {
    if !definitions.contains_key(record.name) {
        // Records contain themselves, so the name is taken before its definition is made.
        definitions.insert(record.name.into(), Value::Null);
        let definition = object(record, definitions);
        definitions.insert(record.name.into(), definition);
    }
    json!({ "$ref": format!("#/definitions/{}", record.name) })
}
