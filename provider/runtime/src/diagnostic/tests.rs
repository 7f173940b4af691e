use std::num::ParseIntError;

use super::{Diagnostic, Diagnostics, Result, ResultExt, Severity};
use crate::behaviour::Call;

fn not_a_number() -> std::result::Result<i64, ParseIntError> {
    "x".parse()
}

#[test]
fn the_question_mark_keeps_an_error_and_its_sources() {
    fn hook() -> Result<i64> {
        Ok(not_a_number().map_err(|error| anyhow::Error::new(error).context("bad port"))?)
    }
    let expected = "bad port: invalid digit found in string";
    assert_eq!(hook(), Err(Diagnostic::error("Error in the provider", expected)));
}

#[test]
fn context_becomes_the_summary_and_loses_nothing() {
    let once = not_a_number().context("Bad port").at("port");
    assert_eq!(
        once,
        Err(Diagnostic::error("Bad port", "invalid digit found in string").at("port"))
    );
    let twice = once.context("Cannot listen");
    let detail = "Bad port: invalid digit found in string";
    assert_eq!(twice, Err(Diagnostic::error("Cannot listen", detail).at("port")));
    assert_eq!(None::<i64>.context("No port"), Err(Diagnostic::error("No port", "")));
}

#[test]
fn a_call_that_fails_has_an_error_even_if_it_returned_only_warnings() {
    let warning = Diagnostic::warning("a", "");
    let error = Diagnostic::error("b", "");
    for returned in [[warning.clone(), warning.clone()], [warning, error]] {
        let mut found = Diagnostics::default();
        returned.into_iter().for_each(|diagnostic| found.push(diagnostic));
        let mut call = Call::default();
        call.reply.fail(found.into_result().unwrap_err());
        let severities: Vec<_> = call.reply.diagnostics.iter().map(|sent| sent.severity).collect();
        assert_eq!(severities, [Severity::Warning, Severity::Error]);
    }
    assert_eq!(Diagnostics::default().into_result(), Ok(()));
}
