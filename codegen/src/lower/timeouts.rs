//! The `timeouts` key, and the block that it adds.

use schema_core::{TIMEOUTS, parse_duration};

use super::Lowering;
use super::scope::add_to;
use crate::grammar::timeouts::{OPERATIONS, limited};
use crate::intern;
use crate::model::{
    Attribute, Body, Constraint, Format, Kind, Mode, Nesting, Operation, Timeout, Type,
};
use crate::node::{Entry, Node};

impl Lowering<'_> {
    pub(super) fn timeouts(&mut self, node: &Node, body: &mut Body) -> Vec<Timeout> {
        let Some(entry) = node.sound_entry(limited::TIMEOUTS) else { return Vec::new() };
        if !self.has_behaviour() {
            self.report(
                &entry.at,
                "only behaviour takes time; add `hand_written: true` to the file",
            );
        } else if body.find(TIMEOUTS).is_some() {
            let message =
                format!("the file has an attribute or block `{TIMEOUTS}` too; remove that");
            self.report(&entry.at, message);
        } else if entry.value.entries().is_empty() {
            self.report(
                &entry.at,
                format!("`{TIMEOUTS}` is empty; write it like `{{ read: 5m }}`"),
            );
        }
        let mut timeouts = Vec::new();
        for (key, operation) in OPERATIONS {
            let written = entry.value.sound_entry(key);
            timeouts.extend(written.and_then(|written| self.timeout(operation, written)));
        }
        add_to(body, [block(&timeouts)]);
        timeouts
    }

    fn timeout(&mut self, operation: Operation, written: &Entry) -> Option<Timeout> {
        let is_of_this_kind = match operation {
            Operation::Create | Operation::Update | Operation::Delete => {
                self.kind == Kind::Resource
            }
            Operation::Read => matches!(self.kind, Kind::Resource | Kind::DataSource),
            Operation::Open => self.kind == Kind::EphemeralResource,
            Operation::List => self.kind == Kind::ListResource,
            Operation::Invoke => self.kind == Kind::Action,
        };
        if !is_of_this_kind {
            let message = format!("this {} has no `{operation}`; remove it", self.kind);
            return self.refuse(&written.at, message);
        }
        let default = written.value.text()?;
        if parse_duration(default).is_none_or(|duration| duration.is_zero()) {
            let message = "expected a duration above zero; write it like `90s` or `1h30m`";
            return self.refuse(&written.value.at, message);
        }
        Some(Timeout { operation, default: intern::text(default) })
    }
}

fn block(timeouts: &[Timeout]) -> Attribute {
    let arguments = timeouts.iter().map(|Timeout { operation, default }| {
        let description = format!("How long the {operation} may take. The default is `{default}`.");
        Attribute::new(operation.name(), Mode::Optional, Type::String)
            .description(intern::text(&description))
            .constraint(Constraint::Format(Format::DURATION))
    });
    let mut body = Body::default();
    add_to(&mut body, arguments);
    Attribute::block(TIMEOUTS, Mode::Optional, Nesting::Single, body)
        .description("How long the provider waits for the service.")
        .off_wire()
}
