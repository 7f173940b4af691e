//! A random value: how it is written in HCL, and what it turns out to be.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

/// Every sensitive string holds this.
pub const SECRET: &str = "hunter";

#[derive(Clone, Debug)]
pub struct Sample {
    pub shape: Shape,
    is_unknown: bool,
    is_sensitive: bool,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Scalar(Value),
    Tuple(Vec<Sample>),
    Object(Vec<(&'static str, Sample)>),
    /// These three hold strings.
    List(Vec<Sample>),
    Set(Vec<Sample>),
    Map(Vec<(&'static str, Sample)>),
}

impl Sample {
    pub fn any(rng: &mut Rng, depth: usize) -> Self {
        let inner = |rng: &mut Rng| Self::any(rng, depth - 1);
        let shape = match if depth == 0 { rng.u8(..3) } else { rng.u8(..12) } {
            0 | 1 => return Self::string(rng),
            2 => Shape::Scalar([json!(null), json!(1), json!(true)][rng.usize(..3)].clone()),
            3 | 4 => Shape::Tuple(items(rng, inner)),
            5..=7 => Shape::Object(entries(rng, inner)),
            8 => Shape::List(items(rng, Self::string)),
            9 => Shape::Set(items(rng, Self::string)),
            _ => Shape::Map(entries(rng, Self::string)),
        };
        Self { shape, is_unknown: rng.u8(..8) == 0, is_sensitive: rng.u8(..8) == 0 }
    }

    fn string(rng: &mut Rng) -> Self {
        let is_sensitive = rng.u8(..4) == 0;
        let text = format!("{}{}", if is_sensitive { SECRET } else { "plain" }, rng.u8(..3));
        Self { shape: Shape::Scalar(json!(text)), is_unknown: rng.u8(..5) == 0, is_sensitive }
    }

    pub fn expression(&self) -> String {
        let strings = |sample: &Sample| format!("tostring({})", sample.expression());
        let mut text = match &self.shape {
            Shape::Scalar(value) => value.to_string(),
            Shape::Tuple(items) => tuple(items, Self::expression),
            Shape::Object(entries) => object(entries, Self::expression),
            Shape::List(items) => format!("tolist({})", tuple(items, strings)),
            Shape::Set(items) => format!("toset({})", tuple(items, strings)),
            Shape::Map(entries) => format!("tomap({})", object(entries, strings)),
        };
        if self.is_sensitive {
            text = format!("sensitive({text})");
        }
        // An unknown index hides the marks too, so they appear only at apply.
        if self.is_unknown {
            text = format!("[{text}][local.unknown_zero]");
        }
        text
    }

    pub fn json(&self) -> Value {
        match &self.shape {
            Shape::Scalar(value) => value.clone(),
            Shape::Tuple(items) | Shape::List(items) => items.iter().map(Self::json).collect(),
            Shape::Object(entries) | Shape::Map(entries) => {
                entries.iter().map(|(key, entry)| (*key, entry.json())).collect()
            }
            Shape::Set(items) => {
                let texts: BTreeSet<String> = items
                    .iter()
                    .filter_map(|item| Some(item.json().as_str()?.to_owned()))
                    .collect();
                json!(texts)
            }
        }
    }

    /// As a later plan sees it, if nothing that it comes from changes again.
    pub fn resolve(&mut self) {
        self.is_unknown = false;
        match &mut self.shape {
            Shape::Scalar(_) => {}
            Shape::Tuple(items) | Shape::List(items) | Shape::Set(items) => {
                items.iter_mut().for_each(Self::resolve);
            }
            Shape::Object(entries) | Shape::Map(entries) => {
                entries.iter_mut().for_each(|(_, entry)| entry.resolve());
            }
        }
    }

    pub fn is_known(&self) -> bool {
        !self.is_unknown
    }

    pub fn is_fully_known(&self) -> bool {
        self.is_known()
            && match &self.shape {
                Shape::Scalar(_) => true,
                Shape::Tuple(items) | Shape::List(items) | Shape::Set(items) => {
                    items.iter().all(Self::is_fully_known)
                }
                Shape::Object(entries) | Shape::Map(entries) => {
                    entries.iter().all(|(_, entry)| entry.is_fully_known())
                }
            }
    }
}

pub fn items(rng: &mut Rng, item: impl Fn(&mut Rng) -> Sample) -> Vec<Sample> {
    (0..rng.usize(..4)).map(|_| item(rng)).collect()
}

fn entries(rng: &mut Rng, entry: impl Fn(&mut Rng) -> Sample) -> Vec<(&'static str, Sample)> {
    let mut entries = Vec::new();
    for key in ["a", "b", "c"] {
        if rng.u8(..3) > 0 {
            entries.push((key, entry(rng)));
        }
    }
    entries
}

pub fn tuple(items: &[Sample], write: impl Fn(&Sample) -> String) -> String {
    format!("[{}]", items.iter().map(write).collect::<Vec<_>>().join(", "))
}

fn object(entries: &[(&str, Sample)], write: impl Fn(&Sample) -> String) -> String {
    let attributes: Vec<String> =
        entries.iter().map(|(key, entry)| format!("{key} = {}", write(entry))).collect();
    format!("{{ {} }}", attributes.join(", "))
}
