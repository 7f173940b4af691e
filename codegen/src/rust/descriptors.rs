//! The expressions that build the runtime's descriptors.

use std::fmt::Debug;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::model::{
    Attribute, Body, Bounds, Constraint, Definition, Fill, Function, Literal, Parameter, Renew,
    Rule, Shape, Type, Warning,
};

pub fn schema(definition: &Definition) -> TokenStream {
    let Definition { header, version, import, moves, .. } = definition;
    let (name, description, body) =
        (&header.full_name, &header.description, body(&definition.body));
    let mut schema = quote!(Schema::new(#name, #description, #body));
    call(&mut schema, "version", (*version > 0).then(|| count(*version)));
    call(&mut schema, "deprecated", &header.deprecated);
    call(&mut schema, "import_into", import.iter().flat_map(|import| &import.into));
    for source in moves {
        let (type_name, version) = (&source.type_name, count(source.version));
        let mut moved = quote!(Move::new(#type_name, #version));
        for attribute in &source.attributes {
            let (ours, theirs, ty) = (&attribute.ours, &attribute.theirs, ty(&attribute.ty));
            call(&mut moved, "attribute", [quote!(#ours, #theirs, #ty)]);
        }
        call(&mut schema, "moved_from", [moved]);
    }
    schema
}

pub fn body(body: &Body) -> TokenStream {
    let attributes = body.attributes.iter().map(attribute);
    let mut built = quote!(Body::new([#(#attributes),*]));
    call(
        &mut built,
        "exactly_one_of",
        body.exactly_one_of.iter().map(|names| quote!(&[#(#names),*])),
    );
    built
}

pub fn signature(function: &Function) -> TokenStream {
    let Function { header, summary, .. } = function;
    let (name, description, returns) =
        (&header.full_name, &header.description, ty(&function.returns));
    let mut signature = quote!(Signature::new(#name, #returns).description(#summary, #description));
    call(&mut signature, "deprecated", &header.deprecated);
    call(&mut signature, "parameter", function.parameters.iter().map(parameter));
    call(&mut signature, "variadic", function.variadic.iter().map(parameter));
    signature
}

fn parameter(parameter: &Parameter) -> TokenStream {
    let (name, description, ty) = (&parameter.name, &parameter.description, ty(&parameter.ty));
    let mut built = quote!(Parameter::new(#name, #ty, #description));
    flag(&mut built, "allow_null", parameter.allow_null);
    flag(&mut built, "allow_unknown", parameter.allow_unknown);
    built
}

fn attribute(attribute: &Attribute) -> TokenStream {
    let (name, mode, own_type) = (&attribute.name, variant(attribute.mode), attribute.ty());
    let nested = |nesting, inner| {
        let (nesting, inner) = (variant(nesting), body(inner));
        quote!(Nesting::#nesting, #inner)
    };
    let (constructor, shape) = match &attribute.shape {
        Shape::Plain(plain) => (quote!(new), ty(plain)),
        Shape::Attributes(nesting, inner) => (quote!(nested), nested(nesting, inner)),
        Shape::Block(nesting, inner) => (quote!(block), nested(nesting, inner)),
    };
    let mut built = quote!(Attribute::#constructor(#name, Mode::#mode, #shape));
    call(&mut built, "description", [&attribute.description]);
    flag(&mut built, "sensitive", attribute.sensitive);
    flag(&mut built, "write_only", attribute.write_only);
    flag(&mut built, "stable", attribute.stable);
    flag(&mut built, "starts_afresh", attribute.starts_afresh);
    call(&mut built, "deprecated", &attribute.deprecated);
    call(&mut built, "default", attribute.default.iter().map(|default| value(default, &own_type)));
    call(
        &mut built,
        "constraint",
        attribute.constraints.iter().map(|own| constraint(own, &own_type)),
    );
    call(&mut built, "rule", attribute.rule.iter().map(|own| rule(own, &own_type)));
    call(
        &mut built,
        "forces_replacement",
        attribute.replace.map(variant).map(|when| quote!(Replace::#when)),
    );
    call(
        &mut built,
        "warning",
        attribute.warning.iter().map(|Warning { summary, detail }| quote!(#summary, #detail)),
    );
    for rename in &attribute.renames {
        let (from, version) = (&rename.from, count(rename.in_version));
        call(&mut built, "renamed", [quote!(#from, #version)]);
    }
    built
}

fn rule(rule: &Rule, ty: &Type) -> TokenStream {
    let fill = match &rule.fill {
        Fill::Copy(source) => quote!(Copy(#source)),
        Fill::Latest(source) => quote!(Latest(#source)),
        Fill::Previous(source) => quote!(Previous(#source)),
        Fill::Constant(constant) => {
            let constant = value(constant, ty);
            quote!(Constant(#constant))
        }
        Fill::RandomId | Fill::Token => variant(&rule.fill).into_token_stream(),
    };
    let renew = match &rule.renew {
        Renew::OnChange(names) => quote!(OnChange(&[#(#names),*])),
        Renew::While(flag) => quote!(While(#flag)),
        Renew::Never | Renew::Always => variant(&rule.renew).into_token_stream(),
    };
    let known = variant(rule.known);
    quote!(Rule::new(Fill::#fill, Known::#known, Renew::#renew))
}

fn constraint(constraint: &Constraint, ty: &Type) -> TokenStream {
    match constraint {
        Constraint::OneOf(choices) => {
            let choices = choices.iter().map(|choice| value(choice, ty));
            quote!(Constraint::OneOf(Vec::from([#(#choices),*])))
        }
        Constraint::Range(range) => bounds(quote!(Range), range, number),
        Constraint::Length(length) => bounds(quote!(Length), length, |end| count(*end)),
        Constraint::Pattern(pattern) => quote!(Constraint::Pattern(#pattern)),
        Constraint::ConflictsWith(other) => quote!(Constraint::ConflictsWith(#other)),
        Constraint::Requires(other) => quote!(Constraint::Requires(#other)),
    }
}

fn bounds<T>(
    variant: TokenStream,
    bounds: &Bounds<T>,
    spell: fn(&T) -> TokenStream,
) -> TokenStream {
    let [min, max] = [&bounds.min, &bounds.max]
        .map(|end| end.as_ref().map(spell).map_or(quote!(None), |end| quote!(Some(#end))));
    quote!(Constraint::#variant { min: #min, max: #max })
}

fn ty(of: &Type) -> TokenStream {
    let (constructor, inner) = match of {
        Type::Dynamic | Type::Bool | Type::Number | Type::String => {
            let variant = variant(of);
            return quote!(Type::#variant);
        }
        Type::List(element) => (quote!(list), ty(element)),
        Type::Set(element) => (quote!(set), ty(element)),
        Type::Map(element) => (quote!(map), ty(element)),
        Type::Tuple(items) => (quote!(tuple), array(items.iter().map(ty))),
        Type::Object(attributes) => {
            (quote!(object), array(attributes.iter().map(|(name, inner)| pair(name, ty(inner)))))
        }
    };
    quote!(Type::#constructor(#inner))
}

fn value(literal: &Literal, of: &Type) -> TokenStream {
    // The type of a part: within a dynamic value, every part is dynamic too.
    let part = |index: usize, key: &str| match of {
        Type::List(element) | Type::Set(element) | Type::Map(element) => element,
        Type::Tuple(items) => &items[index],
        Type::Object(attributes) => &attributes[key],
        _ => &Type::Dynamic,
    };
    let (untyped, parts) = match literal {
        Literal::Null => return wrap(quote!(Value::Null), ty(of)),
        Literal::Bool(flag) => return quote!(Value::from(#flag)),
        Literal::Number(decimal) => return wrap(quote!(Value::from), number(decimal)),
        Literal::String(text) => return quote!(Value::from(#text)),
        Literal::Sequence(items) => (
            quote!(tuple),
            array(items.iter().enumerate().map(|(index, item)| value(item, part(index, "")))),
        ),
        Literal::Mapping(entries) => (
            quote!(object),
            array(entries.iter().map(|(key, entry)| pair(key, value(entry, part(0, key))))),
        ),
    };
    let (collection, element) = match of {
        Type::List(element) => (quote!(list), ty(element)),
        Type::Set(element) => (quote!(set), ty(element)),
        Type::Map(element) => (quote!(map), ty(element)),
        _ => return quote!(Value::#untyped(#parts)),
    };
    quote!(Value::#collection(#element, #parts))
}

fn number(decimal: &bigdecimal::BigDecimal) -> TokenStream {
    let text = decimal.to_plain_string();
    quote!(Number::literal(#text))
}

fn count(count: u32) -> TokenStream {
    proc_macro2::Literal::u32_unsuffixed(count).into_token_stream()
}

/// The runtime's enums name their variants as the model's do.
fn variant(unit_variant: impl Debug) -> Ident {
    format_ident!("{}", format!("{unit_variant:?}"))
}

fn wrap(function: TokenStream, argument: TokenStream) -> TokenStream {
    quote!(#function(#argument))
}

fn array(items: impl Iterator<Item = TokenStream>) -> TokenStream {
    quote!([#(#items),*])
}

fn pair(key: &str, value: TokenStream) -> TokenStream {
    quote!((#key, #value))
}

/// Appends one call of a builder method for each of the arguments.
fn call(
    builder: &mut TokenStream,
    method: &str,
    arguments: impl IntoIterator<Item = impl ToTokens>,
) {
    let method = format_ident!("{method}");
    builder.extend(arguments.into_iter().map(|argument| quote!(.#method(#argument))));
}

fn flag(builder: &mut TokenStream, method: &str, is_on: bool) {
    call(builder, method, is_on.then(TokenStream::new));
}
