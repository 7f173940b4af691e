//! Typed structs for the objects of a schema, with their conversions to and from values.

use heck::ToUpperCamelCase;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::identifiers::{Names, struct_name};
use crate::model::{Body, Function, Kind, Nesting, Parameter, Type};

/// The structs of one file. A nested one is named for its path: `ServerDisk`.
#[derive(Default)]
pub struct Structs {
    names: Names,
    items: Vec<TokenStream>,
}

struct Field<'a> {
    attribute: &'a str,
    description: &'a str,
    ty: TokenStream,
}

impl Structs {
    pub fn of_body(&mut self, wanted: &str, description: &str, body: &Body) -> Ident {
        let name = self.names.type_name(wanted);
        let position = self.items.len();
        let fields = body.attributes.iter().map(|attribute| {
            let wanted = nested_name(&name, &attribute.name);
            let ty = match attribute.nested() {
                None => self.maybe_absent(&attribute.ty(), &wanted),
                Some((nesting, body)) => {
                    let inner = self.of_body(&wanted, &attribute.description, body);
                    match nesting {
                        Nesting::Single | Nesting::Group => quote!(Attr<#inner>),
                        Nesting::List | Nesting::Set => quote!(Attr<Vec<Attr<#inner>>>),
                        Nesting::Map => quote!(Attr<BTreeMap<String, Attr<#inner>>>),
                    }
                }
            };
            Field { attribute: &attribute.name, description: &attribute.description, ty }
        });
        let items = definition(&name, description, fields.collect(), quote!(Default,));
        self.items.splice(position..position, items);
        name
    }

    /// The struct of a function's arguments, and the type of its result.
    pub fn of_function(&mut self, function: &Function) -> (Ident, TokenStream) {
        let name = self.names.type_name(&struct_name(Kind::Function, &function.header.name));
        let mut fields: Vec<_> =
            function.parameters.iter().map(|parameter| self.parameter(&name, parameter)).collect();
        if let Some(parameter) = &function.variadic {
            let Field { attribute, description, ty } = self.parameter(&name, parameter);
            fields.push(Field { attribute, description, ty: quote!(Vec<#ty>) });
        }
        self.items.splice(0..0, definition(&name, &function.summary, fields, quote!()));
        let output = self.present(&function.returns, &nested_name(&name, "output"));
        (name, output)
    }

    /// The whole file, which ends in `last`.
    pub fn with(self, last: TokenStream) -> Vec<TokenStream> {
        let prelude = quote!(
            use provider_runtime::prelude::*;
        );
        [prelude].into_iter().chain(self.items).chain([last]).collect()
    }

    fn parameter<'a>(&mut self, parent: &Ident, parameter: &'a Parameter) -> Field<'a> {
        let wanted = nested_name(parent, &parameter.name);
        let ty = match parameter.allow_null || parameter.allow_unknown {
            true => self.maybe_absent(&parameter.ty, &wanted),
            false => self.present(&parameter.ty, &wanted),
        };
        Field { attribute: &parameter.name, description: &parameter.description, ty }
    }

    /// The Rust type of a value that may be null or unknown.
    fn maybe_absent(&mut self, ty: &Type, wanted: &str) -> TokenStream {
        match (ty, self.present(ty, wanted)) {
            (Type::Dynamic, value) => value,
            (_, present) => quote!(Attr<#present>),
        }
    }

    fn present(&mut self, ty: &Type, wanted: &str) -> TokenStream {
        match ty {
            Type::Dynamic | Type::Tuple(_) => quote!(Value),
            Type::Bool => quote!(bool),
            Type::Number => quote!(Number),
            Type::String => quote!(String),
            Type::List(element) | Type::Set(element) => {
                let element = self.maybe_absent(element, wanted);
                quote!(Vec<#element>)
            }
            Type::Map(element) => {
                let element = self.maybe_absent(element, wanted);
                quote!(BTreeMap<String, #element>)
            }
            Type::Object(attributes) => {
                let name = self.names.type_name(wanted);
                let fields = attributes.iter().map(|(attribute, ty)| Field {
                    attribute,
                    description: "",
                    ty: self.maybe_absent(ty, &nested_name(&name, attribute)),
                });
                let items = definition(&name, "", fields.collect(), quote!(Default,));
                self.items.extend(items);
                quote!(#name)
            }
        }
    }
}

fn nested_name(parent: &Ident, attribute: &str) -> String {
    format!("{parent}{}", attribute.to_upper_camel_case())
}

fn definition(
    name: &Ident,
    description: &str,
    fields: Vec<Field<'_>>,
    derives: TokenStream,
) -> [TokenStream; 3] {
    let mut names = Names::default();
    let (idents, constants): (Vec<_>, Vec<_>) =
        fields.iter().map(|field| names.field(field.attribute)).unzip();
    let attributes = fields.iter().map(|field| field.attribute);
    let (docs, types) =
        (fields.iter().map(|field| doc(field.description)), fields.iter().map(|field| &field.ty));
    let doc = doc(description);
    [
        quote! {
            #doc
            #[derive(Clone, Debug, #derives PartialEq)]
            pub struct #name { #(#docs pub #idents: #types,)* }
        },
        quote! {
            impl #name { #(pub const #constants: &str = #attributes;)* }
        },
        quote! {
            impl Typed for #name {
                fn from_value(value: Value) -> Result<Self> {
                    let mut fields = Fields::of(value)?;
                    Ok(Self { #(#idents: fields.take(Self::#constants)?,)* })
                }
                fn into_value(self, ty: &Type) -> Value {
                    let mut fields = Fields::default();
                    #(fields.put(ty, Self::#constants, self.#idents);)*
                    fields.into_value()
                }
            }
        },
    ]
}

/// The first sentence. On one line it can open neither a list nor a doctest.
fn doc(description: &str) -> Option<TokenStream> {
    let paragraph =
        description.split("\n\n").next()?.split_whitespace().collect::<Vec<_>>().join(" ");
    let sentence = format!(" {}", paragraph.split_inclusive(". ").next()?.trim_end());
    Some(quote!(#[doc = #sentence]))
}
