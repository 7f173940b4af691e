//! The folders of `examples/` and `modules/`, run as a user would run them.

use std::path::Path;

use acceptance::{Case, Diagnostic, Needs, Outcome, Project, root};
use anyhow::{Result, ensure};
use testbed::files;
use testbed::sandbox::Sandbox;

use crate::suite::{Suite, read_cases, stem, tests_in};

/// Says what each example does, and so which CLI it needs and which warnings it may give.
const EXAMPLE_CASES: &str = "tests/cases/examples.yaml";

/// The `terraform test` files call provider functions, or modules that do.
const TEST_FILES_NEED: Needs = Needs::version(1, 8);

pub fn add_to(suite: &mut Suite) -> Result<()> {
    let cases = read_cases(&root().join(EXAMPLE_CASES))?;
    for path in tests_in("examples")? {
        let name = stem(&path);
        let its_cases: Vec<_> =
            cases.values().filter(|case| case.example.as_ref() == Some(&name)).collect();
        add_example(suite, &name, &its_cases)?;
    }
    for path in tests_in("modules")? {
        if has_test_files(&path)? {
            let folder = format!("modules/{}", stem(&path));
            suite.add(&format!("terraform test::{folder}"), TEST_FILES_NEED, move |sandbox| {
                check_some_passed(
                    &run_test_files(sandbox, &folder)?.passed_allowing(is_the_modules)?,
                )
            });
        }
    }
    Ok(())
}

fn add_example(suite: &mut Suite, name: &str, cases: &[&Case]) -> Result<()> {
    // Only a case asks before it makes real objects, and destroys them.
    if cases.iter().any(|case| case.reaches_service()) {
        return Ok(());
    }
    let folder = format!("examples/{name}");
    let needs = cases.iter().map(|case| case.needs).fold(Needs::NOTHING, Needs::and);
    let warnings: Vec<_> = cases.iter().flat_map(|case| case.warnings()).collect();

    if has_test_files(&root().join(&folder))? {
        let folder = folder.clone();
        let warnings = warnings.clone();
        let needs = needs.and(TEST_FILES_NEED);
        suite.add(&format!("terraform test::{folder}"), needs, move |sandbox| {
            check_some_passed(&run_test_files(sandbox, &folder)?.passed(&warnings)?)
        });
    }
    let has_case = !cases.is_empty();
    let errors = errors_of_a_plain_plan(cases);
    suite.add(&format!("folder::{name}"), needs, move |sandbox| {
        ensure!(has_case, "{folder} has no case in {EXAMPLE_CASES}");
        applies(sandbox, &folder, &warnings, &errors)
    });
    Ok(())
}

/// An example may be there to show a failure. Each of its cases then starts with that.
fn errors_of_a_plain_plan(cases: &[&Case]) -> Vec<String> {
    let first_errors = |case: &&Case| Some(case.steps.first()?.plan.error.clone());
    cases.iter().filter_map(first_errors).min_by_key(Vec::len).unwrap_or_default()
}

fn has_test_files(folder: &Path) -> Result<bool> {
    let mut entries = files::entries(folder)?;
    entries.extend(files::entries(&folder.join("tests"))?);
    Ok(entries.iter().any(|file| file.to_string_lossy().ends_with(".tftest.hcl")))
}

fn applies(sandbox: &Sandbox, folder: &str, warnings: &[String], errors: &[String]) -> Result<()> {
    let project = Project::copy_of(sandbox, folder)?;
    project.run(&["init"])?;
    project.attempt("validate", &[])?.passed(&[])?;
    project.run(&["fmt", "-check"])?;
    let outcome = project.attempt("apply", &["-auto-approve"])?;
    if errors.is_empty() { outcome.passed(warnings).map(drop) } else { outcome.failed_with(errors) }
}

fn run_test_files(sandbox: &Sandbox, folder: &str) -> Result<Outcome> {
    let project = Project::copy_of(sandbox, folder)?;
    project.run(&["init"])?;
    project.attempt("test", &[])
}

fn check_some_passed(outcome: &Outcome) -> Result<()> {
    ensure!(outcome.passed_runs() > 0, "no run block passed");
    Ok(())
}

/// A module's own warnings are part of what it does. One about its tests is a mistake in them.
fn is_the_modules(warning: &Diagnostic) -> bool {
    warning.file.as_ref().is_some_and(|file| file.ends_with(".tf") && !file.starts_with("tests/"))
}
