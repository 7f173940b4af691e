//! Merging a block of an override file into the block of the same name, as the CLI does.

use super::block::{Argument, Block, BlockKind};
use super::expr::{Entry, Expr, Kind};

/// Merges an overriding block into its base. An argument replaces the one of its name, and nested
/// blocks replace all those of their type.
pub fn merge(base: &mut Block, overriding: Block) {
    for argument in overriding.arguments {
        if is_ignored(base.kind, &argument) {
            continue;
        }
        let position = base.arguments.iter().position(|it| it.name == argument.name);
        let replaced = position.map(|position| base.arguments.remove(position));
        base.arguments.push(match &*argument.name {
            "lifecycle" => merged_lifecycle(replaced, argument),
            _ => argument,
        });
    }
}

fn is_ignored(kind: BlockKind, argument: &Argument) -> bool {
    match (kind, &*argument.name) {
        // One that is not empty is an error.
        (_, "depends_on") => true,
        (BlockKind::Module, "providers") => argument.value.children().is_empty(),
        (BlockKind::Variable, "validation") | (BlockKind::Output, "precondition") => true,
        _ => false,
    }
}

/// Merges two `lifecycle` blocks setting by setting. The result has the overriding block before the
/// others, since `Expr::field` finds the first.
fn merged_lifecycle(base: Option<Argument>, mut overriding: Argument) -> Argument {
    let ignored = base.as_ref().and_then(|it| it.value.field("ignore_changes"));
    let ignores_all = ignored.and_then(Expr::as_word).is_some();
    if let Kind::Blocks(blocks) = &mut overriding.value.kind {
        for block in blocks.iter_mut() {
            if let Kind::Object(settings) = &mut block.kind {
                settings.retain(|setting| takes_effect(setting, ignores_all));
            }
        }
        if let Some(Kind::Blocks(earlier)) = base.map(|it| it.value.kind) {
            blocks.extend(earlier);
        }
    }
    overriding
}

/// Whether the CLI heeds this setting of an overriding `lifecycle`. It passes over the others in
/// silence: `replace_triggered_by`, `enabled` and conditions.
fn takes_effect(setting: &Entry, ignores_all: bool) -> bool {
    match setting.key.as_word().map(|name| &**name) {
        Some("action_trigger" | "create_before_destroy" | "destroy" | "prevent_destroy") => true,
        Some("ignore_changes") => {
            !ignores_all && (setting.value.as_word().is_some() || !setting.value.items().is_empty())
        }
        _ => false,
    }
}
