//! The check that values can be the elements of one list, set or map.

use provider_runtime::{Type, Value};

/// The type of a collection's elements, or `None` if they differ. The CLI crashes on a list, set or
/// map whose elements do.
pub fn common_type<'a>(
    if_empty: &Type,
    elements: impl IntoIterator<Item = &'a Value>,
) -> Option<Type> {
    let mut types = elements.into_iter().map(Value::ty);
    let first = types.next().unwrap_or_else(|| if_empty.clone());
    types.all(|ty| ty == first).then_some(first)
}
