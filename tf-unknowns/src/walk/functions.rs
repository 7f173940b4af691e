//! The rules of functions.

use super::built_in::{BuiltIn, Rule};
use super::hop::{Breadth, End};
use super::need::{Aspect, Need};
use super::rules::{Rules, safe_prefix};
use super::value_type::ValueType;
use super::written::Written;
use crate::source::Type;
use crate::source::expr::{Call, Expr, Kind};

impl<'a> Rules<'a> {
    pub fn call(&mut self, call: &'a Call, need: &Need) {
        let Some(function) = BuiltIn::named(&call.name) else {
            return self.provider_call(call, need);
        };
        if function.reads_a_file() {
            self.ends.push(End::File(call.name.clone()));
        }
        if is_met_by_any_result(function, need) {
            return self.need_types(&call.arguments);
        }
        if function.rule == Rule::Impure {
            self.ends.push(End::Function(format!("{}()", call.name)));
        }
        match function.rule {
            _ if self.breadth == Breadth::Wide => self.need_values(&call.arguments),
            Rule::Strict | Rule::Nullable | Rule::ReadsFile | Rule::Decodes | Rule::Impure => {
                self.need_values(&call.arguments)
            }
            Rule::Collection(rule) => self.collection_call(rule, call, need),
            _ if call.spreads_last && function.rule != Rule::Format => {
                self.may_need_values(&call.arguments)
            }
            _ => self.special_call(function, &call.arguments, need),
        }
        // It is known not to be null after all, if it keeps its type.
        if need.is(&Aspect::Null) && function.is_never_null() {
            self.doubt_all();
        }
    }

    /// Needs only that the arguments have a type. It is for a need that the result then meets,
    /// whatever their values.
    fn need_types(&mut self, arguments: &'a [Expr]) {
        for argument in arguments {
            if self.shape(argument).may_lose_type {
                self.need(argument, Need::of(Aspect::Elements)).exact_if(false);
            }
        }
    }

    fn special_call(&mut self, function: BuiltIn, arguments: &'a [Expr], need: &Need) {
        match (function.rule, arguments) {
            (Rule::Identity, [value]) => _ = self.need(value, need.clone()),
            (Rule::Convert, [value, of]) => {
                let scope = self.hop.scope.clone();
                self.converted(value, &scope, Type::of(of), need);
                // Terraform's forgets what was known of the argument, and OpenTofu's does not.
                if need.is_about_a_refinement() {
                    self.may_need_values([value]);
                }
            }
            // Some CLIs keep what is known of the argument.
            (Rule::ToScalar, [value]) => {
                self.need(value, Need::VALUE).exact_if(!need.is_about_a_refinement());
            }
            // The pattern alone gives the number and the names of its groups.
            (Rule::Regex, [pattern, text]) => {
                self.need(pattern, Need::VALUE);
                let is_about_groups = need.is_about_size() || need.is(&Aspect::Elements);
                self.need(text, Need::VALUE).exact_if(!is_about_groups);
            }
            (Rule::Searches, [list, ..]) => {
                let is_certain = function.returns != Some(ValueType::List);
                self.need(list, Need::of(Aspect::Elements)).exact_if(is_certain);
                self.may_need_values(arguments);
            }
            // A template need not use every variable.
            (Rule::TemplateFile | Rule::TemplateString, [template, variables]) => {
                self.need(template, Need::VALUE).exact_if(!need.is_about_a_refinement());
                self.may_need_values([variables]);
            }
            (Rule::Length, [value]) => {
                let aspect = if need.is(&Aspect::Zero) { Aspect::Empty } else { Aspect::Length };
                self.need(value, Need::of(aspect));
            }
            (Rule::StartsWith, [text, start]) => self.starts_with(text, start),
            (Rule::Format, [pattern, ..]) => {
                let pattern = self.written_key(pattern);
                let start = pattern.as_deref().and_then(|it| it.split('%').next());
                self.with_prefix(start.map(safe_prefix), arguments, need);
            }
            (Rule::JsonEncode, [value]) => {
                let start = match value.kind {
                    Kind::Object(_) if self.written(value).is_some() => Some("{"),
                    Kind::Tuple(_) => Some("["),
                    _ => None,
                };
                self.with_prefix(start, arguments, need);
            }
            (Rule::Can | Rule::Try, _) => self.first_that_works(arguments),
            (Rule::Coalesce, _) => self.first_that_is_set(arguments, need),
            (Rule::Assumes(assumption), [value, claims @ ..]) => {
                self.built_in_assumption(assumption, function.returns, value, claims, need);
            }
            // `issensitive` goes by the CLI's version, and any other call here is malformed.
            _ => self.may_need_values(arguments),
        }
    }

