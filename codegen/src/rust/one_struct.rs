//! One generated struct, with its constants and its conversions to and from a value.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::identifiers::Names;

pub struct Struct<'a> {
    pub name: &'a Ident,
    pub description: &'a str,
    pub fields: Vec<Field<'a>>,
    pub has_default: bool,
}

pub struct Field<'a> {
    pub attribute: &'a str,
    pub description: &'a str,
    pub ty: TokenStream,
    /// Whether it is sensitive or write-only, so that `{:?}` must not print it.
    pub is_secret: bool,
}

impl Struct<'_> {
    pub fn items(&self) -> Vec<TokenStream> {
        let name = self.name;
        let mut names = Names::default();
        let (idents, constants): (Vec<_>, Vec<_>) =
            self.fields.iter().map(|field| names.field(field.attribute)).unzip();
        let attributes = self.fields.iter().map(|field| field.attribute);

        let mut items = vec![self.declaration(&idents)];
        items.push(quote! {
            impl #name { #(pub const #constants: &str = #attributes;)* }
        });
        if self.has_secret() {
            items.push(self.discreet_debug(&idents));
        }
        items.push(quote! {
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
        });
        items
    }

    fn has_secret(&self) -> bool {
        self.fields.iter().any(|field| field.is_secret)
    }

    fn declaration(&self, idents: &[Ident]) -> TokenStream {
        let name = self.name;
        let own_doc = doc(self.description);
        let docs = self.fields.iter().map(|field| doc(field.description));
        let types = self.fields.iter().map(|field| &field.ty);
        let mut derives = vec![quote!(Clone)];
        if !self.has_secret() {
            derives.push(quote!(Debug));
        }
        if self.has_default {
            derives.push(quote!(Default));
        }
        quote! {
            #own_doc
            #[derive(#(#derives,)* PartialEq)]
            pub struct #name { #(#docs pub #idents: #types,)* }
        }
    }

    fn discreet_debug(&self, idents: &[Ident]) -> TokenStream {
        let name = self.name;
        let title = name.to_string();
        let lines = self.fields.iter().zip(idents).map(|(field, ident)| {
            let label = field.attribute;
            if field.is_secret {
                quote!(shown.field(#label, &format_args!("(hidden)"));)
            } else {
                quote!(shown.field(#label, &self.#ident);)
            }
        });
        quote! {
            impl std::fmt::Debug for #name {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    let mut shown = f.debug_struct(#title);
                    #(#lines)*
                    shown.finish()
                }
            }
        }
    }
}

/// A doc attribute with the description's first sentence. That is put on one line, where it can
/// open neither a list nor a doctest.
fn doc(description: &str) -> Option<TokenStream> {
    let paragraph = description.split("\n\n").next()?;
    let line = paragraph.split_whitespace().collect::<Vec<_>>().join(" ");
    let sentence = format!(" {}", line.split_inclusive(". ").next()?.trim_end());
    Some(quote!(#[doc = #sentence]))
}
