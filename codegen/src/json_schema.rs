//! The grammar as JSON Schema, with which editors complete and check schema files.

use serde_json::{Map, Value, json};

use crate::grammar::file::{all_records, record_of};
use crate::grammar::{Form, Need, Record, Spellings};
use crate::model::Kind;
use crate::{Output, generated_notice};

/// Where the JSON Schemas are, from the repository's root.
pub const FOLDER: &str = "schema/.json";

/// The JSON Schema for files of that kind, from the repository's root.
pub fn path(kind: Kind) -> String {
    path_of(record_of(kind))
}

pub fn files() -> Vec<Output> {
    all_records().map(file).collect()
}

fn path_of(record: &Record) -> String {
    format!("{FOLDER}/{}.json", record.name)
}

fn file(record: &'static Record) -> Output {
    let mut definitions = Map::new();
    let mut schema = object(record, &mut definitions);
    schema["$comment"] = generated_notice("codegen/src/grammar/").into();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["definitions"] = definitions.into();
    Output { path: path_of(record).into(), text: format!("{schema:#}\n") }
}

fn object(record: &'static Record, definitions: &mut Map<String, Value>) -> Value {
    let mut properties = Map::new();
    let mut required = Vec::new();
    for definition in record.definitions() {
        let mut property = form(&definition.form, definitions);
        property["description"] = definition.help().into();
        properties.insert(definition.key.to_string(), property);
        if definition.need == Need::Required {
            required.push(definition.key.name());
        }
    }
    json!({
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    })
}

fn form(of: &'static Form, definitions: &mut Map<String, Value>) -> Value {
    match of {
        Form::Text => json!({ "type": ["string", "number", "boolean"] }),
        Form::Flag => json!({ "type": "boolean" }),
        Form::Count => json!({ "type": "integer", "minimum": 0 }),
        Form::Literal => json!({}),
        Form::Word(words) => choice(*words),
        Form::List(item) => json!({ "type": "array", "items": form(item, definitions) }),
        Form::Map(entry) => {
            json!({ "type": "object", "additionalProperties": form(entry, definitions) })
        }
        Form::Record(record) => json!({ "allOf": [reference(record, definitions)] }),
        Form::WordOrRecord(words, record) => {
            json!({ "anyOf": [choice(*words), reference(record, definitions)] })
        }
    }
}

/// The JSON Schema for one of these words. `true` and `false` are written as bools, which is what
/// an editor takes them for.
fn choice(words: &dyn Spellings) -> Value {
    let words = words.spellings().into_iter().map(|word| match word.parse() {
        Ok(flag) => Value::Bool(flag),
        Err(_) => Value::from(word),
    });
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