    fn starts_with(&mut self, text: &'a Expr, start: &'a Expr) {
        match self.written_key(start) {
            Some(start) if start.is_empty() => {}
            Some(start) => _ = self.need(text, Need::of(Aspect::StartsWith(start))),
            None => {
                self.need(start, Need::VALUE);
                let is_bounded = self.shape(text).may_be_bounded;
                self.need(text, Need::VALUE).exact_if(!is_bounded);
            }
        }
    }

    /// The rule of a function that makes a string whose start the CLI may know. `start` is missing
    /// if the source does not tell.
    fn with_prefix(&mut self, start: Option<&str>, arguments: &'a [Expr], need: &Need) {
        match start {
            Some(start) if need.is_met_by_prefix(start) => self.need_types(arguments),
            None if need.is_about_a_refinement() => self.may_need_values(arguments),
            Some(_) | None => self.need_values(arguments),
        }
    }

    /// The rule of `try` and `can`, which are unknown as a whole if any part of the argument that
    /// they try is.
    fn first_that_works(&mut self, arguments: &'a [Expr]) {
        let mut is_reached = true;
        for (position, argument) in arguments.iter().enumerate() {
            let written = self.written(argument);
            if written == Some(Written::Absent) {
                continue;
            }
            // If the last one fails, the plan does.
            let is_last = position > 0 && position + 1 == arguments.len();
            let may_fail = !is_last && self.may_fail(argument);
            self.need(argument, Need::VALUE).exact_if(is_reached && !may_fail);
            if written.is_some() && !may_fail {
                break;
            }
            // In `try(jsondecode(x), x)`, either way has all of `x`.
            is_reached &=
                arguments.get(position + 1).is_some_and(|next| self.decodes(argument, next));
        }
    }

    /// Whether an argument of `try` can fail even if its path to an unknown exists.
    fn may_fail(&self, argument: &'a Expr) -> bool {
        let is_call = |expr: &&Expr| matches!(expr.kind, Kind::Call(_));
        let is_unsure = |expr: &&'a Expr| {
            matches!(expr.kind, Kind::Traversal(..))
                && self.written(expr).is_none_or(|it| it == Written::Absent)
        };
        argument.descendants().any(|expr| is_call(&expr))
            || argument.descendants().filter(is_unsure).count() > 1
    }

    /// Whether `call` is a function that decodes `value`, as `jsondecode(x)` does `x`.
    fn decodes(&self, call: &Expr, value: &Expr) -> bool {
        let Kind::Call(Call { name, arguments, .. }) = &call.kind else { return false };
        let files = &self.context.configuration.files;
        BuiltIn::named(name).is_some_and(|function| function.rule == Rule::Decodes)
            && matches!(&arguments[..], [only] if files.text(only.span) == files.text(value.span))
    }

    /// The rule of `coalesce`, which is unknown if the first argument that is not known to be blank
    /// is. It forgets what the CLI knew of that argument.
    fn first_that_is_set(&mut self, arguments: &'a [Expr], need: &Need) {
        let need = match need.own() {
            Some(Aspect::Equals(_) | Aspect::StartsWith(_) | Aspect::Zero) => &Need::VALUE,
            Some(Aspect::Empty) => &Need::of(Aspect::Elements),
            _ => need,
        };
        let mut is_certain = true;
        for argument in arguments {
            self.need(argument, need.clone()).exact_if(is_certain);
            match self.written(argument) {
                Some(Written::Null) => {}
                Some(Written::Text(text)) if text.is_empty() => {}
                Some(_) => break,
                None => is_certain = false,
            }
        }
    }
}

/// Whether the CLI knows enough of the function's result, even while the result is unknown.
fn is_met_by_any_result(function: BuiltIn, need: &Need) -> bool {
    let is_no_list = function.returns.is_some_and(|of| !of.is_sequence());
    let is_met_unless_list = match need.of_non_list().own() {
        Some(Aspect::Null) => function.is_never_null(),
        Some(Aspect::Way) => true,
        _ => false,
    };
    // An unknown without a type is not known to be anything, not even not null.
    is_met_unless_list && (is_no_list || need.path.is_empty()) && !function.may_lose_type()
}
