//! Schema names as Rust identifiers. Keywords and collisions are handled here and nowhere else.

use std::collections::HashSet;

use heck::{ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};

use crate::model::Kind;

/// The generated module that holds the structs of `shared.yaml`.
pub fn shared_module() -> Ident {
    Ident::new("shared", Span::call_site())
}

/// Names that generated files and starter impls take from the runtime or from `std`.
const TAKEN_TYPES: &str = "Arguments Attr Attribute BTreeMap Body Clone Configure Constraint ContextOf \
    DataSource Debug Default Described Diagnostic Err Fields Fill Function Import Known Mode Move Nesting \
    None Number Ok Option Parameter PartialEq ProviderBlock Renew Replace Resource Result Rule Schema Self \
    Signature Some String Type Typed Value Vec";

/// The name of a type's Rust module. The kind comes first, so that no name can be a keyword or
/// `mod`.
pub fn module_name(kind: Kind, name: &str) -> String {
    let kind_name = kind.to_string().to_snake_case();
    if kind == Kind::Provider { kind_name } else { format!("{kind_name}_{name}") }
}

/// The struct of a type or a function.
pub fn struct_name(kind: Kind, name: &str) -> String {
    let name = name.to_upper_camel_case();
    if is_taken(&name) { name + &kind.to_string().to_upper_camel_case() } else { name }
}

fn is_taken(name: &str) -> bool {
    TAKEN_TYPES.split(' ').any(|taken| taken == name)
}

/// Hands out each name once. A second request gets a number at its end.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    pub fn type_name(&mut self, wanted: &str) -> Ident {
        Ident::new(&self.unique(wanted), Span::call_site())
    }

    /// A field, and the constant that holds its attribute's name.
    pub fn field(&mut self, attribute: &str) -> (Ident, Ident) {
        let name = self.unique(&attribute.to_snake_case());
        let field = match name.as_str() {
            // These cannot be raw identifiers.
            "crate" | "self" | "super" => Ident::new(&format!("{name}_"), Span::call_site()),
            // syn still takes `gen` for a name.
            _ if name == "gen" || syn::parse_str::<syn::Ident>(&name).is_err() => {
                Ident::new_raw(&name, Span::call_site())
            }
            _ => Ident::new(&name, Span::call_site()),
        };
        (field, Ident::new(&name.to_uppercase(), Span::call_site()))
    }

    fn unique(&mut self, wanted: &str) -> String {
        let mut candidates =
            [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}{number}")));
        candidates
            .find(|name| !is_taken(name) && self.0.insert(name.clone()))
            .expect("numbers do not run out")
    }
}
