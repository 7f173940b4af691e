//! Gives a `for_each` keys that are known, so that only its values wait for apply.
//!
//! ```text
//! for_each  = toset([aws_subnet.left.id, aws_subnet.right.id])
//! subnet_id = each.key
//! ```
//! becomes
//! ```text
//! for_each  = { left = aws_subnet.left.id, right = aws_subnet.right.id }
//! subnet_id = each.value
//! ```
//!
//! It is never safe: the instances get other addresses, and equal elements no longer merge.

mod new_map;

use crate::remedy::evaluation::twin_arguments;
use crate::remedy::keys::KeyFlow;
use crate::remedy::kind::RemedyKind;
use crate::remedy::proposal::Proposal;
use crate::remedy::rekeying::Rekeying;
use crate::remedy::workbench::Workbench;

pub fn propose<'a>(bench: &mut Workbench<'a>, flow: &KeyFlow<'_, 'a>) -> Option<Proposal> {
    let editor = bench.editor;
    let map = new_map::for_maker(bench, flow)?;
    let placed = flow.put_in_place(editor, &map.code, map.old_key.as_ref())?;
    let summary = match map.is_by_position {
        true => {
            "take the keys from the order of the elements, so that only the values wait for apply"
        }
        false => "take keys that are known, so that only the values wait for apply",
    };
    let blocks: Vec<_> = placed.blocks.iter().map(ToString::to_string).collect();
    let mut proposal = Proposal::new(RemedyKind::KnownKeys, summary, placed.changes)
        .asserting(format!(
            "the addresses of {} may change, in every state that is made from this code",
            blocks.join(" and ")
        ))
        .asserting("no two of the old keys are equal, and nothing else reads them");
    if map.is_by_position {
        proposal = proposal.asserting("the elements keep their order");
    }
    if flow.has_instances(bench.tracer.context) {
        proposal = proposal.asserting(
            "the instances that exist get `moved` blocks, which `tf-unknowns fix` writes",
        );
    }
    for reader in placed.other_readers {
        let place = editor.files.place(reader);
        proposal =
            proposal.asserting(format!("{place}, which reads the keys, can take the new ones"));
        proposal = proposal.incomplete();
    }
    let probe = twin_arguments(flow.maker, editor)
        .map(|repetition| [repetition, vec![("input", map.old_keys.to_string())]].concat());
    let beside = editor.files.of(flow.maker.expr.span).name.clone();
    proposal.rekeyings.push(Rekeying { beside, blocks: placed.blocks, probe });
    map.prerequisite.iter().try_fold(proposal, Proposal::and)
}
