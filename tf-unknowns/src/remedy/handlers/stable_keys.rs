//! Gives each element of a list a known key, which it keeps when others come and go.
//!
//! ```text
//! for_each = toset(aws_subnet.this[*].id)
//! ```
//! becomes
//! ```text
//! for_each = module.route_keys.result
//!
//! module "route_keys" {
//!   source = "git::REPOSITORY_URL//modules/stable_keys"
//!   value  = aws_subnet.this[*].id
//! }
//! ```

use crate::remedy::edit::{Code, block_text, names};
use crate::remedy::evaluation::{is_evaluated_once, stands_alone};
use crate::remedy::keys::{KeyFlow, list_in_set};
use crate::remedy::kind::RemedyKind;
use crate::remedy::proposal::Proposal;
use crate::remedy::workbench::Workbench;
use crate::source::expr::Kind;
use crate::walk::{Aspect, Need};

pub fn propose<'a>(bench: &mut Workbench<'a>, flow: &KeyFlow<'_, 'a>) -> Option<Proposal> {
    let (editor, maker) = (bench.editor, flow.maker);
    let list = list_in_set(maker.expr)?;
    let has_instances = flow.has_instances(bench.tracer.context);
    // `known_keys` names the items of a literal list, which is simpler.
    let is_literal = matches!(list.kind, Kind::Tuple(_)) && !has_instances;
    let can_move = is_evaluated_once(maker) && stands_alone(list, &maker.scope);
    if !bench.cli.has_provider_functions() || is_literal || !can_move {
        return None;
    }
    if !bench.causes(list, &maker.scope, Need::of(Aspect::Keys)).is_empty() {
        return None;
    }
    let label = names::for_declaration(
        "module",
        &[flow.block.labels.last()?, "keys"],
        maker.scope.module(),
    );
    let mut arguments = vec![
        ("source", "\"git::REPOSITORY_URL//modules/stable_keys\"".to_owned()),
        ("value", editor.code(list).to_string()),
    ];
    arguments.extend(has_instances.then(|| ("key_by_value", "true".to_owned())));
    let call = block_text(&format!("module \"{label}\""), &arguments);
    let result = Code::term(format!("module.{label}.result"));
    let mut changes = flow.put_in_place(editor, &result, Some(&Code::term("each.value")))?.changes;
    changes.push(editor.add_block(maker.expr.span, format!("module.{label}"), call));
    let summary =
        "let `stable_keys` give each element a key that it keeps; fill in where the module is";
    let proposal = Proposal::new(RemedyKind::StableKeys, summary, changes)
        .asserting("nothing else reads these instances' keys");
    Some(Proposal { needs_init: true, ..proposal.incomplete() })
}
