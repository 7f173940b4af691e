//! What a variable's type does to a need: a set needs its elements, and an object drops attributes.

use super::need::{Aspect, Need, Step};
use crate::source::Type;

/// What is needed of the argument, if this is needed of the variable.
pub fn narrow(declared: Type, need: &Need) -> Vec<Need> {
    convert(declared, need, true)
}

/// Like [`narrow`], but in a caller's terms: the need of a whole object is not split by attribute.
pub fn as_declared(declared: Type, need: &Need) -> Vec<Need> {
    convert(declared, need, false)
}

fn convert(declared: Type, need: &Need, splits_objects: bool) -> Vec<Need> {
    if need.is(&Aspect::Value) && !(splits_objects && has_object(declared)) {
        return vec![Need::VALUE];
    }
    let under = |key: Option<_>, of, inner: &Need| {
        let needs = convert(of, inner, splits_objects).into_iter();
        needs.map(move |need| need.under_key(key.clone()))
    };
    let elements = |need: Need| match need.of_element() {
        Some((key, inner)) => {
            under(key.clone(), declared.element(key.as_deref()), &inner).collect()
        }
        None => vec![need],
    };
    match declared {
        Type::Any => vec![need.clone()],
        Type::Text | Type::Number | Type::Bool => match need.of_non_list() {
            need if need.is(&Aspect::Length) || need.own().is_none() => vec![Need::VALUE],
            need => vec![need],
        },
        // A list's keys are its indices, also if it was given as a set.
        Type::List(_) | Type::Tuple(_) if need.is(&Aspect::Keys) => vec![Need::of(Aspect::Length)],
        Type::List(_) | Type::Tuple(_) => elements(need.clone()),
        Type::Map(_) => elements(need.of_non_list()),
        Type::Set(_) => match (need.path.first(), &need.aspect) {
            (None, Aspect::Keys | Aspect::Length) | (Some(Step::Flattened), _) => {
                convert(declared, &Need::VALUE, splits_objects)
            }
            (Some(_), _) => elements(need.without_steps(1).under(Step::Any)),
            (None, _) => elements(need.clone()),
        },
        Type::Object(_) => match need.of_entry() {
            Some((wanted, inner)) => (declared.fields())
                .filter(|field| wanted.as_ref().is_none_or(|wanted| wanted == field.name))
                .flat_map(|field| under(Some(field.name.clone()), field.of, &inner))
                .collect(),
            None => vec![need.of_non_list()],
        },
    }
}

fn has_object(declared: Type) -> bool {
    match declared {
        Type::Object(_) => true,
        Type::List(element) | Type::Set(element) | Type::Map(element) => {
            has_object(Type::of(element))
        }
        Type::Any | Type::Text | Type::Number | Type::Bool | Type::Tuple(_) => false,
    }
}
