//! What the READMEs promise about a result. Each check quotes its sentence.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::sample::{self, Sample, Shape};

/// One call of each module, with what its user has seen so far.
pub struct Instance {
    per_entry: bool,
    /// For `is_known` and `last_known`.
    value: Sample,
    /// What the last apply saw. At first it is `initial`.
    earlier: Value,
    /// For `stable_keys`.
    list: Vec<Sample>,
    keyed: Map<String, Value>,
}

impl Instance {
    pub fn new(per_entry: bool, rng: &mut Rng) -> Self {
        let value = Sample::any(rng, 3);
        Self { per_entry, value, earlier: json!([]), list: Vec::new(), keyed: Map::new() }
    }

    pub fn change(&mut self, rng: &mut Rng) {
        if rng.u8(..5) > 0 {
            self.value = Sample::any(rng, 3);
        }
        self.list.retain(|_| rng.u8(..3) > 0);
        self.list.extend(sample::items(rng, |rng| Sample::any(rng, 1)));
        rng.shuffle(&mut self.list);
    }

    pub fn resolve(&mut self) {
        self.value.resolve();
        self.list.iter_mut().for_each(Sample::resolve);
    }

    pub fn value_expression(&self) -> String {
        self.value.expression()
    }

    pub fn list_expression(&self) -> String {
        sample::tuple(&self.list, Sample::expression)
    }

    /// Judges the results of a run, and keeps what the next run is judged by.
    pub fn check(&mut self, results: &Value) -> Result<()> {
        let about = || format!("{results} for {} after {}", self.value_expression(), self.earlier);
        self.check_is_known(results).with_context(about)?;
        self.check_last_known(results).with_context(about)?;
        self.earlier = self.value.json();

        let keyed = results["stable_keys"].as_object().context("stable_keys gives no map")?;
        self.check_keys(keyed)
            .with_context(|| format!("{} after {}", self.list_expression(), json!(self.keyed)))?;
        self.keyed = keyed.clone();
        Ok(())
    }

    fn check_is_known(&self, results: &Value) -> Result<()> {
        let is_fully_known = self.value.is_fully_known();
        ensure!(results["is_known"] == self.value.is_known(), "whether the top level was known");
        ensure!(results["is_fully_known"] == is_fully_known, "whether everything was known too");
        ensure!((results["unknown_paths"] == json!([])) == is_fully_known, "the unknown parts");
        Ok(())
    }

    fn check_last_known(&self, results: &Value) -> Result<()> {
        let result = &results["last_known"];
        let is_known = self.value.is_fully_known();
        ensure!(results["pending"] == !is_known, "`pending` is true while `result` is a stand-in");
        if is_known {
            ensure!(*result == self.value.json(), "it gives a value when it is fully known");
            return Ok(());
        }

        let takes_entries = self.per_entry && self.value.is_known() && !self.is_unlike_earlier();
        match &self.value.shape {
            Shape::Object(entries) | Shape::Map(entries) if takes_entries => {
                self.check_map(entries, result)
            }
            Shape::Tuple(items) | Shape::List(items) | Shape::Set(items) if takes_entries => {
                self.check_sequence(items, result)
            }
            _ => {
                ensure!(*result == self.earlier, "a stand-in is the value that the last apply saw");
                Ok(())
            }
        }
    }

    /// "Unlike what is remembered: a list after a map or a string, or a set after other types of
    /// element. A null or an empty collection is like anything."
    fn is_unlike_earlier(&self) -> bool {
        match (&self.value.shape, &self.earlier) {
            (_, earlier) if [json!(null), json!([]), json!({})].contains(earlier) => false,
            (Shape::Object(_) | Shape::Map(_), Value::Object(_)) => false,
            (Shape::Tuple(_) | Shape::List(_), Value::Array(_)) => false,
            (Shape::Set(_), Value::Array(earlier)) => !earlier.iter().all(Value::is_string),
            _ => true,
        }
    }

    fn check_map(&self, entries: &[(&str, Sample)], result: &Value) -> Result<()> {
        let found = result.as_object().context("a map's stand-in is a map")?;
        let is_current = |key: &String| entries.iter().any(|(current, _)| current == key);
        ensure!(found.keys().all(is_current), "it has the keys that the map has now");
        for (key, entry) in entries {
            if entry.is_fully_known() {
                ensure!(found.get(*key) == Some(&entry.json()), "known entries go through");
            } else {
                ensure!(
                    found.get(*key) == self.earlier.get(key),
                    "an unknown entry takes its remembered value, or is left out if it has none"
                );
            }
        }
        Ok(())
    }

    fn check_sequence(&self, items: &[Sample], result: &Value) -> Result<()> {
        let found = result.as_array().context("a list's stand-in is a list")?;
        let known: Vec<Value> =
            items.iter().filter(|item| item.is_fully_known()).map(Sample::json).collect();
        let earlier = self.earlier.as_array().cloned().unwrap_or_default();
        ensure!(known.iter().all(|it| found.contains(it)), "it has the fully known elements");
        ensure!(earlier.iter().all(|it| found.contains(it)), "it has those that have vanished");
        let is_either = |it| known.contains(it) || earlier.contains(it);
        ensure!(found.iter().all(is_either), "it has no other");
        Ok(())
    }

    fn check_keys(&self, keyed: &Map<String, Value>) -> Result<()> {
        ensure!(keyed.len() == self.list.len(), "every element gets a key: {keyed:?}");
        for element in &self.list {
            let json = element.json();
            let equals = self.list.iter().filter(|other| other.json() == json);
            let keys: Vec<&String> = keyed.keys().filter(|key| keyed[*key] == json).collect();
            ensure!(
                keys.len() == equals.clone().count(),
                "equal elements get a key each: {keyed:?}"
            );

            let known = equals.filter(|it| it.is_fully_known()).count();
            let held = self.keyed.values().filter(|it| **it == json).count();
            let kept = keys.iter().filter(|key| self.keyed.get(**key) == Some(&json)).count();
            ensure!(kept >= known.min(held), "a known element keeps its key: {json} in {keyed:?}");
        }
        Ok(())
    }
}
