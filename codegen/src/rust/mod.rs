//! The model as Rust: one file for each type, and one that registers them all.

mod descriptors;
mod identifiers;
mod structs;

use std::path::PathBuf;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

pub use self::identifiers::{module_name, struct_name};
use self::structs::Structs;
use crate::model::{Definition, Function, Header, Import, Kind, Provider};
use crate::{Output, generated_notice};

pub fn files(provider: &Provider) -> Vec<Output> {
    let generated = |header: &Header, items| {
        let path = format!("src/generated/{}.rs", module_name(header.kind, &header.name));
        let text = format!("// {}\n\n{}", generated_notice(&header.source), print(items));
        Output { path: provider.folder.join(path), text }
    };
    let definitions =
        provider.definitions.iter().map(|own| generated(&own.header, definition(own)));
    let functions = provider.functions.iter().map(|own| generated(&own.header, function(own)));
    let once = [
        generated(&provider.block.header, provider_block(provider)),
        registration(provider),
        behaviour_list(provider),
    ];
    definitions.chain(functions).chain(once).collect()
}

/// Where the hand-written behaviour of a type goes, within its provider's crate.
pub fn behaviour_file(kind: Kind, name: &str) -> PathBuf {
    format!("src/behaviour/{}.rs", module_name(kind, name)).into()
}

fn definition(definition: &Definition) -> Vec<TokenStream> {
    let header = &definition.header;
    let mut structs = Structs::default();
    let name = structs.of_body(
        &struct_name(header.kind, &header.name),
        &header.description,
        &definition.body,
    );
    let (type_name, schema) = (&header.full_name, descriptors::schema(definition));
    structs.with(quote! {
        impl Described for #name {
            const TYPE_NAME: &str = #type_name;
            type Provider = super::provider::ProviderConfig;
            fn schema() -> Schema { #schema }
        }
    })
}

fn function(function: &Function) -> Vec<TokenStream> {
    let mut structs = Structs::default();
    let (name, output) = structs.of_function(function);
    let signature = descriptors::signature(function);
    structs.with(quote! {
        impl Arguments for #name {
            type Output = #output;
            fn signature() -> Signature { #signature }
        }
    })
}

fn provider_block(provider: &Provider) -> Vec<TokenStream> {
    let mut structs = Structs::default();
    let meta = structs.of_body("ProviderMeta", "The `provider_meta` block.", &provider.meta);
    let config = structs.of_body("ProviderConfig", "The `provider` block.", &provider.block.body);
    let (schema, meta_body) =
        (descriptors::schema(&provider.block), descriptors::body(&provider.meta));
    let mut items = structs.with(quote! {
        impl ProviderBlock for #config {
            type Meta = #meta;
            fn schema() -> Schema { #schema }
            fn meta_schema() -> Schema { Schema::new("provider_meta", "", #meta_body) }
        }
    });
    items.extend((!provider.block.hand_written).then(|| {
        quote! {
            impl Configure for #config {
                type Session = Self;
                fn configure(self) -> Result<Self> { Ok(self) }
            }
        }
    }));
    items
}

fn registration(provider: &Provider) -> Output {
    let module = |header: &Header| format_ident!("{}", module_name(header.kind, &header.name));
    let definitions = provider.definitions.iter().map(|definition| {
        let method = match (definition.header.kind, definition.hand_written, &definition.import) {
            (Kind::Resource, true, Some(Import { into: None, .. })) => "add_importing_resource",
            (Kind::Resource, true, _) => "add_resource",
            (Kind::Resource, false, _) => "add_rule_resource",
            (_, true, _) => "add_data_source",
            (_, false, _) => "add_rule_data_source",
        };
        (method, &definition.header)
    });
    let functions = provider.functions.iter().map(|function| ("add_function", &function.header));
    let additions = definitions.chain(functions).map(|(method, header)| {
        let (method, module) = (format_ident!("{method}"), module(header));
        let name = format_ident!("{}", struct_name(header.kind, &header.name));
        quote!(provider.#method::<#module::#name>();)
    });
    let (modules, name) = (provider.headers().map(module), &provider.name);
    let items = vec![
        quote! {
            #![allow(
                dead_code, unused_mut, unused_variables, clippy::type_complexity, clippy::upper_case_acronyms,
                reason = "a schema decides which parts exist, and behaviour which are used"
            )]
        },
        quote!(#(pub mod #modules;)*),
        quote!(
            use provider_runtime::Provider;
        ),
        quote! {
            pub fn provider() -> Provider {
                let mut provider = Provider::new::<provider::ProviderConfig>(#name, env!("CARGO_PKG_VERSION"));
                #(#additions)*
                provider
            }
        },
    ];
    let text = format!("// {}\n\n{}", folder_notice(provider), print(items));
    Output { path: provider.folder.join("src/generated/mod.rs"), text }
}

/// Generated, so that a new hand-written type needs no edit to a file that exists.
fn behaviour_list(provider: &Provider) -> Output {
    let definitions = [&provider.block].into_iter().chain(&provider.definitions);
    let definitions = definitions
        .filter(|definition| definition.hand_written)
        .map(|definition| &definition.header);
    let headers = definitions.chain(provider.functions.iter().map(|function| &function.header));
    // rustfmt reads this file, and the blank lines keep it from reordering the modules.
    let modules: String = headers
        .map(|header| format!("\nmod {};\n", module_name(header.kind, &header.name)))
        .collect();
    Output {
        path: provider.folder.join("src/behaviour/mod.rs"),
        text: format!("// {}\n{modules}", folder_notice(provider)),
    }
}

fn folder_notice(provider: &Provider) -> String {
    generated_notice(provider.block.header.source.trim_end_matches("provider.yaml"))
}

/// Items are printed one by one, since prettyplease puts no blank lines between them.
fn print(items: Vec<TokenStream>) -> String {
    let print =
        |item| prettyplease::unparse(&syn::parse2(item).expect("the emitter writes whole items"));
    items.into_iter().map(print).collect::<Vec<_>>().join("\n")
}
