//! The structs of the nested attributes of `shared.yaml`, which all files that use one have in
//! common.

use std::collections::BTreeMap;

use heck::ToUpperCamelCase;
use proc_macro2::TokenStream;

use super::descriptors;
use super::structs::{SharedNames, Structs, Wanted};
use crate::model::{Body, Provider};

/// What the uses of one shared attribute ask of its struct.
struct Uses<'a> {
    description: &'a str,
    /// The largest body among the uses. They differ, since a read-only use lacks the write-only
    /// attributes.
    body: &'a Body,
    is_secret: bool,
}

/// The names of the shared structs, and the items of `shared.rs`.
pub fn structs(provider: &Provider) -> (SharedNames, Vec<TokenStream>) {
    let mut uses = BTreeMap::new();
    let definitions = provider.definitions.iter().chain([&provider.block]);
    for body in definitions.map(|definition| &definition.body).chain([&provider.meta]) {
        collect(body, false, &mut uses);
    }

    let mut names = SharedNames::new();
    let mut structs = Structs::default();
    for (shared_as, Uses { description, body, is_secret }) in uses {
        let name = &format!("Shared{}", shared_as.to_upper_camel_case());
        let wire_body = Some(descriptors::body(body));
        structs.of_body(Wanted { name, description, body, wire_body, is_secret });
        names.insert(shared_as, std::mem::take(&mut structs.declared));
    }
    (names, structs.with(None))
}

fn collect<'a>(outer: &'a Body, is_in_secret: bool, uses: &mut BTreeMap<&'static str, Uses<'a>>) {
    for attribute in &outer.attributes {
        let Some(body) = attribute.body() else { continue };
        let is_secret = is_in_secret || attribute.sensitive;
        let Some(name) = attribute.shared_as else {
            collect(body, is_secret, uses);
            continue;
        };
        let description = attribute.description;
        let known = uses.entry(name).or_insert(Uses { description, body, is_secret });
        known.is_secret |= is_secret;
        if size(body) > size(known.body) {
            known.body = body;
        }
    }
}

fn size(body: &Body) -> usize {
    body.attributes.iter().map(|attribute| 1 + attribute.body().map_or(0, size)).sum()
}
