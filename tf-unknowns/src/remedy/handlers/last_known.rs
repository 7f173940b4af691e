//! Plans a `count` or `for_each` with the value that the last apply saw.
//!
//! ```text
//! count = length(aws_eks_cluster.main.zones)
//! ```
//! becomes
//! ```text
//! count = module.node_instances.result
//!
//! module "node_instances" {
//!   source  = "git::REPOSITORY_URL//modules/last_known"
//!   value   = length(aws_eks_cluster.main.zones)
//!   initial = 3
//! }
//! ```

use std::collections::BTreeSet;

use crate::explain::Problem;
use crate::explain::ProblemKind;
use crate::remedy::edit::{Code, block_text, names};
use crate::remedy::kind::RemedyKind;
use crate::remedy::proposal::Proposal;
use crate::remedy::workbench::Workbench;
use crate::source::BlockKind;

pub fn propose(bench: &Workbench, problem: &Problem) -> Option<Proposal> {
    let editor = bench.editor;
    let (block, scope) = problem.subject.as_ref().filter(|(it, _)| it.kind != BlockKind::Import)?;
    let gate = &block.repetition().filter(|it| editor.can_edit(&it.value))?.value;
    let address = scope.address(&block.name());
    let stored = bench.tracer.context.plan.iter().flat_map(|plan| &plan.stored);
    let keys: BTreeSet<_> = (stored.filter(|it| address.contains(&it.address)))
        .filter_map(|it| it.address.steps()[address.steps().len() - 1].key.as_ref())
        .collect();
    let initial = match problem.kind {
        ProblemKind::Count => keys.len().to_string(),
        _ if keys.is_empty() || gate.as_call("toset").is_some() => {
            let keys: Vec<_> = keys.iter().map(ToString::to_string).collect();
            format!("toset([{}])", keys.join(", "))
        }
        _ => "WHAT_EXISTS_NOW".to_owned(),
    };
    let label =
        names::for_declaration("module", &[block.labels.last()?, "instances"], scope.module());
    let arguments = [
        ("source", "\"git::REPOSITORY_URL//modules/last_known\"".to_owned()),
        ("value", editor.code(gate).to_string()),
        ("initial", initial),
    ];
    let call = block_text(&format!("module \"{label}\""), &arguments);
    let changes = vec![
        editor.replace(gate, &Code::term(format!("module.{label}.result"))),
        editor.add_block(gate.span, format!("module.{label}"), call),
    ];
    let summary = "let `last_known` plan with the last apply's value, and apply twice; fill in \
                   where the module is";
    let proposal = Proposal::new(RemedyKind::LastKnown, summary, changes)
        .asserting("the instances may be one apply behind");
    Some(Proposal { needs_init: true, ..proposal.incomplete() })
}
