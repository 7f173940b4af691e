use provider_runtime::{Attr, Function, Number, Result, Type, Value};

use crate::assume::LengthBounds;
use crate::generated::function_describe_elements::{
    DescribeElements, DescribeElementsInputs, DescribeElementsOutput,
};
use crate::stable_keys::digest::digest;
use crate::stable_keys::lists;

impl Function for DescribeElements {
    fn call(self) -> Result<DescribeElementsOutput> {
        let Some(inputs) = self.inputs.known() else {
            return Ok(DescribeElementsInputs::default().describe("unknown", &[]));
        };
        let value = &inputs.value;
        Ok(match value {
            Value::List(_, items) | Value::Tuple(items) => inputs.describe("list", items),
            Value::Map(..) | Value::Object(_) => inputs.describe("map", &[]),
            Value::Set(element, items) if known_length(value).is_some() => {
                inputs.describe_set(element, items.to_vec())
            }
            Value::Set(..) => inputs.describe("unknown", &[]),
            Value::Unknown(ty, _) => match (ty, known_length(value)) {
                (Type::Set(element), Some(length)) => {
                    inputs.describe_set(element, vec![Value::unknown(Type::clone(element)); length])
                }
                _ => inputs.describe("unknown", &[]),
            },
            Value::Null(_) | Value::Bool(_) | Value::Number(_) | Value::String(_) => {
                inputs.describe("other", &[])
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

impl DescribeElementsInputs {
    fn describe_set(&self, element: &Type, items: Vec<Value>) -> DescribeElementsOutput {
        let described = self.describe("set", &items);
        DescribeElementsOutput { set_elements: Value::List(element.clone(), items), ..described }
    }

    fn describe(&self, kind: &str, elements: &[Value]) -> DescribeElementsOutput {
        let digests: Vec<_> = elements.iter().map(digest).collect();
        let has_unknown = digests.contains(&None);
        let digests_now = lists::join_digests(&digests);

        let mut strings = Vec::new();
        for (position, element) in (0_u64..).zip(elements) {
            if self.key_by_value == true.into() && matches!(element, Value::String(_)) {
                strings.push(Attr::Known(Number::from(position)));
            }
        }
        DescribeElementsOutput {
            kind: kind.into(),
            set_elements: Value::default(),
            digests: if has_unknown { Attr::unknown() } else { digests_now.clone().into() },
            digests_now: digests_now.into(),
            has_unknown: has_unknown.into(),
            strings: strings.into(),
            unknown_settings: self.unknown_settings().into(),
        }
    }

    fn unknown_settings(&self) -> &'static str {
        match (self.key_by_value.is_unknown(), self.strict.is_unknown()) {
            (true, true) => "`key_by_value` and `strict`",
            (true, false) => "`key_by_value`",
            (false, true) => "`strict`",
            (false, false) => "",
        }
    }
}
