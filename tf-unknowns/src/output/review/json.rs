//! A review for a policy tool.

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use super::sentences;
use crate::address::Address;
use crate::output::json::{CauseForm, FORMAT_VERSION, cause};
use crate::review::{Attribute, Judged, Review, Verdict};

#[derive(Serialize)]
struct ReviewForm<'a> {
    format_version: &'static str,
    changes: Vec<ChangeForm<'a>>,
    placeholders: Vec<&'a Address>,
    errors: Vec<String>,
}

#[derive(Serialize)]
struct ChangeForm<'a> {
    address: &'a Address,
    actions: &'a [String],
    verdict: Verdict,
    reason: Option<String>,
    forced_by: &'a [String],
    attributes: Vec<AttributeForm<'a>>,
    causes: Vec<CauseForm<'a>>,
}

#[derive(Serialize)]
struct AttributeForm<'a> {
    path: &'a str,
    before: Option<&'a Value>,
    after: Option<&'a Value>,
    sensitive: bool,
    unknown: bool,
    hidden: bool,
}

pub fn json(review: &Review) -> Result<String> {
    let errors = review.errors.iter().map(ToString::to_string).chain(review.doubts.clone());
    let reasons: Vec<_> = review.roots.iter().map(sentences::reason).collect();
    let form = ReviewForm {
        format_version: FORMAT_VERSION,
        changes: review.changes.iter().map(|it| change(it, &reasons)).collect(),
        placeholders: review.placeholders.iter().map(|it| &it.address).collect(),
        errors: errors.collect(),
    };
    Ok(serde_json::to_string(&form)? + "\n")
}

fn change<'a>(it: &'a Judged, reasons: &[String]) -> ChangeForm<'a> {
    ChangeForm {
        address: &it.address,
        actions: &it.actions,
        verdict: it.verdict,
        reason: it.root.map(|root| reasons[root].clone()),
        forced_by: &it.forced_by,
        attributes: it.attributes.iter().map(attribute).collect(),
        causes: it.causes.iter().map(cause).collect(),
    }
}

fn attribute(it: &Attribute) -> AttributeForm<'_> {
    AttributeForm {
        path: &it.path,
        before: it.values.as_ref().map(|values| &values.before),
        after: it.values.as_ref().map(|values| &values.after),
        sensitive: it.values.is_none(),
        unknown: it.has_unknown,
        hidden: it.verdict == Verdict::Hidden,
    }
}
