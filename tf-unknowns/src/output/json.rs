//! The stable JSON forms. A later 1.x may add members, and removes none.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::wording;
use crate::explain::{Cause, Item, Problem, ProblemKind, Reason};
use crate::inputs::{Input, Inputs};
use crate::plan::Plan;
use crate::remedy::{Advice, Remedy};
use crate::source::Place;

pub(super) const FORMAT_VERSION: &str = "1.0";

#[derive(Serialize)]
struct ReportForm<'a> {
    format_version: &'static str,
    problems: Vec<ProblemForm<'a>>,
    errors: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct ProblemForm<'a> {
    kind: ProblemKind,
    address: &'a Item,
    arguments: &'a [String],
    #[serde(flatten)]
    place: &'a Place,
    causes: Vec<CauseForm<'a>>,
    remedy: &'a Remedy,
}

#[derive(Serialize)]
pub(super) struct CauseForm<'a> {
    address: &'a Item,
    attribute: Option<&'a str>,
    reason: Reason,
    arguments: &'a [String],
    exact: bool,
    trail: Vec<StepForm<'a>>,
    causes: Vec<CauseForm<'a>>,
}

#[derive(Serialize)]
struct StepForm<'a> {
    name: &'a str,
    #[serde(flatten)]
    place: &'a Place,
}

#[derive(Serialize, Deserialize)]
struct InputsForm {
    format_version: String,
    inputs: Vec<Input>,
    #[serde(default)]
    warnings: Vec<String>,
}

/// The answer of `explain` as one line of JSON. `passed` is the plan, if it has no error.
pub fn report(advice: &Advice, passed: Option<&Plan>) -> Result<String> {
    let report = &advice.report;
    let errors = report.errors.iter().map(ToString::to_string).chain(report.doubts.clone());
    line(&ReportForm {
        format_version: FORMAT_VERSION,
        problems: advice.problems().into_iter().map(problem).collect(),
        errors: errors.collect(),
        warnings: wording::warnings(report)
            .into_iter()
            .chain(passed.and_then(wording::review_hint))
            .collect(),
    })
}

/// The answer of `inputs` as JSON. It is indented, since it is meant to be committed and compared.
pub fn inputs(answer: &Inputs) -> Result<String> {
    let warnings = answer.gaps.iter().map(ToString::to_string).collect();
    let form = InputsForm {
        format_version: FORMAT_VERSION.into(),
        inputs: answer.inputs.clone(),
        warnings,
    };
    Ok(serde_json::to_string_pretty(&form)? + "\n")
}

pub fn saved_inputs(text: &str) -> Result<Vec<Input>> {
    let form: InputsForm = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .context("it is not what `tf-unknowns inputs --json` prints")?;
    let version = form.format_version;
    ensure!(version.starts_with("1."), "its format {version} is of another tf-unknowns");
    Ok(form.inputs)
}

fn line(form: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(form)? + "\n")
}

fn problem<'a>((problem, remedy): (&'a Problem, &'a Remedy)) -> ProblemForm<'a> {
    let Problem { kind, address, arguments, place, causes, .. } = problem;
    ProblemForm {
        kind: *kind,
        address,
        arguments,
        place,
        causes: causes.iter().map(cause).collect(),
        remedy,
    }
}

pub(super) fn cause(it: &Cause) -> CauseForm<'_> {
    CauseForm {
        address: &it.address,
        attribute: it.attribute.as_deref(),
        reason: it.reason,
        arguments: &it.arguments,
        exact: it.is_exact,
        trail: it
            .trail
            .iter()
            .map(|step| StepForm { name: &step.name, place: &step.place })
            .collect(),
        causes: it.causes.iter().map(cause).collect(),
    }
}
