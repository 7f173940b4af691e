//! Which Rust structs the objects of a schema become, and the Rust type of each field.

use heck::ToUpperCamelCase;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::identifiers::{Names, struct_name};
use super::one_struct::{Field, Struct};
use crate::model::{Attribute, Body, Declared, Function, Kind, Nesting, Parameter, Shape, Type};

/// The structs of one file. A nested one is named for its path: `ServerDisk`.
#[derive(Default)]
pub struct Structs {
    names: Names,
    items: Vec<TokenStream>,
}

/// What an attribute hands down to the types inside it.
#[derive(Clone, Copy, Default)]
struct Inherited {
    is_secret: bool,
    has_integers: bool,
}

impl Inherited {
    fn of(declared: &Declared) -> Self {
        Self { is_secret: false, has_integers: declared.has_integers }
    }
}

impl Structs {
    pub fn of_body(&mut self, wanted: &str, description: &str, body: &Body) -> Ident {
        self.body(wanted, description, body, Inherited::default())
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
        let output =
            self.present(&returns.ty, &nested_name(&name, "output"), Inherited::of(returns));
        (name, output)
    }

    /// The whole file, which ends in `last`.
    pub fn with(self, last: TokenStream) -> Vec<TokenStream> {
        let prelude = quote!(
            use provider_runtime::prelude::*;
        );
        [prelude].into_iter().chain(self.items).chain([last]).collect()
    }

    fn body(&mut self, wanted: &str, description: &str, body: &Body, outer: Inherited) -> Ident {
        let name = self.names.type_name(wanted);
        // A struct comes before those of its fields.
        let position = self.items.len();
        let fields = body.attributes.iter().map(|inner| self.attribute(&name, inner, outer));
        let own = Struct { name: &name, description, fields: fields.collect(), has_default: true };
        self.items.splice(position..position, own.items());
        name
    }

    fn attribute<'a>(
        &mut self,
        parent: &Ident,
        attribute: &'a Attribute,
        outer: Inherited,
    ) -> Field<'a> {
        let Attribute { name, description, .. } = attribute;
        let wanted = nested_name(parent, name);
        let is_secret = outer.is_secret || attribute.sensitive || attribute.write_only;
        let inherited = Inherited { is_secret, has_integers: attribute.has_integers() };
        let ty = match &attribute.shape {
            Shape::Plain(declared) => self.maybe_absent(&declared.ty, &wanted, inherited),
            Shape::Attributes(nesting, body) | Shape::Block(nesting, body) => {
                let inner = self.body(&wanted, description, body, inherited);
                match nesting {
                    Nesting::Single | Nesting::Group => quote!(Attr<#inner>),
                    Nesting::List | Nesting::Set => quote!(Attr<Vec<Attr<#inner>>>),
                    Nesting::Map => quote!(Attr<BTreeMap<String, Attr<#inner>>>),
                }
            }
        };
        Field { attribute: name, description, ty, is_secret }
    }

    fn parameter<'a>(&mut self, parent: &Ident, parameter: &'a Parameter) -> Field<'a> {
        let Parameter { name, description, ty: declared, .. } = parameter;
        let wanted = nested_name(parent, name);
        let ty = if parameter.allow_null || parameter.allow_unknown {
            self.maybe_absent(&declared.ty, &wanted, Inherited::of(declared))
        } else {
            self.present(&declared.ty, &wanted, Inherited::of(declared))
        };
        Field { attribute: name, description, ty, is_secret: false }
    }

    /// The Rust type of a value that may be null or unknown.
    fn maybe_absent(&mut self, ty: &Type, wanted: &str, inherited: Inherited) -> TokenStream {
        let present = self.present(ty, wanted, inherited);
        if *ty == Type::Dynamic { present } else { quote!(Attr<#present>) }
    }

    fn present(&mut self, ty: &Type, wanted: &str, inherited: Inherited) -> TokenStream {
        match ty {
            Type::Dynamic | Type::Tuple(_) => quote!(Value),
            Type::Bool => quote!(bool),
            Type::Number if inherited.has_integers => quote!(i64),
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
                let name = self.names.type_name(wanted);
                let fields = attributes.iter().map(|(attribute, ty)| Field {
                    attribute,
                    description: "",
                    ty: self.maybe_absent(ty, &nested_name(&name, attribute), inherited),
                    is_secret: inherited.is_secret,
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
