//! Plans, causes and problems in a few words. A bare name, such as `a[0]`, stands for `r.a[0]`.

use serde_json::{Value, json};

use crate::address::{Address, Addresses};
use crate::explain::{Cause, Item, Link, Problem, ProblemKind, Reason};
use crate::plan::Plan;
use crate::source::Place;
use crate::staging::Dependencies;

pub fn address(name: &str) -> Address {
    format!("r.{name}").parse().unwrap()
}

pub fn set(names: &str) -> Addresses {
    names.split_whitespace().map(address).collect()
}

pub fn cause<const N: usize>(name: &str, reason: Reason, behind: [Cause; N]) -> Cause {
    Cause {
        address: match reason {
            Reason::NeverKnown => Item::Value(name.to_owned()),
            _ => Item::Object(address(name)),
        },
        attribute: None,
        reason,
        arguments: Vec::new(),
        link: Link::Reference,
        is_exact: true,
        trail: Vec::new(),
        causes: behind.into(),
    }
}

pub fn problem<const N: usize>(
    kind: ProblemKind,
    name: &str,
    causes: [Cause; N],
) -> Problem<'static> {
    let place = Place { file: "main.tf".into(), line: 1 };
    let mut problem = Problem::new(kind, Item::Object(address(name)), place);
    problem.causes = causes.into();
    problem
}

/// A plan from a few words. Each word is a sign and a name: `+` creates, `~` updates, `!` replaces,
/// `^` replaces by a trigger, `-` destroys, `=` keeps, `>` moves from `old`, and `?` is in the
/// state but was not reached.
pub fn plan(words: &str) -> Plan {
    let (mut changes, mut stored) = (Vec::<Value>::new(), Vec::<Value>::new());
    for word in words.split_whitespace() {
        let (sign, name) = word.split_at(1);
        let actions: &[&str] = match sign {
            "+" => &["create"],
            "~" => &["update"],
            "!" | "^" => &["delete", "create"],
            "-" => &["delete"],
            _ => &["no-op"],
        };
        stored.extend((sign != "+").then(|| json!({ "address": address(name) })));
        changes.extend((sign != "?").then(|| {
            json!({
                "address": address(name),
                "previous_address": (sign == ">").then(|| address("old")),
                "action_reason": (sign == "^").then_some("replace_by_triggers"),
                "type": "r",
                "change": { "actions": actions },
            })
        }));
    }
    let state = json!({ "values": { "root_module": { "resources": stored } } });
    let plan = json!({ "planned_values": {}, "resource_changes": changes, "prior_state": state });
    Plan::parse(plan.to_string().as_bytes()).unwrap()
}

/// Dependencies from a few words. Each word, such as `b>a`, says that one block refers to another.
pub fn dependencies(words: &str) -> Dependencies<'static> {
    let mut direct = std::collections::HashMap::<Address, Addresses>::new();
    for (user, used) in words.split_whitespace().filter_map(|word| word.split_once('>')) {
        direct.entry(address(user)).or_default().insert(address(used));
    }
    Dependencies::from_table(direct)
}
