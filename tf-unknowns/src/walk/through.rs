//! Going on through a resource where no plan can say what is unknown in it.

use std::rc::Rc;

use super::hop::Hop;
use super::need::Need;
use super::queue::Walk;
use super::references::of_instance;
use crate::source::BlockKind;
use crate::source::expr::Expr;

impl<'a> Walk<'a> {
    /// Goes on into the resource's arguments that the need depends on. Returns true if it depends
    /// on nothing else.
    pub fn go_through(&mut self, name: &str, need: &Need, hop: &Rc<Hop<'a>>) -> bool {
        let Some(block) = hop.scope.module().block(name) else { return false };
        let Some((key, need)) = of_instance(block, need) else { return true };
        let Some((attribute, inner)) = need.of_entry() else { return true };
        let scope = hop.scope.in_block(block, key);
        let mut add = |expr: &'a Expr, need| {
            let (scope, from) = (scope.clone(), Some(Rc::clone(hop)));
            self.add(Hop { expr, scope, need, is_exact: hop.is_exact, from });
        };
        if let Some(setting) = attribute.as_ref().and_then(|name| block.setting(name)) {
            add(&setting.value, inner);
            return true;
        }
        // What is read at plan needs all of its arguments then.
        if block.kind != BlockKind::Resource {
            block.settings().for_each(|setting| add(&setting.value, Need::VALUE));
        } else if attribute.is_none() {
            block.settings().for_each(|setting| add(&setting.value, inner.clone()));
        }
        false
    }
}
