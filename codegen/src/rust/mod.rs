//! The model as Rust: one file for each type, and one that registers them all.

mod api;
mod descriptors;
mod expressions;
mod identifiers;
mod one_struct;
mod shared;
mod structs;

use std::path::PathBuf;

use heck::ToSnakeCase;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

pub use self::identifiers::{module_name, struct_name};
use self::structs::{SharedNames, Structs, Wanted};
use crate::model::{Definition, Function, Header, Kind, Provider, Upgrade};
use crate::{Output, generated_notice};

pub fn files(provider: &Provider) -> Vec<Output> {
    let generated = |header: &Header, items| {
        let path = format!("src/generated/{}.rs", module_name(header.kind, &header.name));
        let text = format!("// {}\n\n{}", generated_notice(&header.source), print(items));
        Output { path: provider.folder.join(path), text }
    };
    let (shared, shared_items) = shared::structs(provider);
    let definitions =
        provider.definitions.iter().map(|own| generated(&own.header, definition(own, &shared)));
    let functions = provider.functions.iter().map(|own| generated(&own.header, function(own)));
    let once = [
        generated(&provider.block.header, provider_block(provider, &shared)),
        registration(provider, &shared),
        behaviour_list(provider),
    ];
    let shared_file = (!shared.is_empty()).then(|| Output {
        path: provider.folder.join("src/generated/shared.rs"),
        text: format!("// {}\n\n{}", folder_notice(provider), print(shared_items)),
    });
    definitions.chain(functions).chain(once).chain(shared_file).collect()
}

/// Where the hand-written behaviour of a type goes, within its provider's crate.
pub fn behaviour_file(kind: Kind, name: &str) -> PathBuf {
    format!("src/behaviour/{}.rs", module_name(kind, name)).into()
}

fn definition(definition: &Definition, shared: &SharedNames) -> Vec<TokenStream> {
    let header = &definition.header;
    let mut structs = Structs::beside(shared);
    let name = structs.of_body(Wanted {
        name: &struct_name(header.kind, &header.name),
        description: &header.description,
        body: &definition.body,
        wire_body: None,
        is_secret: false,
    });
    let type_name = &header.full_name;
    let schema = descriptors::schema(definition);
    let mut items = structs.with(quote! {
        impl Described for #name {
            const TYPE_NAME: &str = #type_name;
            type Provider = super::provider::ProviderConfig;
            fn schema() -> Schema { #schema }
        }
    });
    if header.kind == Kind::ListResource {
        let module = format_ident!("{}", module_name(Kind::Resource, &header.name));
        let instance = format_ident!("{}", struct_name(Kind::Resource, &header.name));
        items.push(quote! {
            impl provider_runtime::Lists for #name { type Instance = super::#module::#instance; }
        });
    }
    items.extend(api::items(definition, &name));
    items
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

fn provider_block(provider: &Provider, shared: &SharedNames) -> Vec<TokenStream> {
    let mut structs = Structs::beside(shared);
    let meta = structs.of_body(Wanted {
        name: "ProviderMeta",
        description: "The `provider_meta` block.",
        body: &provider.meta,
        wire_body: Some(quote!(<ProviderConfig as ProviderBlock>::meta_schema().into_body())),
        is_secret: false,
    });
    let config = structs.of_body(Wanted {
        name: "ProviderConfig",
        description: "The `provider` block.",
        body: &provider.block.body,
        wire_body: Some(quote!(<Self as ProviderBlock>::schema().into_body())),
        is_secret: false,
    });
    let schema = descriptors::schema(&provider.block);
    let meta_body = descriptors::body(&provider.meta);
    let mut items = structs.with(quote! {
        impl ProviderBlock for #config {
            type Meta = #meta;
            fn schema() -> Schema { #schema }
            fn meta_schema() -> Schema { Schema::new("provider_meta", "", #meta_body) }
        }
    });
    items.extend(api::items(&provider.block, &config));
    if !provider.block.hand_written && provider.block.api.is_none() {
        items.push(quote! {
            impl Configure for #config {
                type Session = Self;
                fn configure(self) -> Result<Self> { Ok(self) }
            }
        });
    }
    items
}

fn registration(provider: &Provider, shared: &SharedNames) -> Output {
    let mut additions = Vec::new();
    for definition in &provider.definitions {
        for method in registering_methods(definition) {
            additions.push(addition(method, &definition.header));
        }
    }
    for function in &provider.functions {
        additions.push(addition(quote!(add_function), &function.header));
    }
    let is_in_extension = |own: &Definition| own.identity.is_some() || own.header.kind.is_request();
    if provider.definitions.iter().any(is_in_extension) {
        additions.push(quote!(provider.serve_extension();));
    }
    let shared = (!shared.is_empty()).then(identifiers::shared_module);
    let modules = provider.headers().map(module).chain(shared);
    let name = &provider.name;
    let origin = provider.origin.to_string();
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
                let mut provider = Provider::new::<provider::ProviderConfig>(#origin, #name, env!("CARGO_PKG_VERSION"));
                #(#additions)*
                provider
            }
        },
    ];
    let text = format!("// {}\n\n{}", folder_notice(provider), print(items));
    Output { path: provider.folder.join("src/generated/mod.rs"), text }
}

/// The methods of the runtime's `Provider` that the type has to be passed to.
fn registering_methods(definition: &Definition) -> Vec<TokenStream> {
    let imports_by_hand = definition.import.as_ref().is_some_and(|import| import.into.is_none());
    let kind = definition.header.kind.to_string().to_snake_case();
    let has_behaviour = definition.hand_written || definition.api.is_some();
    let method = match (has_behaviour, imports_by_hand) {
        (true, true) => format_ident!("add_importing_{kind}"),
        (true, false) => format_ident!("add_{kind}"),
        (false, _) => format_ident!("add_rule_{kind}"),
    };
    let mut methods = vec![quote!(#method)];
    match definition.upgrade {
        Upgrade::Automatic => {}
        Upgrade::HandWritten => methods.push(quote!(add_upgrade)),
    }
    if definition.moves.iter().any(|source| source.hand_written) {
        methods.push(quote!(add_move_state));
    }
    methods
}

fn addition(method: TokenStream, header: &Header) -> TokenStream {
    let module = module(header);
    let name = format_ident!("{}", struct_name(header.kind, &header.name));
    quote!(provider.#method::<#module::#name>();)
}

fn module(header: &Header) -> Ident {
    format_ident!("{}", module_name(header.kind, &header.name))
}

/// The file `behaviour/mod.rs`. It is generated, so that a new hand-written type needs no edit to a
/// file that exists.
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

/// The text of a Rust file. Items are printed one by one, since prettyplease puts no blank lines
/// between them.
fn print(items: Vec<TokenStream>) -> String {
    let print =
        |item| prettyplease::unparse(&syn::parse2(item).expect("the emitter writes whole items"));
    items.into_iter().map(print).collect::<Vec<_>>().join("\n")
}
