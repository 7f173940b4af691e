//! A listed identity, as the key that names attributes of its resource.

use codegen::model::{Declared, Identity};

use super::gaps::{Gap, Gaps};
use super::listing::{self, Block, IdentityAttribute};
use super::place::Place;
use super::types;
use crate::new::yaml::Mapping;

/// The keys of a resource's `identity`. `None` if an import would need something that the resource
/// has no attribute for.
pub fn keys(
    listed: &listing::Identity,
    block: &Block,
    place: &Place,
    gaps: &mut Gaps,
) -> Option<Mapping> {
    let (kept, lost): (Vec<_>, Vec<_>) =
        listed.attributes.iter().partition(|(name, part)| has_attribute(name, part, block, place));
    if kept.is_empty() || lost.iter().any(|(_, part)| part.required_for_import) {
        gaps.add(Gap::Identity, &place.path);
        return None;
    }
    for (name, _) in &lost {
        gaps.add(Gap::IdentityPart, &place.of(name).path);
    }

    let mut keys = Mapping::default();
    for (key, is_required) in [("required", true), ("optional", false)] {
        let parts = kept.iter().filter(|(_, part)| part.required_for_import == is_required);
        keys.words(key, parts.map(|(name, _)| name.as_str()));
    }
    // The original's stored identities have the lost parts, and open only through an upgrade.
    let version = listed.version.saturating_add((!lost.is_empty()).into());
    if version > 0 {
        keys.number("version", version);
    }
    Some(keys)
}

fn has_attribute(name: &str, part: &IdentityAttribute, block: &Block, place: &Place) -> bool {
    let Some(own) = block.attributes.get(name) else { return false };
    let declared = types::written(&own.r#type).and_then(|ty| ty.text.parse::<Declared>().ok());
    declared.is_some_and(|declared| Identity::can_hold(&declared.ty))
        && own.r#type == part.r#type
        && !(own.sensitive || own.write_only)
        && place.check(name).is_ok()
}
