//! What is said before and after a stage.

use std::collections::BTreeMap;
use std::path::Path;

use super::listing::{listed, shortened};
use super::planner::Planner;
use super::prospect::{Prospect, Wait};
use super::stage::{Extent, Stage};
use crate::address::Addresses;
use crate::explain::ProblemKind;

pub fn introduction(stage: &Stage, title: &str) -> String {
    let mut text = String::new();
    let lines: Vec<_> = stage.waits.iter().filter_map(wait).collect();
    if !lines.is_empty() {
        text += &format!("\nIn the way of one plan:\n  {}\n", shortened(lines).join("\n  "));
    }
    if let Some(next) = &stage.prepares {
        text += &format!("\nThe stage after this one will be:\n{next}");
    }
    text + &format!("\n{title}: {}\n", extent(&stage.extent))
}

/// What the CLI's own rendering of a saved plan does not say.
pub fn remarks(stage: &Stage) -> String {
    let mut by_summary = BTreeMap::<_, Vec<_>>::new();
    for warning in &stage.warnings {
        if stage.extent == Extent::Whole || warning.summary != "Resource targeting is in effect" {
            by_summary.entry(&warning.summary).or_default().push(warning);
        }
    }
    let mut text = String::new();
    for alike in by_summary.values() {
        text += &format!("\n{}", alike[0]);
        if alike.len() > 1 {
            text += &format!("(and {} more like it)\n", alike.len() - 1);
        }
    }
    text.extend(stage.doubts.iter().map(|doubt| format!("\nWarning: {doubt}\n")));
    if stage.prepares.is_some() {
        text += "\nThis stage makes way for the one shown before it, as a plain apply would. A later \
                 stage creates the new instances.\n";
    }
    if !stage.held.is_empty() {
        text +=
            &format!("\nApplied in this run already, and left as it is: {}\n", listed(&stage.held));
    }
    if !stage.dangers.is_empty() {
        text += "\nWarning: this stage destroys what objects outside it still use:\n";
        text.extend(stage.dangers.iter().map(ToString::to_string));
    }
    if !stage.owed.is_empty() {
        text += &format!(
            "\nThis stage sets off a `replace_triggered_by`, which a later stage carries out. If \
             this run ends before that, add to the next: {}\n",
            replace_options(&stage.owed)
        );
    }
    text
}

pub fn finished(planner: &Planner) -> String {
    let subject = match planner.options.select_a_part() || planner.options.special_mode().is_some()
    {
        true => "All that your options select",
        false => "The whole configuration",
    };
    format!("\n{}{subject} is applied.\n", applied_stages(planner))
}

pub fn unfinished(planner: &Planner) -> String {
    let history = &planner.history;
    let mut text = applied_stages(planner);
    if let Some(begun) = &history.begun {
        let number = history.applied.len() + 1;
        text += &format!("Stage {number} may be partly applied: {}\n", extent(begun));
    }
    if text.is_empty() {
        return "Nothing was applied.\n".to_owned();
    }
    text += "The rest is not applied. Running the command again carries on from here.\n";
    if !history.replaced.is_empty() {
        text += &format!("Leave out what is done: {}\n", replace_options(&history.replaced));
    }
    if !history.owed.is_empty() {
        text += &format!("Add what is still to do: {}\n", replace_options(&history.owed));
    }
    text
}

pub fn saved(planner: &Planner, stage: &Stage, file: &Path) -> String {
    let (cli, file) = (planner.cli.name(), file.display().to_string());
    let text = format!("\nSaved. Apply it with: {cli} apply {}\n", shell_word(&file));
    if planner.is_last(stage) {
        return text + "It is the last stage.\n";
    }
    let done = planner.replacements_in(stage);
    match done.is_empty() {
        true => text + "Then plan again: more will follow.\n",
        false => format!("{text}Then plan again, without {}\n", replace_options(&done)),
    }
}

fn wait(Wait { kind, address, prospect }: &Wait) -> Option<String> {
    let causes = match prospect {
        Prospect::After(causes) if !causes.is_empty() => listed(causes),
        Prospect::After(_) | Prospect::Never(_) | Prospect::Untraced => return None,
    };
    Some(match kind {
        ProblemKind::Count => format!("the count of {address} waits for {causes}"),
        ProblemKind::ForEach => format!("the for_each of {address} waits for {causes}"),
        ProblemKind::Enabled => format!("whether {address} is enabled waits for {causes}"),
        ProblemKind::ImportId => format!("the import into {address} waits for {causes}"),
        ProblemKind::Replacement => {
            format!("{address} would be replaced only because a value waits for {causes}")
        }
        ProblemKind::ProviderKey
        | ProblemKind::PreventDestroy
        | ProblemKind::ActionCondition
        | ProblemKind::Provider
        | ProblemKind::Unknown => format!("{address} waits for {causes}"),
    })
}

fn extent(extent: &Extent) -> String {
    match extent {
        Extent::Whole => "everything".to_owned(),
        Extent::Targets(targets) => listed(targets),
        Extent::Retirement(instances) => format!("retire {}", listed(instances)),
        Extent::Moves => "the pending moves".to_owned(),
    }
}

fn applied_stages(planner: &Planner) -> String {
    let numbered = (1..).zip(&planner.history.applied);
    numbered.map(|(at, it)| format!("Applied stage {at}: {}\n", extent(&it.extent))).collect()
}

fn replace_options(addresses: &Addresses) -> String {
    let options = addresses.iter().map(|it| format!("-replace={}", shell_word(&it.to_string())));
    options.collect::<Vec<_>>().join(" ")
}

fn shell_word(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| text.to_owned(), String::from)
}
