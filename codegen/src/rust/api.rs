//! The impls that hand a file's `api` key to the `provider-rest` crate.
//!
//! Every path is written in full, since a generated struct may have any name.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use crate::model::api::{
    Api, Authentication, Call, Calls, Connection, Paging, Query, Setting, Verb, Wait,
};
use crate::model::{Definition, Kind};

/// The impls for a definition that has `api`. `name` is the definition's struct.
pub fn items(definition: &Definition, name: &Ident) -> Vec<TokenStream> {
    match &definition.api {
        None => Vec::new(),
        Some(Api::Connection(connection)) => vec![configure(connection, name)],
        Some(Api::Calls(calls)) => resource(calls, name, definition.hand_written),
        Some(Api::Query(query)) if definition.header.kind == Kind::ListResource => {
            vec![list(query, name)]
        }
        Some(Api::Query(query)) => vec![data_source(query, name)],
    }
}

fn configure(connection: &Connection, name: &Ident) -> TokenStream {
    let Connection { url, base_path, authentications, headers } = connection;
    let url = setting(url);
    let authentications = authentications.iter().map(authentication);
    let headers = headers.iter().map(|(name, value)| quote!((#name, #value)));
    quote! {
        impl Configure for #name {
            type Session = provider_rest::Client;
            fn configure(self) -> Result<Self::Session> {
                use provider_rest::api;
                let connection = api::Connection {
                    url: #url,
                    base_path: #base_path,
                    authentications: Vec::from([#(#authentications),*]),
                    headers: Vec::from([#(#headers),*]),
                };
                provider_rest::connect(&connection, &self)
            }
        }
    }
}

fn resource(calls: &Calls, name: &Ident, is_hand_written: bool) -> Vec<TokenStream> {
    let Calls { create, read, update, delete, import_id } = calls;
    let [create, read, update, delete] =
        [create, read, update, delete].map(|own| optional(own.as_ref().map(call)));
    let id = optional(*import_id);
    let context = quote!(context: &mut provider_runtime::ContextOf<Self>);
    let hooks = quote!(provider_rest::ApiResource);
    let mut items = vec![
        quote! {
            impl provider_rest::HasCalls for #name {
                fn calls() -> provider_rest::api::Calls {
                    use provider_rest::api;
                    api::Calls { create: #create, read: #read, update: #update, delete: #delete, import_id: #id }
                }
            }
        },
        quote! {
            impl provider_runtime::Resource for #name {
                fn validate(&self) -> Result<()> { #hooks::validate(self) }
                fn plan(&mut self, config: &Self, prior: Option<&Self>, #context) -> Result<()> {
                    #hooks::plan(self, config, prior, context)
                }
                fn plan_destroy(&self, #context) -> Result<()> { #hooks::plan_destroy(self, context) }
                fn create(&mut self, #context) -> Result<()> { #hooks::create(self, context) }
                fn read(self, #context) -> Result<Option<Self>> { #hooks::read(self, context) }
                fn update(&mut self, prior: &Self, #context) -> Result<()> { #hooks::update(self, prior, context) }
                fn delete(self, #context) -> Result<()> { #hooks::delete(self, context) }
            }
        },
    ];
    if !is_hand_written {
        items.push(quote!(impl #hooks for #name {}));
    }
    if import_id.is_some() {
        items.push(quote! {
            impl provider_runtime::Import for #name {
                fn import(id: &str, #context) -> Result<Self> { provider_rest::import(id) }
            }
        });
    }
    items
}

fn data_source(own: &Query, name: &Ident) -> TokenStream {
    let query = query(own);
    quote! {
        impl provider_runtime::DataSource for #name {
            fn read(&mut self, context: &mut provider_runtime::ContextOf<Self>) -> Result<()> {
                use provider_rest::api;
                let query = #query;
                provider_rest::query::read(&query, self, context)
            }
        }
    }
}

fn list(own: &Query, name: &Ident) -> TokenStream {
    let query = query(own);
    quote! {
        impl provider_runtime::ListResource for #name {
            fn list(
                &self,
                results: &mut provider_runtime::Results<Self>,
                context: &mut provider_runtime::ContextOf<Self>,
            ) -> Result<()> {
                use provider_rest::api;
                let query = #query;
                provider_rest::query::list(&query, self, results, context)
            }
        }
    }
}

fn query(Query { call: own, paging, into, display_name }: &Query) -> TokenStream {
    let call = call(own);
    let paging = optional(paging.map(|paging| match paging {
        Paging::Link => quote!(api::Paging::Link),
        Paging::Number { parameter, first } => {
            quote!(api::Paging::Number { parameter: #parameter, first: #first })
        }
        Paging::Cursor { parameter, next } => {
            quote!(api::Paging::Cursor { parameter: #parameter, next: #next })
        }
    }));
    let [into, display_name] = [*into, *display_name].map(optional);
    quote!(api::Query { call: #call, paging: #paging, into: #into, display_name: #display_name })
}

/// The expression that builds a call. Only what differs from `Call::new` is written.
fn call(call: &Call) -> TokenStream {
    let Call { verb, path, envelope, request_envelope, content_type, sends_changes_only, wait } =
        call;
    let verb = match verb {
        Verb::Get => quote!(Get),
        Verb::Post => quote!(Post),
        Verb::Put => quote!(Put),
        Verb::Patch => quote!(Patch),
        Verb::Delete => quote!(Delete),
    };
    let plain = quote!(api::Call::new(api::Verb::#verb, #path));
    let fields = [
        envelope.map(|fields| quote!(envelope: Some(#fields))),
        request_envelope.map(|fields| quote!(request_envelope: Some(#fields))),
        content_type.map(|media_type| quote!(content_type: Some(#media_type))),
        sends_changes_only.then(|| quote!(sends_changes_only: true)),
        wait.as_ref().map(wait_field),
    ];
    let fields: Vec<_> = fields.into_iter().flatten().collect();
    if fields.is_empty() { plain } else { quote!(api::Call { #(#fields,)* ..#plain }) }
}

fn wait_field(Wait { attribute, until, fails_on }: &Wait) -> TokenStream {
    let attribute = optional(*attribute);
    quote!(wait: Some(api::Wait {
        attribute: #attribute,
        until: Vec::from([#(#until),*]),
        fails_on: Vec::from([#(#fails_on),*]),
    }))
}

fn authentication(way: &Authentication) -> TokenStream {
    match way {
        Authentication::Bearer { token } => {
            let token = setting(token);
            quote!(api::Authentication::Bearer { token: #token })
        }
        Authentication::Header { name, prefix, value } => {
            let value = setting(value);
            quote!(api::Authentication::Header { name: #name, prefix: #prefix, value: #value })
        }
        Authentication::Basic { username, password } => {
            let [username, password] = [username, password].map(setting);
            quote!(api::Authentication::Basic { username: #username, password: #password })
        }
    }
}

fn setting(&Setting { attribute, variable, default }: &Setting) -> TokenStream {
    let [attribute, variable, default] = [attribute, variable, default].map(optional);
    quote!(api::Setting { attribute: #attribute, variable: #variable, default: #default })
}

fn optional(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(|| quote!(None), |value| quote!(Some(#value)))
}
