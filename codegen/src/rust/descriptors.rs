//! The expressions that build the runtime's descriptors.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::expressions::{Expression, whole};
use crate::model::{
    Attribute, Body, Definition, Function, Identity, Import, Move, Parameter, Prefix, Quota,
    Refusal, Sent, Shape, Timeout, UnknownSettings, Warning,
};

pub fn schema(definition: &Definition) -> TokenStream {
    let Definition { header, version, import, moves, timeouts, .. } = definition;
    let name = &header.full_name;
    let description = &header.description;
    let body = body(&definition.body);
    let mut built = quote!(Schema::new(#name, #description, #body));
    if *version > 0 {
        let version = whole(*version);
        built.extend(quote!(.version(#version)));
    }
    if let Some(advice) = &header.deprecated {
        built.extend(quote!(.deprecated(#advice)));
    }
    if let Some(import) = import
        && let Some(attribute) = &import.into
    {
        built.extend(quote!(.import_into(#attribute)));
    }
    if let Some(Import { adopts, .. }) = import
        && !adopts.is_empty()
    {
        built.extend(quote!(.import_adopts(&[#(#adopts),*])));
    }
    if let Some(Identity { version, required, optional }) = &definition.identity {
        let version = whole(*version);
        built.extend(quote!(.identity(#version, &[#(#required),*], &[#(#optional),*])));
    }
    let choice = match definition.unknown_settings {
        UnknownSettings::Accept => None,
        UnknownSettings::Refuse => Some(quote!(Refuse)),
        UnknownSettings::KeepState => Some(quote!(KeepState)),
    };
    if let Some(choice) = choice {
        built.extend(quote!(.unknown_settings(provider_runtime::schema::UnknownSettings::#choice)));
    }
    for source in moves.iter().map(move_source) {
        built.extend(quote!(.moved_from(#source)));
    }
    for Timeout { operation, default } in timeouts {
        let operation = operation.expression();
        built.extend(quote!(.timeout(#operation, #default)));
    }
    built
}

pub fn body(body: &Body) -> TokenStream {
    let attributes = body.attributes.iter().map(attribute);
    let mut built = quote!(Body::new([#(#attributes),*]));
    for group in &body.groups {
        let names = &group.names;
        built.extend(match group.quota {
            Quota::ExactlyOne => quote!(.exactly_one_of(&[#(#names),*])),
            Quota::AtLeastOne => quote!(.at_least_one_of(&[#(#names),*])),
        });
    }
    built
}

pub fn signature(function: &Function) -> TokenStream {
    let Function { header, summary, .. } = function;
    let name = &header.full_name;
    let description = &header.description;
    let returns = function.returns.ty.expression();
    let mut built = quote!(Signature::new(#name, #returns).description(#summary, #description));
    if let Some(advice) = &header.deprecated {
        built.extend(quote!(.deprecated(#advice)));
    }
    for parameter in function.parameters.iter().map(parameter) {
        built.extend(quote!(.parameter(#parameter)));
    }
    if let Some(variadic) = function.variadic.as_ref().map(parameter) {
        built.extend(quote!(.variadic(#variadic)));
    }
    built
}

fn move_source(source: &Move) -> TokenStream {
    let type_name = &source.type_name;
    let version = whole(source.version);
    let mut built = quote!(Move::new(#type_name, #version));
    for attribute in &source.attributes {
        let ours = &attribute.ours;
        let theirs = &attribute.theirs;
        let ty = attribute.ty.expression();
        built.extend(quote!(.attribute(#ours, #theirs, #ty)));
    }
    for theirs in &source.unless_set {
        built.extend(quote!(.unless_set(#theirs)));
    }
    built
}

fn parameter(parameter: &Parameter) -> TokenStream {
    let Parameter { name, description, ty: declared, allow_null, allow_unknown } = parameter;
    let ty = declared.ty.expression();
    let mut built = Builder(quote!(Parameter::new(#name, #ty, #description)));
    built.call_if(*allow_null, quote!(allow_null));
    built.call_if(*allow_unknown, quote!(allow_unknown));
    built.0
}

fn attribute(attribute: &Attribute) -> TokenStream {
    // Every field is named, so that a new one cannot be forgotten here.
    let Attribute {
        name,
        description,
        shape,
        mode,
        sensitive,
        write_only,
        deprecated,
        internal: _,
        default,
        constraints,
        rule,
        stable,
        promise,
        replace,
        starts_afresh,
        keeps_first,
        must_be_known,
        warning,
        renames,
        matched_by,
        wire_name,
        sent,
        read_back,
        has_integers: _,
        shared_as: _,
    } = attribute;
    let mut built = Builder(constructor(name, mode.expression(), shape));
    built.call(quote!(description), description);
    built.call_if(*sensitive, quote!(sensitive));
    built.call_if(*write_only, quote!(write_only));
    built.call_if(*stable, quote!(stable));
    built.call_if(*starts_afresh, quote!(starts_afresh));
    built.call_if(*keeps_first, quote!(keeps_first));
    built.call_if(promise.never_null, quote!(never_null));
    match promise.prefix {
        Some(Prefix::Text(text)) => built.call(quote!(prefix), text),
        Some(Prefix::Argument(name)) => built.call(quote!(prefix_from), name),
        None => {}
    }
    if let Some(advice) = deprecated {
        built.call(quote!(deprecated), advice);
    }
    built.call_for_each(quote!(default), default);
    built.call_for_each(quote!(constraint), constraints);
    built.call_for_each(quote!(rule), rule);
    built.call_for_each(quote!(forces_replacement), replace);
    if let Some(Warning { summary, detail }) = warning {
        built.call(quote!(warning), quote!(#summary, #detail));
    }
    if let Some(Refusal { summary, detail, switch }) = must_be_known {
        let switch = switch.map_or(quote!(None), |name| quote!(Some(#name)));
        built.call(quote!(must_be_known), quote!(#summary, #detail, #switch));
    }
    if let Some(argument) = matched_by {
        built.call(quote!(matched_by), argument);
    }
    match wire_name {
        Some(wire_name) if wire_name != name => built.call(quote!(wire_name), wire_name),
        Some(_) => {}
        None => built.call(quote!(off_wire), quote!()),
    }
    if *sent != Sent::usual(*mode) {
        built.call(quote!(sent), sent.expression());
    }
    built.call_if(!read_back, quote!(not_read_back));
    for rename in renames {
        let from = rename.from;
        let version = whole(rename.in_version);
        built.call(quote!(renamed), quote!(#from, #version));
    }
    built.0
}

fn constructor(name: &str, mode: TokenStream, shape: &Shape) -> TokenStream {
    let (function, nesting, inner) = match shape {
        Shape::Plain(ty) => {
            let ty = ty.expression();
            return quote!(Attribute::new(#name, #mode, #ty));
        }
        Shape::Attributes(nesting, inner) => (quote!(nested), nesting, inner),
        Shape::Block(nesting, inner) => (quote!(block), nesting, inner),
    };
    let nesting = nesting.expression();
    let inner = body(inner);
    quote!(Attribute::#function(#name, #mode, #nesting, #inner))
}

/// An expression to which method calls are appended.
struct Builder(TokenStream);

impl Builder {
    fn call(&mut self, method: TokenStream, arguments: impl ToTokens) {
        self.0.extend(quote!(.#method(#arguments)));
    }

    fn call_if(&mut self, is_on: bool, method: TokenStream) {
        if is_on {
            self.call(method, quote!());
        }
    }

    fn call_for_each<'a, T: Expression + 'a>(
        &mut self,
        method: TokenStream,
        arguments: impl IntoIterator<Item = &'a T>,
    ) {
        for argument in arguments {
            self.call(method.clone(), argument.expression());
        }
    }
}
