//! Which Rust structs the objects of a schema become, and the Rust type of each field.

use std::collections::BTreeMap;

use heck::ToUpperCamelCase;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::identifiers::{Names, shared_module, struct_name};
use super::one_struct::{Field, Struct};
use crate::model::{Attribute, Body, Function, Integers, Kind, Nesting, Parameter, Shape, Type};

/// The structs of each shared attribute, by its name there. The outermost comes first.
pub type SharedNames = BTreeMap<&'static str, Vec<Ident>>;

/// The structs of one file. A nested one is named for its path: `ServerDisk`.
#[derive(Default)]
pub struct Structs<'s> {
    shared: Option<&'s SharedNames>,
    names: Names,
    /// Every name that has been handed out, in order.
    pub declared: Vec<Ident>,
    items: Vec<TokenStream>,
}

/// One struct to make of a body.
pub struct Wanted<'a> {
    pub name: &'a str,
    pub description: &'a str,
    pub body: &'a Body,
    /// The expression with which its `Wire` impl builds the body. `None` if it has that impl
    /// through `Described`.
    pub wire_body: Option<TokenStream>,
    pub is_secret: bool,
}

/// What an attribute hands down to the types inside it.
#[derive(Clone, Copy)]
struct Inherited<'a> {
    is_secret: bool,
    integers: &'a Integers,
}

impl<'s> Structs<'s> {
    pub fn beside(shared: &'s SharedNames) -> Self {
        Self { shared: Some(shared), ..Self::default() }
    }

