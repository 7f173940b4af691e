//! One verb on one path, with its envelopes taken off.

use anyhow::Result;
use openapiv3::{Content, Parameter, ParameterSchemaOrContent, ReferenceOr, StatusCode};

use super::document::Document;
use super::shape::{Shape, Side};

pub struct Operation {
    pub verb: &'static str,
    pub path: String,
    pub request: Option<Payload>,
    pub answer: Option<Payload>,
    pub query: Vec<QueryParameter>,
    /// Whether the last parameter of the path is a number.
    pub has_numeric_key: bool,
    /// Whether it may answer before it has finished.
    pub is_accepted_only: bool,
}

pub struct Payload {
    pub media_type: String,
    pub envelope: Option<String>,
    pub shape: Shape,
}

pub struct QueryParameter {
    pub name: String,
    pub is_required: bool,
}

impl Operation {
    pub fn find(document: &Document, verb: &'static str, path: &str) -> Result<Option<Self>> {
        let Some(listed) =
            document.part::<openapiv3::Operation>(&["paths", path, &verb.to_lowercase()])?
        else {
            return Ok(None);
        };
        let mut operation = Self {
            verb,
            path: path.to_owned(),
            request: None,
            answer: None,
            query: Vec::new(),
            has_numeric_key: false,
            is_accepted_only: listed.responses.responses.contains_key(&StatusCode::Code(202)),
        };
        let of_the_path: Option<Vec<ReferenceOr<Parameter>>> =
            document.part(&["paths", path, "parameters"])?;
        for parameter in of_the_path.into_iter().flatten().chain(listed.parameters) {
            operation.add_parameter(document.resolve(parameter)?, document)?;
        }
        if let Some(body) = listed.request_body {
            operation.request =
                Payload::of(document.resolve(body)?.content, Side::Request, document)?;
        }
        for (status, response) in listed.responses.responses {
            if operation.answer.is_none()
                && matches!(status, StatusCode::Code(200..300) | StatusCode::Range(2))
            {
                operation.answer =
                    Payload::of(document.resolve(response)?.content, Side::Answer, document)?;
            }
        }
        Ok(Some(operation))
    }

    pub fn request_shape(&self) -> Option<&Shape> {
        Some(&self.request.as_ref()?.shape)
    }

    pub fn answer_shape(&self) -> Option<&Shape> {
        Some(&self.answer.as_ref()?.shape)
    }

    fn add_parameter(&mut self, parameter: Parameter, document: &Document) -> Result<()> {
        match parameter {
            Parameter::Query { parameter_data: own, .. } => {
                self.query.push(QueryParameter { name: own.name, is_required: own.required });
            }
            Parameter::Path { parameter_data: own, .. } => {
                if self.path.trim_end_matches('/').ends_with(&format!("{{{}}}", own.name))
                    && let ParameterSchemaOrContent::Schema(schema) = own.format
                {
                    let shape = Shape::of(schema, Side::Request, document)?;
                    self.has_numeric_key = matches!(shape, Shape::Primitive("integer" | "number"));
                }
            }
            Parameter::Header { .. } | Parameter::Cookie { .. } => {}
        }
        Ok(())
    }
}

impl Payload {
    fn of(content: Content, side: Side, document: &Document) -> Result<Option<Self>> {
        // A JSON Patch is a list of steps, and no object.
        let is_json = |media_type: &str| {
            (media_type.contains("json") || media_type == "*/*")
                && !media_type.contains("json-patch")
        };
        let found = content.into_iter().find(|(media_type, _)| is_json(media_type));
        let Some((media_type, Some(schema))) = found.map(|(name, media)| (name, media.schema))
        else {
            return Ok(None);
        };
        let shape = Shape::of(schema, side, document)?;
        let (envelope, shape) = match envelope_of(&shape) {
            Some((name, inner)) => (Some(name.clone()), inner.clone()),
            None => (None, shape),
        };
        Ok(Some(Self { media_type, envelope, shape }))
    }
}

/// The name and shape of the object inside an envelope. An envelope is an object that has nothing
/// but another, or has one under a usual name and no id of its own.
fn envelope_of(shape: &Shape) -> Option<(&String, &Shape)> {
    let fields = shape.fields()?;
    let has_identity = fields.contains_key("id") || fields.contains_key("name");
    let is_envelope =
        |name: &str| fields.len() == 1 || matches!(name, "data" | "result") && !has_identity;
    let (name, field) =
        fields.iter().find(|(name, field)| is_envelope(name) && field.shape.fields().is_some())?;
    Some((name, &field.shape))
}
