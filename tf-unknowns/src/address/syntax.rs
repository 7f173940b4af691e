//! Keys and attribute paths, as the language spells them.

use hcl_edit::expr::{Expression, TraversalOperator};

/// An attribute's name, a map's key or a list's index.
pub type Key = std::rc::Rc<str>;

/// One word of an address and its index, such as `network["a"]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub name: Key,
    pub key: Option<Key>,
}

/// Splits an address into its words, or gives `None` if the text is no address. A second index
/// counts as a word.
pub fn words(address: &str) -> Option<Vec<Word>> {
    let word = |name: &str| Word { name: name.into(), key: None };
    // Most have no key, and a large plan has thousands.
    if address.contains('.')
        && address.split('.').all(|name| hcl_edit::Ident::try_new(name).is_ok())
    {
        return Some(address.split('.').map(word).collect());
    }
    let Expression::Traversal(traversal) = hcl_edit::parser::parse_expr(address).ok()? else {
        return None;
    };
    let mut words = vec![word(traversal.expr.as_variable()?)];
    for operator in &traversal.operators {
        let key = match operator.value() {
            TraversalOperator::GetAttr(name) => {
                words.push(word(name));
                continue;
            }
            TraversalOperator::Index(Expression::String(key)) => key.value().clone(),
            TraversalOperator::Index(Expression::Number(index)) => index.value().to_string(),
            TraversalOperator::LegacyIndex(index) => index.value().to_string(),
            _ => return None,
        };
        match words.last_mut() {
            Some(Word { key: free @ None, .. }) => *free = Some(key.into()),
            _ => words.push(word(&key)),
        }
    }
    Some(words)
}

/// A string literal of the language.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace("${", "$${").replace("%{", "%%{")
}

/// The text that picks a key from a value: `.name`, `[0]` or `["other key"]`.
pub fn access(key: &str) -> String {
    if key.parse::<usize>().is_ok() {
        format!("[{key}]")
    } else if hcl_edit::Ident::try_new(key).is_ok() {
        format!(".{key}")
    } else {
        format!("[{}]", quoted(key))
    }
}

/// A path into a resource, such as `tags.Name` or `rule[0].port`.
pub fn attribute_path(keys: &[Key]) -> String {
    let path: String = keys.iter().map(|key| access(key)).collect();
    path.trim_start_matches('.').to_owned()
}
