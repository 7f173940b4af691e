//! A query: each instance that behaviour finds is passed on at once, and none is kept.

use std::sync::Arc;

use super::{arguments, attributes_of, fill_defaults, rules, timeouts, unknowns, write_only};
use crate::behaviour::{Call, Deadline, Receiver, Stop, interrupted};
use crate::diagnostic::{Diagnostic, Result};
use crate::registry::{ListType, ResourceType};
use crate::schema::Operation;
use crate::value::{Type, Value};

pub struct Query<'a> {
    pub resource: &'a ResourceType,
    pub limit: usize,
    pub wants_attributes: bool,
    /// Passes one result on to the CLI. It fails once nobody takes results any more.
    pub send: &'a dyn Fn(Found) -> Result<()>,
}

pub struct Found {
    pub display_name: String,
    pub identity: Value,
    /// The instance's attributes, if the query wants them.
    pub state: Option<Value>,
}

/// A query that is under way.
struct Running<'a> {
    query: Query<'a>,
    sent: usize,
    stop: Arc<Stop>,
    deadline: Option<Deadline>,
}

impl ListType {
    pub fn list(&self, config: Value, query: Query<'_>, call: &mut Call) -> Result<()> {
        let body = &self.schema.body;
        timeouts::start(&self.schema, Operation::List, &config, call);
        let arguments = arguments(body, config);
        call.reply.diagnostics.extend(rules::warnings(body, attributes_of(&arguments)?));
        let mut running =
            Running { query, sent: 0, stop: call.stop.clone(), deadline: call.deadline };
        let outcome = (self.hooks.list)(arguments, &mut running, call);
        // The error that ends a full list is ours, and no failure.
        if running.is_full() { Ok(()) } else { outcome }
    }
}

impl Running<'_> {
    fn is_full(&self) -> bool {
        self.sent >= self.query.limit
    }

    fn may_go_on(&self) -> Result<()> {
        match self.deadline {
            _ if self.is_full() => Err(Diagnostic::error("The list is full", "")),
            _ if self.stop.is_requested() => Err(interrupted()),
            Some(deadline) if deadline.time_left().is_zero() => Err(deadline.missed()),
            _ => Ok(()),
        }
    }
}

impl Receiver for Running<'_> {
    fn limit(&self) -> usize {
        self.query.limit
    }

    fn wants_attributes(&self) -> bool {
        self.query.wants_attributes
    }

    fn instance_type(&self) -> &Type {
        &self.query.resource.schema.body.ty
    }

    fn receive(&mut self, display_name: String, mut state: Value) -> Result<()> {
        self.may_go_on()?;
        let schema = &self.query.resource.schema;
        write_only::remove(&schema.body, &mut state);
        unknowns::make_null(&mut state);
        fill_defaults(&schema.body, &mut state);
        let identity = schema.identity.as_ref().and_then(|identity| identity.complete_in(&state));
        let Some(identity) = identity else {
            return Err(Diagnostic::bug(format!("A listed {} lacks its identity.", schema.name)));
        };
        let state = self.query.wants_attributes.then_some(state);
        (self.query.send)(Found { display_name, identity, state })?;
        self.sent += 1;
        // Said at once, so that behaviour fetches no page that nobody wants.
        self.may_go_on()
    }
}
