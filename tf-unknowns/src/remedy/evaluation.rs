//! When and how often an expression is evaluated, which decides whether it can be moved or copied.

use super::edit::Editor;
use crate::source::expr::{Access, Expr, Kind, Operator};
use crate::source::{Argument, Block, BlockKind, Type};
use crate::walk::{Hop, Scope};

/// The functions whose results differ with each call.
const IMPURE: [&str; 3] = ["bcrypt", "timestamp", "uuid"];
/// The most locals that are followed in a row. They can refer to each other in a circle, in a
/// source that the CLI will refuse.
const MAX_LOCALS: usize = 64;

/// Whether a copy of the expression gives the same value.
pub fn is_pure(expr: &Expr) -> bool {
    expr.descendants().all(|it| IMPURE.iter().all(|name| it.as_call(name).is_none()))
}

/// Whether the expression means the same outside its block and its loops.
pub fn stands_alone(expr: &Expr, scope: &Scope) -> bool {
    bound_names(expr, scope).next().is_none()
}

/// Whether each instance of the module evaluates the hop's expression at most once.
pub fn is_evaluated_once(hop: &Hop) -> bool {
    let is_repeating = |outer: &Expr| match &outer.kind {
        Kind::Loop(it) => !it.collection.span.contains(hop.expr.span),
        _ => false,
    };
    repetition_around(hop).is_none() && !around(hop).any(is_repeating)
}

/// The `count` or `for_each`, if any, that a new block needs to evaluate this expression in the
/// same way. Nothing if no block can, because of a loop, or of a guard that keeps it from failing.
pub fn twin_arguments(hop: &Hop, editor: Editor) -> Option<Vec<(&'static str, String)>> {
    if bound_names(hop.expr, &hop.scope).any(|name| name != "each" && name != "count") {
        return None;
    }
    let Some(repetition) = repetition_around(hop) else { return Some(Vec::new()) };
    let name = if &*repetition.name == "count" { "count" } else { "for_each" };
    let can_copy = is_pure(&repetition.value) && editor.can_edit(&repetition.value);
    can_copy.then(|| vec![(name, editor.code(&repetition.value).to_string())])
}

/// Whether something around the expression can keep it from being evaluated, or catch its error.
pub fn is_guarded(hop: &Hop) -> bool {
    let guards = |outer: &Expr| match &outer.kind {
        Kind::Conditional(it) => !it.condition.span.contains(hop.expr.span),
        Kind::Loop(it) => !it.collection.span.contains(hop.expr.span),
        Kind::Binary(_, operator, _) => matches!(operator, Operator::And | Operator::Or),
        Kind::Call(call) => call.name == "try" || call.name == "can",
        _ => false,
    };
    around(hop).any(guards) || hop.scope.block().is_some_and(can_be_disabled)
}

/// Whether the source proves that the expression gives no error, whatever the variables are.
pub fn cannot_fail(expr: &Expr, scope: &Scope) -> bool {
    match &expr.kind {
        Kind::Null | Kind::Bool(_) | Kind::Number(_) | Kind::Text(_) | Kind::Name(_) => true,
        Kind::Tuple(items) => items.iter().all(|item| cannot_fail(item, scope)),
        Kind::Object(entries) => (entries.iter())
            .all(|it| matches!(it.key.kind, Kind::Text(_)) && cannot_fail(&it.value, scope)),
        Kind::Traversal(..) => words_of(expr).is_some_and(|words| exists(&words, scope, 0)),
        _ => false,
    }
}

/// The words of a reference that has no computed index and no splat.
pub fn words_of(expr: &Expr) -> Option<Vec<&str>> {
    let Kind::Traversal(_, accesses) = &expr.kind else { return None };
    let is_word = |it: &Access| matches!(it, Access::Index(Expr { kind: Kind::Text(_), .. }));
    Some(expr.reference()).filter(|words| !words.is_empty() && accesses.iter().all(is_word))
}

/// Whether what a reference names is sure to exist. A name that is not declared is an error even
/// inside `try`, so only the steps after the name count.
fn exists(words: &[&str], scope: &Scope, locals_followed: usize) -> bool {
    let module = scope.module();
    let is_single = |name: String| {
        module.block(&name).is_some_and(|it| it.repetition().is_none() && !can_be_disabled(it))
    };
    match words {
        ["each", "key" | "value"] | ["var", _] => true,
        [first, ..] if scope.binds(first) => false,
        ["local", name, path @ ..] => (module.local(name))
            .is_some_and(|value| has_path(value, path, scope.top(), locals_followed + 1)),
        ["var", name, field] => {
            let nullable = module.variable(name).and_then(|it| it.value("nullable"));
            let declared = module.type_of_variable(name);
            matches!(nullable, Some(Expr { kind: Kind::Bool(false), .. }))
                && matches!(declared, Type::Object(_))
                && declared.field(field).is_some()
        }
        ["data", kind, name, _] => is_single(format!("data.{kind}.{name}")),
        [kind, name, _] => is_single(format!("{kind}.{name}")),
        _ => false,
    }
}

fn has_path(value: &Expr, path: &[&str], scope: &Scope, locals_followed: usize) -> bool {
    let [first, rest @ ..] = path else { return true };
    match &value.kind {
        Kind::Object(entries) => {
            entries.iter().all(|entry| matches!(entry.key.kind, Kind::Text(_)))
                && value.field(first).is_some_and(|it| has_path(it, rest, scope, locals_followed))
        }
        _ if locals_followed > MAX_LOCALS => false,
        _ => words_of(value)
            .is_some_and(|words| exists(&[&words, path].concat(), scope, locals_followed)),
    }
}

/// The `count` or `for_each` by which the hop's expression is evaluated once for each instance.
fn repetition_around<'a>(hop: &Hop<'a>) -> Option<&'a Argument> {
    hop.scope.block()?.repetition().filter(|it| !it.value.span.contains(hop.expr.span))
}

/// Whether the block has OpenTofu's `enabled`, which can make it null and skip its arguments.
fn can_be_disabled(block: &Block) -> bool {
    block.kind != BlockKind::Import
        && block.value("lifecycle").is_some_and(|it| it.field("enabled").is_some())
}

/// The expressions that the hop's own is written inside.
fn around<'a>(hop: &Hop<'a>) -> impl Iterator<Item = &'a Expr> {
    let earlier = std::iter::successors(hop.from.as_deref(), |it| it.from.as_deref());
    earlier.map(|it| it.expr).filter(|outer| outer.span.contains(hop.expr.span))
}

fn bound_names<'e>(expr: &'e Expr, scope: &Scope) -> impl Iterator<Item = &'e str> {
    expr.descendants().filter_map(|it| match &it.kind {
        Kind::Name(name) if scope.binds(name) => Some(&**name),
        _ => None,
    })
}
