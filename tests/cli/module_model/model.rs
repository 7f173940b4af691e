//! What the docs say that each module gives, run after run.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::sample::{self, Sample, Shape};

pub struct Instance {
    per_entry: bool,
    /// For `is_known` and `last_known`.
    value: Option<Sample>,
    /// What the last apply saw. At first it is `initial`.
    remembered: Value,
    /// For `stable_keys`.
    list: Vec<Sample>,
    keyed: Map<String, Value>,
}

impl Instance {
    pub fn new(per_entry: bool) -> Self {
        Self { per_entry, value: None, remembered: json!([]), list: Vec::new(), keyed: Map::new() }
    }

    pub fn change(&mut self, rng: &mut Rng) {
        if self.value.is_none() || rng.u8(..5) > 0 {
            self.value = Some(Sample::any(rng, 3));
        }
        self.list.retain(|_| rng.u8(..3) > 0);
        self.list.extend(sample::items(rng, |rng| Sample::any(rng, 1)));
        rng.shuffle(&mut self.list);
    }

    pub fn value_expression(&self) -> String {
        self.value.as_ref().map_or_else(|| "null".to_owned(), Sample::expression)
    }

    pub fn list_expression(&self) -> String {
        sample::tuple(&self.list, Sample::expression)
    }

    /// Compares the results of a run with the model, and moves the model on.
    pub fn check(&mut self, results: &Value) -> Result<()> {
        let value = self.value.as_ref().context("the instance has no value yet")?;
        let about = format!("{} after {}", value.expression(), self.remembered);
        let is_known = value.is_fully_known();
        ensure!(results["is_fully_known"] == is_known, "is_known is wrong about {about}");
        ensure!(results["pending"] == !is_known, "pending is wrong about {about}");
        let result = &results["last_known"];
        ensure!(self.allows(value, result), "last_known gives {result} for {about}");
        self.remembered = value.json();

        let keyed = results["stable_keys"].as_object().context("stable_keys gives no map")?;
        self.check_keys(keyed)
            .with_context(|| format!("{} after {}", self.list_expression(), json!(self.keyed)))?;
        self.keyed = keyed.clone();
        Ok(())
    }

    fn allows(&self, value: &Sample, result: &Value) -> bool {
        if value.is_fully_known() {
            return *result == value.json();
        }
        if !self.per_entry || !value.is_known() {
            return *result == self.remembered;
        }
        let holds_nothing = [json!(null), json!([]), json!({})].contains(&self.remembered);
        match &value.shape {
            Shape::Object(entries) | Shape::Map(entries)
                if holds_nothing || self.remembered.is_object() =>
            {
                let mut expected = Map::new();
                for (key, entry) in entries {
                    if entry.is_fully_known() {
                        expected.insert(key.to_string(), entry.json());
                    } else if let Some(earlier) = self.remembered.get(key) {
                        expected.insert(key.to_string(), earlier.clone());
                    }
                }
                *result == Value::Object(expected)
            }
            Shape::Tuple(items) | Shape::List(items) | Shape::Set(items)
                if holds_nothing || self.remembered.is_array() =>
            {
                let earlier = self.remembered.as_array().cloned().unwrap_or_default();
                if matches!(value.shape, Shape::Set(_)) && !earlier.iter().all(Value::is_string) {
                    return *result == self.remembered;
                }
                let known = items.iter().filter(|item| item.is_fully_known()).map(Sample::json);
                let expected: Vec<Value> = known.chain(earlier).collect();
                let found = result.as_array().cloned().unwrap_or_default();
                expected.iter().all(|it| found.contains(it))
                    && found.iter().all(|it| expected.contains(it))
            }
            _ => *result == self.remembered,
        }
    }

    fn check_keys(&self, keyed: &Map<String, Value>) -> Result<()> {
        ensure!(keyed.len() == self.list.len(), "{keyed:?} has another length");
        for element in &self.list {
            let json = element.json();
            let equals = self.list.iter().filter(|other| other.json() == json);
            let keys: Vec<&String> = keyed.keys().filter(|key| keyed[*key] == json).collect();
            ensure!(keys.len() == equals.clone().count(), "{keyed:?} miscounts {json}");

            let known = equals.filter(|it| it.is_fully_known()).count();
            let held = self.keyed.values().filter(|it| **it == json).count();
            let kept = keys.iter().filter(|key| self.keyed.get(**key) == Some(&json)).count();
            ensure!(kept >= known.min(held), "in {keyed:?}, {json} has lost its key");
        }
        Ok(())
    }
}
