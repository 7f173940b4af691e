//! Which of the reads that a plan puts off may be done now.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::Value;

use super::difference::{all_keys, differences};
use super::report::Unread;
use crate::address::Address;
use crate::explain::Reason;
use crate::explain::finding::{Finding, at_any_depth};
use crate::explain::instance::Instance;
use crate::explain::tracer::Tracer;
use crate::plan::{Action, Change, Plan, Stored, strings_in};
use crate::terraform::Planned;

/// The data sources that run a program or send a request of the user's choosing when they are read.
const RUN_SOMETHING: [&str; 8] = [
    "aws_lambda_invocation",
    "azapi_resource_action",
    "curl",
    "external",
    "http",
    "local_command",
    "shell_script",
    "terracurl_request",
];

/// The data sources whose result follows from their arguments and the provider's settings alone.
const LOOK_NOTHING_UP: [&str; 12] = [
    "aws_arn",
    "aws_caller_identity",
    "aws_iam_policy_document",
    "aws_partition",
    "aws_region",
    "aws_service_principal",
    "azurerm_client_config",
    "cloudinit_config",
    "google_iam_policy",
    "null_data_source",
    "template_cloudinit_config",
    "template_file",
];

/// The data source that tells the `value` provider's modules what was known when it was read.
const PIN: &str = "value_pin";

pub type Reads<'a> = BTreeMap<&'a Address, Read<'a>>;

pub struct Read<'a> {
    pub instance: Instance<'a>,
    /// Why it may not be read now, if it may not.
    pub unread: Option<Unread>,
}

/// Whether the change is a read that waits for the apply. That of a `check` does not count: it is
/// done at plan, and listed only because it is done again.
pub fn is_put_off(change: &Change) -> bool {
    change.action() == Action::Read && !change.has_reason("read_because_check_nested_block")
}

/// Decides for each read that is put off whether it may be done now. `stored` is the state before
/// the plan, and `never_read` holds the types that the user has ruled out.
pub fn choose<'a>(
    plan: &'a Plan,
    tracer: &mut Tracer<'a>,
    stored: &[Stored],
    never_read: &[String],
) -> Reads<'a> {
    let stored: HashMap<_, _> = stored.iter().map(|it| (&it.address, &it.values)).collect();
    let used = used_attributes(plan, tracer);
    let read = |change: &'a Change| {
        let instance = Instance::of(change, tracer.context);
        let type_name = &change.type_name;
        let unread = match stored.get(&change.address) {
            _ if runs_something(type_name, never_read) => Some(Unread::RunsSomething),
            _ if type_name == PIN => Some(Unread::DependsOnPhase),
            None => Some(Unread::NeverReadBefore),
            Some(_) if looks_nothing_up(type_name) => None,
            Some(result) => {
                let used = used.get(&change.address).into_iter().flatten();
                let lookup = ObjectLookup { instance: &instance, result, used: used.collect() };
                lookup.obstacle(&at_any_depth(&tracer.behind_change(&instance).findings))
            }
        };
        (&change.address, Read { instance, unread })
    };
    plan.changes.iter().filter(|change| is_put_off(change)).map(read).collect()
}

/// Marks the reads that were to be done early, and that the trial has no result for.
pub fn note_failures(reads: &mut Reads, tried: &Planned) {
    for (address, read) in reads {
        let is_put_off = tried.plan.as_ref().is_some_and(|plan| plan.change(address).is_some());
        if read.unread.is_none() && !is_put_off && !tried.reads.contains(address) {
            read.unread = Some(Unread::ReadFails);
        }
    }
}

pub fn looks_nothing_up(type_name: &str) -> bool {
    LOOK_NOTHING_UP.contains(&type_name)
}

pub fn runs_something(type_name: &str, never_read: &[String]) -> bool {
    RUN_SOMETHING.contains(&type_name) || never_read.iter().any(|it| it == type_name)
}

/// The first step of the finding's attribute, such as `tags` of `tags.Name`.
pub fn attribute_name<'f>(finding: &'f Finding) -> Option<&'f str> {
    finding.attribute.as_ref()?.split(['.', '[']).next()
}

/// For each read, the names of its attributes on which some change hangs.
fn used_attributes<'a>(
    plan: &'a Plan,
    tracer: &mut Tracer<'a>,
) -> HashMap<&'a Address, HashSet<String>> {
    let mut used = HashMap::<_, HashSet<_>>::new();
    let mut seen = HashSet::new();
    let mut waiting = Vec::new();
    for change in plan.changes.iter().filter(|it| it.action() != Action::Nothing) {
        waiting.push(tracer.behind_change(&Instance::of(change, tracer.context)));
    }
    while let Some(behind) = waiting.pop() {
        for finding in &behind.findings {
            if let (Some(instance), Some(name)) = (&finding.instance, attribute_name(finding)) {
                used.entry(&instance.change.address).or_default().insert(name.to_owned());
            }
            if seen.insert(finding.behind.id) {
                waiting.push(finding.behind.clone());
            }
        }
    }
    used
}

/// A data source that looks an object up, and may find another one after the apply has begun.
struct ObjectLookup<'l> {
    instance: &'l Instance<'l>,
    /// What it read last time.
    result: &'l Value,
    used: Vec<&'l String>,
}

impl ObjectLookup<'_> {
    fn obstacle(&self, waits: &[&Finding]) -> Option<Unread> {
        let is_new = |it: &&Finding| {
            matches!(it.reason, Reason::Created | Reason::Replaced | Reason::Destroyed)
        };
        let updates = waits.iter().filter(|it| it.reason == Reason::Updated);
        let mut updates = updates.filter_map(|it| Some(it.instance.as_ref()?.change));
        if waits.is_empty() {
            Some(Unread::WaitIsUntraced)
        } else if waits.iter().any(is_new) {
            Some(Unread::ObjectIsNew)
        } else if updates.any(|update| self.reads_what_changes(update)) {
            Some(Unread::ReadsWhatChanges)
        } else {
            None
        }
    }

    /// Whether an attribute in use is one that the update changes, or holds a value that it removes.
    fn reads_what_changes(&self, update: &Change) -> bool {
        let whole = update.whole();
        let is_same_type = update.type_name == self.instance.change.type_name;
        let is_updated = |name: &&String| {
            let part = whole.child(name);
            (part.has_unknown() || part.surely_changes())
                && (is_same_type || *part.before == self.result[name])
        };
        if self.used.iter().any(is_updated) {
            return true;
        }
        // What it was asked for comes back in its result, and the trial asks with the new values.
        let asked = self.instance.settings().flat_map(|it| strings_in(&self.result[&*it.name]));
        let asked: HashSet<_> = asked.collect();
        let found = self.used.iter().flat_map(|name| strings_in(&self.result[name]));
        let found: HashSet<_> = found.filter(|text| !asked.contains(text)).collect();
        let changes = all_keys(whole).into_iter().flat_map(|it| differences(whole.child(&it), &[]));
        changes.filter(|it| it.is_sure).any(|difference| {
            strings_in(&difference.before).iter().any(|text| found.contains(text))
        })
    }
}
