//! Drops the items of a `depends_on` that put a read off until apply.
//!
//! ```text
//! data "aws_vpc" "main" {
//!   depends_on = [aws_iam_role.app, module.network]
//! }
//! ```
//! becomes
//! ```text
//! data "aws_vpc" "main" {
//!   depends_on = [module.network]
//! }
//! ```

use crate::remedy::edit::Editor;
use crate::remedy::kind::RemedyKind;
use crate::remedy::proposal::Proposal;
use crate::source::Block;
use crate::source::expr::Expr;

/// Proposes to drop these items from the `depends_on` of `block`, which is the data source or a
/// module call around it.
pub fn propose(editor: Editor, block: &Block, items: &[&Expr]) -> Option<Proposal> {
    let argument = block.argument("depends_on").filter(|it| editor.files.of(it.span).is_users)?;
    let mut names: Vec<_> = items.iter().map(|item| editor.code(item).to_string()).collect();
    names.sort_unstable();
    names.dedup();
    let names = names.join(" and ");
    let is_referred_to = |item: &&Expr| {
        let mut inside = block.settings().flat_map(|it| it.value.descendants());
        inside.any(|it| it.reference().starts_with(&item.reference()))
    };
    let summary = match items.iter().all(is_referred_to) {
        true => format!(
            "drop the `depends_on`: the reference to {names} keeps the order for all that uses it"
        ),
        false => format!(
            "drop the `depends_on`, and give whatever has to come after {names} a reference to it"
        ),
    };
    let claim = format!(
        "the data source reads the same before and after any change of {names}, even in a fresh \
         deployment"
    );
    let changes = editor.remove_items(argument, items);
    Some(Proposal::new(RemedyKind::Reference, summary, changes).asserting(claim))
}