    pub fn of_body(&mut self, wanted: Wanted<'_>) -> Ident {
        let Wanted { description, body, is_secret, .. } = wanted;
        let name = self.declare(wanted.name);
        // A struct comes before those of its fields.
        let position = self.items.len();
        let fields = body.attributes.iter().map(|inner| self.attribute(&name, inner, is_secret));
        let own = Struct { name: &name, description, fields: fields.collect(), has_default: true };
        let wire = wanted.wire_body.map(|body| {
            quote!(impl provider_runtime::Wire for #name { fn wire_body() -> Body { #body } })
        });
        self.items.splice(position..position, own.items().into_iter().chain(wire));
        name
    }

    /// The struct of a function's arguments, and the type of its result.
    pub fn of_function(&mut self, function: &Function) -> (Ident, TokenStream) {
        let name = self.names.type_name(&struct_name(Kind::Function, &function.header.name));
        let mut fields: Vec<_> =
            function.parameters.iter().map(|parameter| self.parameter(&name, parameter)).collect();
        if let Some(parameter) = &function.variadic {
            let one = self.parameter(&name, parameter);
            let element = &one.ty;
            fields.push(Field { ty: quote!(Vec<#element>), ..one });
        }
        let arguments =
            Struct { name: &name, description: &function.summary, fields, has_default: false };
        self.items.splice(0..0, arguments.items());

        let returns = &function.returns;
        let inherited = Inherited { is_secret: false, integers: &returns.integers };
        let output = self.present(&returns.ty, &nested_name(&name, "output"), inherited);
        (name, output)
    }

    /// The items of the whole file: the prelude's import, the structs, and then `last`.
    pub fn with(self, last: impl Into<Option<TokenStream>>) -> Vec<TokenStream> {
        let prelude = quote!(
            use provider_runtime::prelude::*;
        );
        [prelude].into_iter().chain(self.items).chain(last.into()).collect()
    }

    fn declare(&mut self, wanted: &str) -> Ident {
        let name = self.names.type_name(wanted);
        self.declared.push(name.clone());
        name
    }

    fn attribute<'a>(
        &mut self,
        parent: &Ident,
        attribute: &'a Attribute,
        is_in_secret: bool,
    ) -> Field<'a> {
        let Attribute { name, description, .. } = attribute;
        let wanted = nested_name(parent, name);
        let is_secret = is_in_secret || attribute.sensitive || attribute.write_only;
        let ty = match &attribute.shape {
            Shape::Plain(ty) => {
                let integers =
                    if attribute.has_integers { &Integers::All } else { &Integers::None };
                self.maybe_absent(ty, &wanted, Inherited { is_secret, integers })
            }
            Shape::Attributes(nesting, body) | Shape::Block(nesting, body) => {
                let inner = self.aliases(&wanted, attribute).unwrap_or_else(|| {
                    let outer = quote!(<#parent as provider_runtime::Wire>::wire_body());
                    let wire_body = Some(quote!(#outer.into_inner(#name)));
                    self.of_body(Wanted { name: &wanted, description, body, wire_body, is_secret })
                });
                match nesting {
                    Nesting::Single | Nesting::Group => quote!(Attr<#inner>),
                    Nesting::List | Nesting::Set => quote!(Attr<Vec<Attr<#inner>>>),
                    Nesting::Map => quote!(Attr<BTreeMap<String, Attr<#inner>>>),
                }
            }
        };
        Field { attribute: name, description, ty, is_secret }
    }

    /// Declares an alias for each struct of a shared attribute, under the name that the struct
    /// would have in this file. Returns the outermost, or `None` if the attribute is not shared.
    fn aliases(&mut self, wanted: &str, attribute: &Attribute) -> Option<Ident> {
        let shared = self.shared?.get(attribute.shared_as?)?;
        let outermost = shared.first()?.to_string();
        let mut aliases = Vec::new();
        for original in shared {
            let alias = self.declare(&original.to_string().replacen(&outermost, wanted, 1));
            let module = shared_module();
            self.items.push(quote!(pub type #alias = super::#module::#original;));
            aliases.push(alias);
        }
        aliases.into_iter().next()
    }

    fn parameter<'a>(&mut self, parent: &Ident, parameter: &'a Parameter) -> Field<'a> {
        let Parameter { name, description, ty: declared, .. } = parameter;
        let wanted = nested_name(parent, name);
        let inherited = Inherited { is_secret: false, integers: &declared.integers };
        let ty = if parameter.allow_null || parameter.allow_unknown {
            self.maybe_absent(&declared.ty, &wanted, inherited)
        } else {
            self.present(&declared.ty, &wanted, inherited)
        };
        Field { attribute: name, description, ty, is_secret: false }
    }

    /// The Rust type of a value that may be null or unknown.
    fn maybe_absent(&mut self, ty: &Type, wanted: &str, inherited: Inherited<'_>) -> TokenStream {
        let present = self.present(ty, wanted, inherited);
        if *ty == Type::Dynamic { present } else { quote!(Attr<#present>) }
    }

    fn present(&mut self, ty: &Type, wanted: &str, inherited: Inherited<'_>) -> TokenStream {
        match ty {
            Type::Dynamic | Type::Tuple(_) => quote!(Value),
            Type::Bool => quote!(bool),
            Type::Number if *inherited.integers == Integers::All => quote!(i64),
            Type::Number => quote!(Number),
            Type::String => quote!(String),
            Type::List(element) | Type::Set(element) => {
                let element = self.maybe_absent(element, wanted, inherited);
                quote!(Vec<#element>)
            }
            Type::Map(element) => {
                let element = self.maybe_absent(element, wanted, inherited);
                quote!(BTreeMap<String, #element>)
            }
            Type::Object(attributes) => {
                let name = self.declare(wanted);
                let fields = attributes.iter().map(|(attribute, ty)| {
                    let Inherited { is_secret, integers } = inherited;
                    let within = Inherited { is_secret, integers: integers.in_field(attribute) };
                    let ty = self.maybe_absent(ty, &nested_name(&name, attribute), within);
                    Field { attribute, description: "", ty, is_secret }
                });
                let fields = fields.collect();
                let own = Struct { name: &name, description: "", fields, has_default: true };
                self.items.extend(own.items());
                quote!(#name)
            }
        }
    }
}

fn nested_name(parent: &Ident, attribute: &str) -> String {
    format!("{parent}{}", attribute.to_upper_camel_case())
}
