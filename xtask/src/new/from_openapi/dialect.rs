//! Swagger 2 and OpenAPI 3.1, respelled as the OpenAPI 3.0 that the parser reads.
//!
//! The one crate that reads all three takes longer to build than the rest of this command, and
//! refuses a whole file for a flaw in a part that is not asked for.

use serde_json::{Map, Value, json};

pub fn respell(document: &mut Value) {
    respell_schemas(document);
    if document.get("swagger").is_none() {
        return;
    }
    let shared_parameters = document["parameters"].take();
    let consumed = document["consumes"].take();
    for item in values_of(&mut document["paths"]) {
        let of_the_path =
            item.as_object_mut().and_then(|item| item.remove("parameters")).unwrap_or_default();
        for operation in values_of(item).filter(|operation| operation.get("responses").is_some()) {
            let own = operation["parameters"].take();
            let parameters = [&of_the_path, &own].into_iter().filter_map(Value::as_array).flatten();
            let parameters = parameters.map(|parameter| {
                let name =
                    parameter["$ref"].as_str().and_then(|own| own.strip_prefix("#/parameters/"));
                name.map_or(parameter, |name| &shared_parameters[name])
            });
            respell_request(operation, parameters, &consumed);
            values_of(&mut operation["responses"]).for_each(respell_response);
        }
    }
    values_of(&mut document["responses"]).for_each(respell_response);
    document["servers"] = json!([{ "url": server(document) }]);

    let mut schemes = document["securityDefinitions"].take();
    for scheme in values_of(&mut schemes) {
        match scheme["type"].as_str() {
            Some("basic") => *scheme = json!({ "type": "http", "scheme": "basic" }),
            Some("oauth2") => *scheme = json!({ "type": "http", "scheme": "bearer" }),
            _ => {}
        }
    }
    document["components"] = json!({ "securitySchemes": schemes });
}

fn respell_request<'a>(
    operation: &mut Value,
    parameters: impl Iterator<Item = &'a Value>,
    consumed_by_all: &Value,
) {
    let consumed = operation.get("consumes").unwrap_or(consumed_by_all).as_array();
    let mut media_types = consumed.into_iter().flatten().filter_map(Value::as_str);
    let media_type =
        media_types.find(|own| own.ends_with("json")).unwrap_or("application/json").to_owned();
    let mut others = Vec::new();
    for parameter in parameters {
        match parameter["in"].as_str() {
            Some("body") => {
                operation["requestBody"] =
                    json!({ "content": { &media_type: { "schema": parameter["schema"] } } });
            }
            Some(place @ ("path" | "query")) => others.push(json!({
                "name": parameter["name"],
                "in": place,
                "required": parameter["required"] == true,
                "schema": { "type": parameter["type"] },
            })),
            _ => {}
        }
    }
    operation["parameters"] = others.into();
}

fn respell_response(response: &mut Value) {
    if response.is_object() && response.get("$ref").is_none() {
        let content = response
            .get("schema")
            .map(|schema| json!({ "application/json": { "schema": schema } }));
        *response = json!({ "description": "", "content": content.unwrap_or(json!({})) });
    }
}

fn server(document: &Value) -> String {
    let base_path = document["basePath"].as_str().unwrap_or_default();
    let scheme = if document["schemes"] == json!(["http"]) { "http" } else { "https" };
    match document["host"].as_str() {
        Some(host) => format!("{scheme}://{host}{base_path}"),
        None => base_path.to_owned(),
    }
}

/// Respells 3.1's schemas for 3.0, at any depth. A nullable type, which 3.1 writes as a list,
/// becomes the plain type, and an exclusive bound written as a number is dropped.
fn respell_schemas(value: &mut Value) {
    if let Some(keys) = value.as_object_mut() {
        keys.retain(|key, value| !(key.starts_with("exclusiveM") && value.is_number()));
        if let Some(Value::Array(mut types)) = keys.get("type").cloned() {
            types.retain(|ty| ty != "null");
            match types.as_slice() {
                [only] => keys.insert("type".to_owned(), only.clone()),
                _ => keys.remove("type"),
            };
        }
        keys.values_mut().for_each(respell_schemas);
    }
    value.as_array_mut().into_iter().flatten().for_each(respell_schemas);
}

fn values_of(object: &mut Value) -> impl Iterator<Item = &mut Value> {
    object.as_object_mut().into_iter().flat_map(Map::values_mut)
}
