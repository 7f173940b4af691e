//! What each remedy is made with.

use super::edit::Editor;
use crate::explain::finding::Finding;
use crate::explain::tracer::Tracer;
use crate::source::expr::Expr;
use crate::terraform::{Cli, Schemas};
use crate::walk::{Breadth, Hop, Need, Scope};

pub struct Workbench<'a> {
    pub cli: &'a Cli,
    pub tracer: Tracer<'a>,
    pub editor: Editor<'a>,
    /// The providers' schemas. Missing in `explain`, which does not spend the time to ask for them.
    pub schemas: Option<&'a Schemas>,
}

impl<'a> Workbench<'a> {
    /// The causes that keep what is needed of an expression from being known.
    pub fn causes(&mut self, expr: &'a Expr, scope: &Scope<'a>, need: Need) -> Vec<Finding<'a>> {
        self.tracer.trace(&[Hop::start(expr, scope.clone(), need)], Breadth::Precise)
    }
}
