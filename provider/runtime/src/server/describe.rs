//! Descriptors and diagnostics as protobuf messages.

use std::collections::HashMap;

use plugin_proto::provider::attribute_path::{self, step::Selector};
use plugin_proto::provider::{self as proto, metadata_response::Named};

use crate::diagnostic::{Diagnostic, Severity};
use crate::registry::{Provider, Table};
use crate::schema::{Attribute, Body, Mode, Nesting, Parameter, Schema, Shape, Signature};
use crate::value::{Path, Step};
use crate::wire::type_json;

const MARKDOWN: i32 = proto::TextKind::Markdown as i32;

pub fn metadata(provider: &Provider) -> proto::MetadataResponse {
    proto::MetadataResponse {
        capabilities: Some(capabilities(provider)),
        resources: names(&provider.resources),
        data_sources: names(&provider.data_sources),
        ephemeral_resources: names(&provider.ephemeral_resources),
        list_resources: names(&provider.list_resources),
        actions: names(&provider.actions),
        functions: names(&provider.functions),
    }
}

pub fn provider(provider: &Provider) -> proto::SchemaResponse {
    let action = |own| proto::ActionSchema { schema: Some(schema(own)) };
    proto::SchemaResponse {
        capabilities: Some(capabilities(provider)),
        provider: Some(schema(&provider.schema)),
        provider_meta: Some(schema(&provider.meta_schema)),
        resources: by_name(&provider.resources, |own| schema(&own.schema)),
        data_sources: by_name(&provider.data_sources, |own| schema(&own.schema)),
        ephemeral_resources: by_name(&provider.ephemeral_resources, |own| schema(&own.schema)),
        list_resources: by_name(&provider.list_resources, |own| schema(&own.schema)),
        actions: by_name(&provider.actions, |own| action(&own.schema)),
        functions: functions(provider),
    }
}

pub fn functions(provider: &Provider) -> HashMap<String, proto::Function> {
    by_name(&provider.functions, |own| function(&own.signature))
}

fn names<T>(table: &Table<T>) -> Vec<Named> {
    table.names().map(|name| Named { name: name.to_owned() }).collect()
}

fn by_name<'a, T, D>(table: &'a Table<T>, describe: impl Fn(&'a T) -> D) -> HashMap<String, D> {
    table.names().map(str::to_owned).zip(table.values().map(describe)).collect()
}

pub fn diagnostic(diagnostic: Diagnostic) -> proto::Diagnostic {
    let severity = match diagnostic.severity {
        Severity::Error => proto::diagnostic::Severity::Error,
        Severity::Warning => proto::diagnostic::Severity::Warning,
    };
    let is_on_whole_block = diagnostic.path.steps().is_empty();
    proto::Diagnostic {
        severity: severity.into(),
        attribute: if is_on_whole_block { None } else { Some(path(&diagnostic.path)) },
        summary: diagnostic.summary,
        detail: diagnostic.detail,
    }
}

/// A path as the protocol's message. The protocol has no step into a set, so a path ends there.
pub fn path(path: &Path) -> proto::AttributePath {
    let selectors = path.steps().iter().map_while(|step| match step {
        Step::Attribute(name) => Some(Selector::Attribute(name.to_string())),
        Step::Key(key) => Some(Selector::Key(key.to_string())),
        Step::Index(index) => Some(Selector::Index(*index as i64)),
        Step::Element => None,
    });
    proto::AttributePath {
        steps: selectors
            .map(|selector| attribute_path::Step { selector: Some(selector) })
            .collect(),
    }
}

fn capabilities(provider: &Provider) -> proto::ServerCapabilities {
    proto::ServerCapabilities {
        // It costs a call for each destroy, and only behaviour has anything to say about one.
        plan_destroy: provider.resources.values().any(|resource| resource.hooks.is_some()),
        get_provider_schema_optional: true,
        move_resource_state: true,
    }
}

fn schema(schema: &Schema) -> proto::Schema {
    let block = block(&schema.body, schema.description, schema.deprecated);
    proto::Schema { version: schema.version, block: Some(block) }
}

fn block(body: &Body, description: &str, deprecated: Option<&str>) -> proto::Block {
    let blocks = body.attributes.iter().filter_map(|attribute| {
        let Shape::Block(own_nesting, inner) = &attribute.shape else { return None };
        Some(proto::NestedBlock {
            name: attribute.name.into(),
            block: Some(block(inner, attribute.description, attribute.deprecated)),
            nesting: nesting(*own_nesting).into(),
        })
    });
    proto::Block {
        attributes: body.attributes.iter().filter_map(attribute).collect(),
        blocks: blocks.collect(),
        description: description.into(),
        description_kind: MARKDOWN,
        deprecated: deprecated.is_some(),
        deprecation_message: deprecated.unwrap_or_default().into(),
    }
}

fn attribute(own: &Attribute) -> Option<proto::Attribute> {
    let (ty, nested_type) = match &own.shape {
        Shape::Block(..) => return None,
        Shape::Plain(ty) => (type_json::encode(ty), None),
        Shape::Attributes(own_nesting, inner) => {
            let attributes = inner.attributes.iter().filter_map(attribute).collect();
            let nesting = nesting(*own_nesting).into();
            (String::new(), Some(proto::NestedAttributes { attributes, nesting }))
        }
    };
    Some(proto::Attribute {
        name: own.name.into(),
        r#type: ty.into(),
        nested_type,
        description: own.description.into(),
        description_kind: MARKDOWN,
        required: own.mode == Mode::Required,
        optional: matches!(own.mode, Mode::Optional | Mode::OptionalComputed),
        // The CLI lets a provider fill in computed attributes only.
        computed: own.is_computed() || own.default.is_some(),
        sensitive: own.sensitive,
        write_only: own.write_only,
        deprecated: own.deprecated.is_some(),
        deprecation_message: own.deprecated.unwrap_or_default().into(),
    })
}

fn nesting(nesting: Nesting) -> proto::Nesting {
    match nesting {
        Nesting::Single => proto::Nesting::Single,
        Nesting::Group => proto::Nesting::Group,
        Nesting::List => proto::Nesting::List,
        Nesting::Set => proto::Nesting::Set,
        Nesting::Map => proto::Nesting::Map,
    }
}

fn function(signature: &Signature) -> proto::Function {
    proto::Function {
        parameters: signature.parameters.iter().map(parameter).collect(),
        variadic: signature.variadic.as_ref().map(parameter),
        returns: Some(proto::function::Return {
            r#type: type_json::encode(&signature.returns).into(),
        }),
        summary: signature.summary.into(),
        description: signature.description.into(),
        description_kind: MARKDOWN,
        deprecation_message: signature.deprecated.unwrap_or_default().into(),
    }
}

fn parameter(parameter: &Parameter) -> proto::function::Parameter {
    proto::function::Parameter {
        name: parameter.name.into(),
        r#type: type_json::encode(&parameter.ty).into(),
        allow_null: parameter.allow_null,
        allow_unknown: parameter.allow_unknown,
        description: parameter.description.into(),
        description_kind: MARKDOWN,
    }
}
