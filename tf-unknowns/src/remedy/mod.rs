//! Choosing the safest remedy that fits, and writing it out as text to paste.

mod advice;
mod staging;

pub use advice::{Edit, Remedy, RemedyKind};
pub use staging::for_all;

use crate::cli::Cli;
use crate::explain::case::Case;
use crate::explain::tracer::Tracer;

pub(crate) fn choose<'a>(case: &Case<'a>, cli: &Cli, _tracer: &mut Tracer<'a>) -> Remedy {
    let _ = &case.subject;
    staging::staging(&case.findings, cli, case.place.clone()).unwrap_or_else(|| {
        Remedy::new(RemedyKind::None, "applying something first would not help", case.place.clone())
    })
}
