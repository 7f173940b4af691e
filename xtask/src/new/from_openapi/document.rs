//! An API's description. Each part is parsed on demand, so a flaw elsewhere does no harm.

use anyhow::{Context, Result, bail, ensure};
use openapiv3::ReferenceOr;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::dialect;

/// How many references may lead to one another.
const MAX_HOPS: usize = 16;

pub struct Document(Value);

impl Document {
    pub fn parse(text: &str) -> Result<Self> {
        let mut json: Value = if text.trim_start().starts_with('{') {
            serde_json::from_str(text).context("it is not valid JSON")?
        } else {
            serde_saphyr::from_str(text)
                .context("it cannot be read as YAML; a very large one has to be JSON")?
        };
        let version = json.get("openapi").or(json.get("swagger")).map(Value::to_string);
        ensure!(
            version.is_some_and(|version| version.trim_start_matches('"').starts_with(['2', '3'])),
            "it is neither OpenAPI 3 nor Swagger 2"
        );
        dialect::respell(&mut json);
        Ok(Self(json))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0["paths"].as_object().into_iter().flatten().map(|(path, _)| path.as_str())
    }

    /// The part that these keys lead to, if there is one.
    pub fn part<T: DeserializeOwned>(&self, keys: &[&str]) -> Result<Option<T>> {
        let json = keys.iter().fold(&self.0, |json, key| &json[key]);
        serde::Deserialize::deserialize(json)
            .with_context(|| format!("cannot read {}", keys.join(" ")))
    }

    pub fn resolve<T: DeserializeOwned>(&self, mut part: ReferenceOr<T>) -> Result<T> {
        for _ in 0..MAX_HOPS {
            let reference = match part {
                ReferenceOr::Item(item) => return Ok(item),
                ReferenceOr::Reference { reference } => reference,
            };
            let json = reference.strip_prefix('#').and_then(|pointer| self.0.pointer(pointer));
            let json = json.with_context(|| {
                format!("{reference:?} is not in the file; bundle the description into one")
            })?;
            part = serde::Deserialize::deserialize(json)
                .with_context(|| format!("cannot read {reference:?}"))?;
        }
        bail!("its references go round in a circle")
    }
}
