//! What a plan full of "(known after apply)" will really change.
//!
//! `reads` picks the data sources that may be read now, and `early` edits a trial so that they are.
//! `verdict` compares each change of the plan with the same change in that trial, `roots` groups the
//! changes by cause, and `secrets` says which values to leave out. A plan that fails on unknown keys
//! is first made whole by `preview`.

mod attempt;
mod difference;
mod early;
mod hold;
mod preview;
mod reads;
mod report;
mod request;
mod reviewer;
mod roots;
mod secrets;
mod verdict;

use anyhow::Result;
use attempt::{Attempt, attempt};
use reads::Reads;
pub use report::{Attribute, Judged, Placeholder, Review, Root, RootKind, Unread, Values, Verdict};
pub use request::Request;
use reviewer::Reviewer;
use secrets::Secrets;

use crate::explain::explain;
use crate::explain::tracer::Tracer;
use crate::plan::{Action, Change, Plan};
use crate::terraform::Planned;
use crate::trial::Trial;
use crate::walk::Context;

pub fn review(request: &Request, original: &Planned) -> Result<Review> {
    let Request { cli, configuration, options, .. } = *request;
    let preview = match original.failed {
        true => preview::preview(Trial::new(cli, configuration), original, options)?,
        false => None,
    };
    let (previewed, placeholders) = preview.map(|it| (it.planned, it.placeholders)).unzip();
    let planned = previewed.as_ref().unwrap_or(original);
    let Some(plan) = planned.passed() else { return without_plan(request, planned) };
    let mut review = Review { placeholders: placeholders.unwrap_or_default(), ..Review::default() };
    judge_all(request, plan, original, &mut review)?;
    Ok(review)
}

fn without_plan(request: &Request, planned: &Planned) -> Result<Review> {
    let mut doubts = explain(request.cli, request.configuration, planned, None)?.report.doubts;
    doubts.push(String::from(match planned.failed {
        true => "the plan fails, so there is nothing to review: see `tf-unknowns explain`",
        false => "the backend saves no plan, so there is nothing to review",
    }));
    Ok(Review { errors: planned.errors.clone(), doubts, ..Review::default() })
}

/// Gives each change of `plan` its verdict. `original` is the user's own plan, which has fewer
/// changes than `plan` if that is a preview.
fn judge_all(
    request: &Request,
    plan: &Plan,
    original: &Planned,
    review: &mut Review,
) -> Result<()> {
    let Request { cli, configuration, options, .. } = *request;
    if plan.defers {
        review.doubts.push("the CLI has left some changes to a later plan".to_owned());
    }
    let alters_object = |change: &Change| change.alters() && change.action() != Action::Create;
    let has_old_values = plan.changes.iter().any(alters_object);
    let reads_early = request.reads_early && plan.changes.iter().any(reads::is_put_off);
    // A plan no longer has what a data source read last time, which may have been secret.
    let needs_stored = has_old_values && (reads_early || request.prints_all_values);
    let stored = match (needs_stored, &original.stored_reads) {
        (true, Some(stored)) => stored,
        (true, None) => &cli.stored_reads(options)?,
        (false, _) => &Vec::new(),
    };

    let context = Context { configuration, plan: Some(plan), short_circuits: cli.short_circuits() };
    let mut tracer = Tracer::new(context);
    let mut reads = match reads_early {
        true => reads::choose(plan, &mut tracer, stored, request.never_read),
        false => Reads::new(),
    };
    let tried = match attempt(request, plan, &review.placeholders, &reads)? {
        Attempt::Made(tried) => *tried,
        Attempt::NothingToRead => Planned::default(),
        Attempt::Abandoned(reason) => {
            review.doubts.push(format!("nothing could be read early: {reason}"));
            Planned::default()
        }
    };
    reads::note_failures(&mut reads, &tried);

    let trial = tried.plan.as_ref();
    let mut secrets = Secrets::new(context);
    secrets.learn_from_state(stored);
    [plan].into_iter().chain(trial).for_each(|plan| secrets.learn_from_plan(plan));
    Reviewer::new(tracer, secrets, &reads, trial).fill(review, plan, original.plan.as_ref());
    Ok(())
}
