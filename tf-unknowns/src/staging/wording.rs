//! What is said before and after a stage.

use std::collections::BTreeMap;
use std::path::Path;

use super::harm::Danger;
use super::obstacle::{Obstacle, Prospect};
use super::{Addresses, Extent, Planner, Stage};
use crate::explain::ProblemKind;

const MAX_LISTED: usize = 10;

pub fn introduction(stage: &Stage, title: &str) -> String {
    let mut text = String::new();
    let lines: Vec<_> = stage.obstacles.iter().filter_map(obstacle).collect();
    if !lines.is_empty() {
        text += &format!("\nIn the way of one plan:\n  {}\n", shortened(lines).join("\n  "));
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
    if !stage.dangers.is_empty() {
        text += "\nWarning: this stage destroys what objects outside it still depend on:\n";
        text += &dangers(&stage.dangers);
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

pub fn saved(planner: &Planner, stage: &Stage, file: &Path, is_last: bool) -> String {
    let (cli, file) = (planner.cli.name(), file.display().to_string());
    let text = format!("\nSaved. Apply it with: {cli} apply {}\n", shell_word(&file));
    if is_last {
        return text + "It is the last stage.\n";
    }
    let done = planner.replacements_in(stage);
    match done.is_empty() {
        true => text + "Then plan again: more will follow.\n",
        false => format!("{text}Then plan again, without {}\n", replace_options(&done)),
    }
}

pub(super) fn dangers(dangers: &[Danger]) -> String {
    let line = |it: &Danger| format!("  {} is used by {}\n", it.destroyed, listed(&it.dependents));
    dangers.iter().map(line).collect()
}

pub(super) fn listed(addresses: &Addresses) -> String {
    shortened(addresses.iter().cloned().collect()).join(", ")
}

fn shortened(mut items: Vec<String>) -> Vec<String> {
    if items.len() > MAX_LISTED + 1 {
        let more = format!("and {} more", items.len() - MAX_LISTED);
        items.splice(MAX_LISTED.., [more]);
    }
    items
}

fn obstacle(Obstacle { kind, address, prospect }: &Obstacle) -> Option<String> {
    let causes = match prospect {
        Prospect::After(causes) if !causes.is_empty() => listed(causes),
        Prospect::After(_) | Prospect::Never(_) | Prospect::Untraced => return None,
    };
    Some(match kind {
        ProblemKind::Count => format!("the count of {address} waits for {causes}"),
        ProblemKind::ForEach => format!("the for_each of {address} waits for {causes}"),
        ProblemKind::Enabled => format!("whether {address} is enabled waits for {causes}"),
        ProblemKind::ImportId => format!("the import into {address} waits for {causes}"),
        ProblemKind::Provider | ProblemKind::Unknown => format!("{address} waits for {causes}"),
        ProblemKind::Replacement => {
            format!("{address} would be replaced only because a read waits for {causes}")
        }
    })
}

fn extent(extent: &Extent) -> String {
    match extent {
        Extent::Whole => "everything".to_owned(),
        Extent::Targets(targets) => listed(targets),
        Extent::Moves => "the pending moves".to_owned(),
    }
}

fn applied_stages(planner: &Planner) -> String {
    let numbered = (1..).zip(&planner.history.applied);
    numbered.map(|(at, it)| format!("Applied stage {at}: {}\n", extent(&it.extent))).collect()
}

fn replace_options(addresses: &Addresses) -> String {
    let options = addresses.iter().map(|address| format!("-replace={}", shell_word(address)));
    options.collect::<Vec<_>>().join(" ")
}

fn shell_word(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| text.to_owned(), String::from)
}
