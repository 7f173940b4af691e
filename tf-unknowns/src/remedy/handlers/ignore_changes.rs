//! Keeps the value that an object was made with, where each plan would give it a new one.
//!
//! ```text
//! resource "aws_instance" "web" {
//!   tags = { made = timestamp() }
//! }
//! ```
//! becomes
//! ```text
//! resource "aws_instance" "web" {
//!   lifecycle {
//!     ignore_changes = [tags.made]
//!   }
//!   tags = { made = timestamp() }
//! }
//! ```

use crate::address::syntax::access;
use crate::remedy::edit::Editor;
use crate::remedy::kind::RemedyKind;
use crate::remedy::proposal::Proposal;
use crate::source::BlockKind;
use crate::source::expr::Kind;
use crate::walk::Hop;

/// Proposes to ignore just the entry with the call if it is the only one, or else the argument.
pub fn propose(editor: Editor, call: &Hop, is_only_call: bool) -> Option<Proposal> {
    let route = call.route();
    let block = route[0].scope.block().filter(|block| block.kind == BlockKind::Resource)?;
    let file = editor.files.of(block.span);
    let argument = block.settings().find(|it| it.value.id == route[0].expr.id)?;
    if !file.is_users || file.is_json() {
        return None;
    }
    let keys = route.windows(2).map_while(|pair| {
        let Kind::Object(entries) = &pair[0].expr.kind else { return None };
        let entry = entries.iter().find(|it| is_only_call && it.value.id == pair[1].expr.id)?;
        let Kind::Text(key) = &entry.key.kind else { return None };
        Some(access(key))
    });
    let path = format!("{}{}", argument.name, keys.collect::<String>());
    let setting = format!("ignore_changes = [{path}]");
    let lifecycle = block.value("lifecycle");
    let change = match (lifecycle, lifecycle.and_then(|it| it.field("ignore_changes"))) {
        (_, Some(list)) => {
            let is_list = matches!(list.kind, Kind::Tuple(_)) && editor.can_edit(list);
            is_list.then(|| editor.add_item(list, &path))?
        }
        (Some(lifecycle), None) => editor.add_to_block(lifecycle.span, &setting)?,
        (None, None) => {
            editor.add_to_block(block.span, &format!("lifecycle {{\n  {setting}\n}}"))?
        }
    };
    let summary = "keep the value that the object was made with";
    let proposal = Proposal::new(RemedyKind::IgnoreChanges, summary, vec![change])
        .asserting(format!("no later change of `{path}` has to reach {}", block.name()));
    Some(match block.argument("provisioner") {
        Some(_) => proposal.asserting("its provisioner does not have to run again"),
        None => proposal,
    })
}
