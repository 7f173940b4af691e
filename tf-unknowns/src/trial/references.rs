//! The references in the source, which a trial cuts or leads elsewhere.

use super::draft::{Trial, UNKNOWN};
use crate::source::expr::{Expr, Kind, LoopNames};
use crate::source::{Block, Files, Module, Span};

/// First words that name nothing which has to be planned.
const ALWAYS_AT_HAND: [&str; 4] = ["path", "self", "terraform", "tofu"];

impl Trial<'_> {
    /// Makes a reference an unknown that depends on nothing.
    pub fn cut(&mut self, reference: &Expr) {
        let unknown = self.unknown(reference.span);
        self.replace_expression(reference.span, &unknown);
    }

    /// A reference to an unknown, for the module that has this span.
    pub fn unknown(&mut self, beside: Span) -> String {
        self.add(beside, &format!("locals {{\ntf_unknowns_unknown = {UNKNOWN}\n}}"));
        "local.tf_unknowns_unknown".to_owned()
    }

    /// Leaves a block with no dependency but its provider and its `count` or `for_each`.
    pub fn cut_loose(&mut self, block: &Block) {
        let meta = ["count", "for_each", "provider", "providers", "source", "version"];
        for argument in block.arguments.iter().filter(|it| !meta.contains(&&*it.name)) {
            match &*argument.name {
                "depends_on" => self.replace(argument.value.span, "[]"),
                "lifecycle" => self.cut_lifecycle(block),
                _ => {
                    // A provisioner that runs at a destroy needs its key.
                    let references = references_in(&argument.value).into_iter();
                    references
                        .filter(|it| it.reference() != ["each", "key"])
                        .for_each(|it| self.cut(it));
                }
            }
        }
    }

    /// Leaves a block with no trigger, and with conditions that always hold.
    pub fn cut_lifecycle(&mut self, block: &Block) {
        let Some(lifecycle) = block.value("lifecycle") else { return };
        if let Some(triggers) = lifecycle.field("replace_triggered_by") {
            self.replace(triggers.span, "[]");
        }
        let conditions = ["precondition", "postcondition"].map(|name| lifecycle.field(name));
        for condition in conditions.into_iter().flatten().flat_map(Expr::items) {
            // A condition has to refer to something.
            for (name, value) in [("condition", "true"), ("error_message", "\"-\"")] {
                if let Some(Expr { span, .. }) = condition.field(name) {
                    let local = self.local(*span, value);
                    self.replace_expression(*span, &local);
                }
            }
        }
    }
}

/// The outermost references to variables, locals, modules and resources, and to `each`.
pub fn references_in(expr: &Expr) -> Vec<&Expr> {
    let mut found = Vec::new();
    collect(expr, &mut Vec::new(), &mut |reference| {
        found.push(reference);
        false
    });
    found
}

/// The place of a resource's name, such as `aws_vpc.main`, in each reference that passes on its
/// value. Those in a `lifecycle` or a `depends_on` only name it.
pub fn references_to(name: &str, module: &Module, files: &Files) -> Vec<Span> {
    let arguments = module.blocks.iter().flat_map(|block| &block.arguments);
    let only_name = ["depends_on", "lifecycle", "to"];
    let values = arguments.filter(|it| !only_name.contains(&&*it.name)).map(|it| &it.value);
    let mut found = Vec::new();
    for value in values.chain(module.locals()) {
        collect(value, &mut Vec::new(), &mut |reference| {
            let span = reference.span;
            let words = reference.reference();
            let names_it = words.get(..2).is_some_and(|words| words.join(".") == name);
            if names_it && files.text(span).starts_with(name) {
                found.push(Span { end: span.start + name.len(), ..span });
            }
            true
        });
    }
    found
}

/// Calls `visit` on each reference in an expression. Its result says whether to look inside that
/// reference too. `bound` holds the names of the loop variables in scope.
fn collect<'e>(expr: &'e Expr, bound: &mut Vec<&'e str>, visit: &mut impl FnMut(&'e Expr) -> bool) {
    let is_reference = match expr.reference()[..] {
        ["count", ..] => false,
        [first, _, ..] => !ALWAYS_AT_HAND.contains(&first) && !bound.contains(&first),
        _ => false,
    };
    if is_reference && !visit(expr) {
        return;
    }
    let outer = bound.len();
    for (position, child) in expr.children().into_iter().enumerate() {
        // A loop's first child is its collection, which does not see its variables.
        if let (Kind::Loop(it), 1) = (&expr.kind, position) {
            match &it.names {
                LoopNames::Variables { key, value } => {
                    bound.extend(key.iter().chain([value]).map(|name| &**name));
                }
                LoopNames::Iterator(name) => bound.push(name),
            }
        }
        collect(child, bound, visit);
    }
    bound.truncate(outer);
}
