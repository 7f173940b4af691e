//! The types of `schema-core` as the Rust expressions that rebuild them in a provider.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use crate::model::{
    Constraint, Fill, Known, Mode, Nesting, Number, Operation, Renew, Replace, Rule, Sent, Type,
    Value,
};

pub trait Expression {
    fn expression(&self) -> TokenStream;
}

pub fn whole(number: impl Into<i64>) -> TokenStream {
    proc_macro2::Literal::i64_unsuffixed(number.into()).into_token_stream()
}

impl Expression for Constraint {
    fn expression(&self) -> TokenStream {
        match self {
            Self::OneOf(choices) => {
                let choices = array(choices);
                quote!(Constraint::OneOf(Vec::from(#choices)))
            }
            Self::NoneOf(refused) => {
                let refused = array(refused);
                quote!(Constraint::NoneOf(Vec::from(#refused)))
            }
            Self::Range { min, max } => {
                let [min, max] = [min, max].map(Expression::expression);
                quote!(Constraint::Range { min: #min, max: #max })
            }
            Self::Length { min, max } => {
                let [min, max] = [min, max].map(Expression::expression);
                quote!(Constraint::Length { min: #min, max: #max })
            }
            Self::Pattern(pattern) => quote!(Constraint::Pattern(#pattern)),
            Self::ExplainedPattern { pattern, message } => {
                quote!(Constraint::ExplainedPattern { pattern: #pattern, message: #message })
            }
            Self::Elements(each) => {
                let each = each.expression();
                quote!(Constraint::Elements(#each.into()))
            }
            Self::Keys(each) => {
                let each = each.expression();
                quote!(Constraint::Keys(#each.into()))
            }
            Self::Format(format) => {
                // By its path, since a generated struct may be called `Format`.
                let constant = format_ident!("{}", format.name.to_uppercase());
                quote!(Constraint::Format(provider_runtime::schema::Format::#constant))
            }
            Self::Unique => quote!(Constraint::Unique),
            Self::Integer => quote!(Constraint::Integer),
            Self::ConflictsWith(other) => quote!(Constraint::ConflictsWith(#other)),
            Self::Requires(other) => quote!(Constraint::Requires(#other)),
        }
    }
}

impl Expression for Operation {
    fn expression(&self) -> TokenStream {
        let variant = match self {
            Self::Create => quote!(Create),
            Self::Read => quote!(Read),
            Self::Update => quote!(Update),
            Self::Delete => quote!(Delete),
            Self::Open => quote!(Open),
            Self::List => quote!(List),
            Self::Invoke => quote!(Invoke),
        };
        quote!(provider_runtime::schema::Operation::#variant)
    }
}

impl Expression for Rule {
    fn expression(&self) -> TokenStream {
        let fill = self.fill.expression();
        let known = self.known.expression();
        let renew = self.renew.expression();
        quote!(Rule::new(#fill, #known, #renew))
    }
}

impl Expression for Fill {
    fn expression(&self) -> TokenStream {
        match self {
            Self::Copy(source) => quote!(Fill::Copy(#source)),
            Self::Latest(source) => quote!(Fill::Latest(#source)),
            Self::First(source) => quote!(Fill::First(#source)),
            Self::Previous(source) => quote!(Fill::Previous(#source)),
            Self::Constant(value) => {
                let value = value.expression();
                quote!(Fill::Constant(#value))
            }
            Self::RandomId => quote!(Fill::RandomId),
            Self::Token => quote!(Fill::Token),
            Self::Counter => quote!(Fill::Counter),
            Self::Freeze(source) => quote!(Fill::Freeze(#source)),
        }
    }
}

impl Expression for Known {
    fn expression(&self) -> TokenStream {
        match self {
            Self::AtPlan => quote!(Known::AtPlan),
            Self::AfterApply => quote!(Known::AfterApply),
        }
    }
}

impl Expression for Renew {
    fn expression(&self) -> TokenStream {
        match self {
            Self::Never => quote!(Renew::Never),
            Self::Always => quote!(Renew::Always),
            Self::OnChange(names) => quote!(Renew::OnChange(&[#(#names),*])),
            Self::While(flag) => quote!(Renew::While(#flag)),
        }
    }
}

impl Expression for Mode {
    fn expression(&self) -> TokenStream {
        match self {
            Self::Required => quote!(Mode::Required),
            Self::Optional => quote!(Mode::Optional),
            Self::Computed => quote!(Mode::Computed),
            Self::OptionalComputed => quote!(Mode::OptionalComputed),
        }
    }
}

impl Expression for Nesting {
    fn expression(&self) -> TokenStream {
        match self {
            Self::Single => quote!(Nesting::Single),
            Self::Group => quote!(Nesting::Group),
            Self::List => quote!(Nesting::List),
            Self::Set => quote!(Nesting::Set),
            Self::Map => quote!(Nesting::Map),
        }
    }
}

impl Expression for Replace {
    fn expression(&self) -> TokenStream {
        match self {
            Self::OnEntryChange => quote!(Replace::OnEntryChange),
            Self::UnlessNullsAdded => quote!(Replace::UnlessNullsAdded),
            Self::OnChange => quote!(Replace::OnChange),
        }
    }
}

impl Expression for Sent {
    fn expression(&self) -> TokenStream {
        let variant = match self {
            Self::Always => quote!(Always),
            Self::Create => quote!(Create),
            Self::Update => quote!(Update),
            Self::Never => quote!(Never),
        };
        quote!(provider_runtime::schema::Sent::#variant)
    }
}

impl Expression for Type {
    fn expression(&self) -> TokenStream {
        match self {
            Self::Dynamic => quote!(Type::Dynamic),
            Self::Bool => quote!(Type::Bool),
            Self::Number => quote!(Type::Number),
            Self::String => quote!(Type::String),
            Self::List(element) => call(quote!(Type::list), [element.expression()]),
            Self::Set(element) => call(quote!(Type::set), [element.expression()]),
            Self::Map(element) => call(quote!(Type::map), [element.expression()]),
            Self::Tuple(items) => call(quote!(Type::tuple), [array(items)]),
            Self::Object(attributes) => call(quote!(Type::object), [pairs(attributes.iter())]),
        }
    }
}

impl Expression for Value {
    fn expression(&self) -> TokenStream {
        match self {
            Self::Null(ty) => call(quote!(Value::Null), [ty.expression()]),
            Self::Unknown(..) => unreachable!("a schema file cannot write an unknown"),
            Self::Bool(flag) => quote!(Value::from(#flag)),
            Self::Number(number) => call(quote!(Value::from), [number.expression()]),
            Self::String(text) => quote!(Value::from(#text)),
            Self::List(ty, items) => call(quote!(Value::list), [ty.expression(), array(items)]),
            Self::Set(ty, items) => call(quote!(Value::set), [ty.expression(), array(items)]),
            Self::Map(ty, entries) => call(quote!(Value::map), [ty.expression(), pairs(entries)]),
            Self::Tuple(items) => call(quote!(Value::tuple), [array(items)]),
            Self::Object(attributes) => call(quote!(Value::object), [pairs(attributes)]),
        }
    }
}

impl Expression for Number {
    fn expression(&self) -> TokenStream {
        let text = self.to_string();
        quote!(Number::literal(#text))
    }
}

impl Expression for usize {
    fn expression(&self) -> TokenStream {
        proc_macro2::Literal::usize_unsuffixed(*self).into_token_stream()
    }
}

impl<T: Expression> Expression for Option<T> {
    fn expression(&self) -> TokenStream {
        match self {
            Some(inner) => call(quote!(Some), [inner.expression()]),
            None => quote!(None),
        }
    }
}

fn call<const N: usize>(function: TokenStream, arguments: [TokenStream; N]) -> TokenStream {
    quote!(#function(#(#arguments),*))
}

fn array(items: &[impl Expression]) -> TokenStream {
    let items = items.iter().map(Expression::expression);
    quote!([#(#items),*])
}

fn pairs<'a, T: Expression + 'a>(
    entries: impl IntoIterator<Item = (&'a String, &'a T)>,
) -> TokenStream {
    let pairs = entries.into_iter().map(|(key, entry)| {
        let entry = entry.expression();
        quote!((#key, #entry))
    });
    quote!([#(#pairs),*])
}
