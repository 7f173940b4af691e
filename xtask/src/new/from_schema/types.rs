//! A type as the listing has it, such as `["list", "string"]`, and as a schema file writes it.

use codegen::model::Declared;
use serde_json::Value;

/// A type that a schema file can hold.
pub struct Written {
    pub text: String,
    pub has_dynamic: bool,
}

pub fn written(listed: &Value) -> Option<Written> {
    let text = spell(listed)?;
    let declared: Declared = text.parse().ok()?;
    Some(Written { text, has_dynamic: declared.ty.has_dynamic() })
}

fn spell(listed: &Value) -> Option<String> {
    let is_word = |text: &str| {
        text.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter))
    };
    if let Some(word) = listed.as_str() {
        return is_word(word).then(|| word.to_owned());
    }
    let [kind, inside] = &listed.as_array()?[..] else { return None };
    match kind.as_str()? {
        kind @ ("list" | "set" | "map") => Some(format!("{kind}({})", spell(inside)?)),
        "tuple" => {
            let items: Option<Vec<_>> = inside.as_array()?.iter().map(spell).collect();
            Some(format!("tuple([{}])", items?.join(", ")))
        }
        "object" => {
            let mut fields = Vec::new();
            for (name, field) in inside.as_object()? {
                let field = spell(field).filter(|_| is_word(name))?;
                fields.push(format!("{name} = {field}"));
            }
            Some(format!("object({{ {} }})", fields.join(", ")))
        }
        _ => None,
    }
}

/// A value of the type, for an example.
pub fn sample(listed: &Value) -> String {
    match listed.as_str().or(listed[0].as_str()) {
        Some("number") => "1".to_owned(),
        Some("bool") => "true".to_owned(),
        Some("list" | "set") => "[]".to_owned(),
        Some("map") => "{}".to_owned(),
        Some("tuple") => {
            let items: Vec<_> = listed[1].as_array().into_iter().flatten().map(sample).collect();
            format!("[{}]", items.join(", "))
        }
        Some("object") => {
            let fields = listed[1].as_object().into_iter().flatten();
            let fields: Vec<_> =
                fields.map(|(name, field)| format!("{name} = {}", sample(field))).collect();
            format!("{{ {} }}", fields.join(", "))
        }
        _ => "\"example\"".to_owned(),
    }
}
