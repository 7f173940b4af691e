//! The possible causes when there is no plan to ask: every attribute that the source does not set.

use std::rc::Rc;

use super::cause::{Link, Reason};
use super::finding::Finding;
use super::item::Item;
use crate::address::syntax::attribute_path;
use crate::walk::{Aspect, Hop, Need, of_instance};

/// The finding for an attribute of a resource. Nothing if the need is met by any instance.
pub fn at<'a>(name: &str, need: &Need, hop: Rc<Hop<'a>>) -> Option<Finding<'a>> {
    let need = match hop.scope.module().block(name) {
        Some(block) => of_instance(block, need)?.1,
        None => need.clone(),
    };
    need.of_entry()?;
    let keys = need.keys();
    let aspect = if keys.len() == need.path.len() { need.aspect } else { Aspect::Value };
    Some(Finding {
        address: Item::Object(hop.scope.address(name)),
        attribute: (!keys.is_empty()).then(|| attribute_path(&keys)),
        reason: Reason::Candidate,
        link: Link::Computed(aspect),
        is_exact: false,
        routes: vec![hop],
        instance: None,
        behind: Rc::default(),
    })
}
