use provider_runtime::{Attr, Function, Number, Result, Type, Value};

use crate::assume::LengthBounds;
use crate::generated::function_describe_elements::{DescribeElements, DescribeElementsOutput};
use crate::stable_keys::digest;

impl Function for DescribeElements {
    fn call(self) -> Result<DescribeElementsOutput> {
        let Some(subject) = self.subject.known() else { return Ok(describe("unknown", &[])) };
        let value = &subject.value;
        Ok(match value {
            Value::List(_, items) | Value::Tuple(items) => describe("list", items),
            Value::Map(..) | Value::Object(_) => describe("map", &[]),
            Value::Set(element, items) if known_length(value).is_some() => {
                describe_set(element, items.to_vec())
            }
            Value::Set(..) => describe("unknown", &[]),
            Value::Unknown(ty, _) => match (ty, known_length(value)) {
                (Type::Set(element), Some(length)) => {
                    describe_set(element, vec![Value::unknown(Type::clone(element)); length])
                }
                _ => describe("unknown", &[]),
            },
            Value::Null(_) | Value::Bool(_) | Value::Number(_) | Value::String(_) => {
                describe("other", &[])
            }
        })
    }
}

fn known_length(set: &Value) -> Option<usize> {
    let bounds = LengthBounds::of(set)?;
    if bounds.max != Some(bounds.min) {
        return None;
    }
    usize::try_from(bounds.min).ok()
}

fn describe_set(element: &Type, items: Vec<Value>) -> DescribeElementsOutput {
    let described = describe("set", &items);
    DescribeElementsOutput { set_elements: Value::List(element.clone(), items), ..described }
}

fn describe(kind: &str, elements: &[Value]) -> DescribeElementsOutput {
    let mut digests = Vec::new();
    let mut unknown = Vec::new();
    let mut strings = Vec::new();
    for (position, element) in (0_u64..).zip(elements) {
        let position = Attr::Known(Number::from(position));
        match digest(element) {
            Some(digest) => digests.push(Attr::Known(digest)),
            None => {
                digests.push(Attr::unknown());
                unknown.push(position.clone());
            }
        }
        if matches!(element, Value::String(_)) {
            strings.push(position);
        }
    }
    DescribeElementsOutput {
        kind: kind.into(),
        set_elements: Value::default(),
        digests: digests.into(),
        unknown: unknown.into(),
        strings: strings.into(),
    }
}
