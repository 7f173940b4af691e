//! Which statement about an unknown decides a test of it, and the function that makes it.

use crate::address::syntax::quoted;
use crate::remedy::edit::Code;
use crate::terraform::TypeKind;
use crate::walk::Aspect;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Statement {
    NotNull,
    /// The value starts with a prefix, which the user has to fill in.
    AnyPrefix,
    Prefix(String),
    NotEmpty,
    Length,
    Keys,
    Equal,
}

impl Statement {
    pub fn for_test(aspect: &Aspect, shape: Option<TypeKind>) -> Self {
        match (aspect, shape) {
            (Aspect::Null, _) => Self::NotNull,
            (Aspect::StartsWith(prefix), _) => Self::Prefix(prefix.to_string()),
            (Aspect::Equals(text), _) if text.is_empty() => Self::AnyPrefix,
            (Aspect::Empty, Some(TypeKind::Text)) => Self::AnyPrefix,
            (Aspect::Empty, _) => Self::NotEmpty,
            (Aspect::Keys, None) | (Aspect::Keys | Aspect::Elements, Some(TypeKind::Map)) => {
                Self::Keys
            }
            (Aspect::Length | Aspect::Elements, None | Some(TypeKind::List | TypeKind::Map)) => {
                Self::Length
            }
            _ => Self::Equal,
        }
    }

    /// Whether its call can be used as it is, with no word in capitals for the user to replace.
    pub fn is_complete(&self) -> bool {
        matches!(self, Self::NotNull | Self::Prefix(_) | Self::NotEmpty)
    }

    /// The statement in words that follow "the value will".
    pub fn words(&self) -> String {
        match self {
            Self::NotNull => "not be null".to_owned(),
            Self::AnyPrefix => "start with that prefix".to_owned(),
            Self::Prefix(prefix) => format!("start with {}", quoted(prefix)),
            Self::NotEmpty => "have at least one element".to_owned(),
            Self::Length => "have that many elements".to_owned(),
            Self::Keys => "have just those keys".to_owned(),
            Self::Equal => "be just that".to_owned(),
        }
    }

    /// The call that states it. `is_built_in` says that the CLI has functions of its own for this.
    pub fn around(&self, value: &Code, shape: Option<TypeKind>, is_built_in: bool) -> Code {
        let built_in = self.built_in_call(value, shape).filter(|_| is_built_in);
        Code::term(built_in.unwrap_or_else(|| format!("provider::value::{}", self.call(value))))
    }

    fn call(&self, value: &Code) -> String {
        match self {
            Self::NotNull => format!("assume_not_null({value})"),
            Self::AnyPrefix => format!("assume_prefix({value}, \"PREFIX\")"),
            Self::Prefix(prefix) => format!("assume_prefix({value}, {})", quoted(prefix)),
            Self::NotEmpty => format!("assume_length({value}, 1, null)"),
            Self::Length => format!("assume_length({value}, LENGTH, LENGTH)"),
            Self::Keys => format!("assume_keys({value}, [\"KEYS\"])"),
            Self::Equal => format!("assume_equal({value}, EXPECTED)"),
        }
    }

    /// The call of OpenTofu's own function for the statement, if there is one: it has one for each
    /// kind of collection, and none for keys. They let a null pass, which the provider's do not.
    fn built_in_call(&self, value: &Code, shape: Option<TypeKind>) -> Option<String> {
        let collection = match shape {
            Some(TypeKind::List) => Some("list"),
            Some(TypeKind::Set) => Some("set"),
            Some(TypeKind::Map) => Some("map"),
            _ => None,
        };
        let present = format!("assumenotnull({value})");
        Some(match self {
            Self::NotNull => present,
            Self::AnyPrefix => format!("assumestringprefix({present}, \"PREFIX\")"),
            Self::Prefix(prefix) => format!("assumestringprefix({present}, {})", quoted(prefix)),
            Self::NotEmpty => format!("assume{}lengthmin({present}, 1)", collection?),
            Self::Length => format!("assume{}length({present}, LENGTH, LENGTH)", collection?),
            Self::Keys => return None,
            Self::Equal => format!("assumeequal({value}, EXPECTED)"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_built_in_function_is_preferred_where_there_is_one() {
        let call = |aspect, shape| {
            Statement::for_test(&aspect, shape).around(&Code::term("x"), shape, true).to_string()
        };
        assert_eq!(call(Aspect::Null, None), "assumenotnull(x)");
        assert_eq!(
            call(Aspect::Empty, Some(TypeKind::Set)),
            "assumesetlengthmin(assumenotnull(x), 1)"
        );
        assert_eq!(call(Aspect::Empty, None), "provider::value::assume_length(x, 1, null)");
        assert_eq!(call(Aspect::Keys, None), "provider::value::assume_keys(x, [\"KEYS\"])");
    }
}
