//! The walk's rules beside the CLI's own answer, for every built-in function and kind of expression.
//!
//! Each expression of `probe.txt` is looked at in several ways, such as its length or whether it is
//! null. Each of those is planned once for each of its sources, with only that source unknown, and
//! once with all of them unknown. A source is a cause if the plan with it alone has an unknown.

use std::collections::BTreeSet;

use acceptance::scenarios;
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use testbed::sandbox::Sandbox;
use tf_unknowns::explain::{Cause, explain};
use tf_unknowns::plan::Plan;
use tf_unknowns::source::Configuration;
use tf_unknowns::terraform::{Cli, Planned};

use crate::project::{Project, items};
use crate::suite::RECENT;

scenarios![no_cause_is_missed_and_exact_is_never_wrong @ RECENT];

const EXPRESSIONS: &str = include_str!("probe.txt");
const MIN_EXPRESSIONS: usize = 208;

/// A value that a letter stands for.
struct Source {
    letter: char,
    known: &'static str,
    /// A call that no plan knows. Without one, the unknown is the `output` of a `terraform_data`.
    call: Option<&'static str>,
}

const SOURCES: [Source; 12] = [
    Source::output('P', r#""p""#),
    Source::output('Q', r#""q""#),
    Source::output('N', "1"),
    Source::output('B', "true"),
    Source::output('L', r#"tolist(["a", "b"])"#),
    Source::output('S', r#"toset(["a", "b"])"#),
    Source::output('M', r#"tomap({ a = "x", b = "y" })"#),
    Source::output('O', r#"{ a = "x" }"#),
    Source::output('V', r#"["a", "b"]"#),
    Source { letter: 'T', known: r#""2021-01-01T00:00:00Z""#, call: Some("timestamp()") },
    Source { letter: 'U', known: r#""u""#, call: Some("uuid()") },
    Source { letter: 'H', known: r#""h""#, call: Some(r#"bcrypt("h")"#) },
];

/// What the expressions refer to, beside the sources.
const LOCALS: &str = "object = { a = \"x\" }\ntemplate = \"$${used}\"\n";

/// One way to look at one expression.
struct View {
    text: String,
    /// Whether "one of" is not good enough.
    must_be_exact: bool,
    /// The sources that are unknown in each probe, and the probe's position in the plan.
    probes: Vec<(Letters, usize)>,
}

type Letters = BTreeSet<char>;

fn no_cause_is_missed_and_exact_is_never_wrong(sandbox: &Sandbox) -> Result<()> {
    let project = Project::new(sandbox, &[("p.txt", "${used}")])?;
    let (views, probes) = views(&lines_for_this_cli(&project)?)?;
    testbed::files::write(&project.file("main.tf"), configuration(&probes))?;
    project.cli(&["plan", "-out=plan"])?;
    let json = project.cli(&["show", "-json", "plan"])?;
    let is_unknown = unknown_probes(&serde_json::from_str(&json)?)?;
    ensure!(is_unknown.len() == probes.len(), "the plan lacks some probes");

    let cli = Cli::find(Some(&sandbox.cli.path))?;
    let configuration = Configuration::load(project.path(), cli.product)?;
    ensure!(configuration.gaps.is_empty(), "{:?}", configuration.gaps);
    let planned = Planned::saved(Plan::parse(json.as_bytes())?);
    let mut mistakes = String::new();
    for view in &views {
        let alone =
            view.probes.iter().filter(|(letters, at)| letters.len() == 1 && is_unknown[*at]);
        let causes: Letters = alone.flat_map(|(letters, _)| letters.clone()).collect();
        for (unknown, position) in &view.probes {
            let question = format!("local.probes[{position}]");
            let report = explain(&cli, &configuration, &planned, Some(&question))?.report;
            let found = report.problems.iter().flat_map(|problem| &problem.causes);
            let named: Letters = found.clone().filter_map(letter_of).collect();
            let exact: Letters = found.filter(|it| it.is_exact).filter_map(letter_of).collect();
            let expected = &causes & unknown;
            let mistake =
                if !named.is_superset(&expected) || is_unknown[*position] && named.is_empty() {
                    "missed"
                } else if !exact.is_subset(&expected) {
                    "wrongly exact"
                } else if view.must_be_exact && (exact != expected || named != expected) {
                    "vague"
                } else {
                    continue;
                };
            mistakes += &format!(
                "{mistake}: {} with {unknown:?} unknown has {expected:?}, not {exact:?} of {named:?}\n",
                view.text
            );
        }
    }
    ensure!(mistakes.is_empty(), "{mistakes}");
    Ok(())
}

/// The lines whose functions the CLI has. Fails if the CLI has a function that none of them calls.
fn lines_for_this_cli(project: &Project) -> Result<Vec<&'static str>> {
    let listing: Value =
        serde_json::from_str(&project.cli(&["metadata", "functions", "-json"])?)?;
    let signatures = listing["function_signatures"].as_object().context("no function is listed")?;
    let is_type = |name: &str| ["list", "object", "set"].contains(&name);
    let has = |name: &str| signatures.contains_key(name) || is_type(name);
    let lines = EXPRESSIONS.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let lines: Vec<_> = lines.filter(|line| calls_in(line).all(has)).collect();
    ensure!(lines.len() >= MIN_EXPRESSIONS, "only {} expressions are tried", lines.len());

    let texts = lines.iter().copied().chain(SOURCES.iter().filter_map(|source| source.call));
    let tried: BTreeSet<_> = texts.flat_map(calls_in).collect();
    let names = signatures.keys().map(|name| name.trim_start_matches("core::"));
    // `list` and `map` only fail, and `type` is for the console.
    let is_missing = |name: &&str| !tried.contains(name) && !["list", "map", "type"].contains(name);
    let missing: BTreeSet<_> = names.filter(is_missing).collect();
    ensure!(missing.is_empty(), "probe.txt does not try {missing:?}");
    Ok(lines)
}

fn calls_in(text: &str) -> impl Iterator<Item = &str> {
    let before = text.match_indices('(').map(|(position, _)| &text[..position]);
    let words = before.filter_map(|it| it.rsplit(|c: char| !c.is_ascii_alphanumeric()).next());
    words.filter(|word| !word.is_empty())
}

/// Also returns the expression of each probe.
fn views(lines: &[&str]) -> Result<(Vec<View>, Vec<String>)> {
    let (mut views, mut probes) = (Vec::new(), Vec::new());
    for line in lines {
        let (kind, expression) = line.split_once(' ').context("a line has no kind")?;
        let letters: Letters = sources_in(expression).map(|(_, source)| source.letter).collect();
        ensure!(!letters.is_empty(), "{line} has no source");
        let mut choices: BTreeSet<_> = letters.iter().map(|&it| Letters::from([it])).collect();
        choices.insert(letters);
        for form in ["@", "@ == null"].iter().chain(forms(kind.trim_end_matches('?'))?) {
            let text = form.replace('@', &format!("({expression})"));
            let must_be_exact = *form == "@" && !kind.ends_with('?');
            let mut view = View { text, must_be_exact, probes: Vec::new() };
            for unknown in &choices {
                view.probes.push((unknown.clone(), probes.len()));
                probes.push(filled(&view.text, unknown));
            }
            views.push(view);
        }
    }
    Ok((views, probes))
}

/// The further ways to look at a result of this kind, with `@` for the result.
fn forms(kind: &str) -> Result<&'static [&'static str]> {
    const LENGTH: &str = "length(@)";
    const FILLED: &str = "length(@) > 0";
    const LOOP: &str = "[for it in @ : 1]";
    const FLAT: &str = "length(flatten([@]))";
    Ok(match kind {
        "bool" => &[],
        "number" => &["@ > 0", "@ < 5"],
        "text" => &[LENGTH, FILLED, FLAT, r#"@ == "x""#, r#"startswith(@, "abc")"#],
        "list" => &[LENGTH, FILLED, LOOP, FLAT, "@[0]", "@[0] == null"],
        "map" => &[LENGTH, FILLED, LOOP, FLAT, "keys(@)", "@.a"],
        "set" | "other" => &[LENGTH, FILLED, LOOP, FLAT],
        _ => bail!("{kind} is no kind"),
    })
}

/// Each letter that stands alone, by its position.
fn sources_in(text: &str) -> impl Iterator<Item = (usize, &'static Source)> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "?<".contains(c);
    text.char_indices().filter_map(move |(at, letter)| {
        let source = SOURCES.iter().find(|source| source.letter == letter)?;
        let is_alone = !text[..at].ends_with(is_in_word) && !text[at + 1..].starts_with(is_in_word);
        is_alone.then_some((at, source))
    })
}

fn filled(text: &str, unknown: &Letters) -> String {
    let mut result = text.to_owned();
    for (at, source) in Vec::from_iter(sources_in(text)).into_iter().rev() {
        let value = match source.call {
            _ if !unknown.contains(&source.letter) => format!("local.{}", source.letter),
            Some(call) => call.to_owned(),
            None => format!("terraform_data.{}.output", source.letter),
        };
        result.replace_range(at..=at, &value);
    }
    result
}

fn configuration(probes: &[String]) -> String {
    let mut text = format!("locals {{\n{LOCALS}probes = [\n{},\n]\n}}\n", probes.join(",\n"));
    text += "resource \"terraform_data\" \"probe\" { triggers_replace = local.probes }\n";
    for Source { letter, known, .. } in &SOURCES {
        text += &format!("locals {{ {letter} = {known} }}\n");
        text += &format!("resource \"terraform_data\" \"{letter}\" {{ input = local.{letter} }}\n");
    }
    text
}

/// Whether the plan has an unknown anywhere in each probe.
fn unknown_probes(plan: &Value) -> Result<Vec<bool>> {
    let probe = items(&plan["resource_changes"]).iter().find(|change| change["name"] == "probe");
    let masks = &probe.context("the plan has no probe")?["change"]["after_unknown"];
    Ok(items(&masks["triggers_replace"]).iter().map(|it| it.to_string().contains("true")).collect())
}

fn letter_of(cause: &Cause) -> Option<char> {
    let address = cause.address.to_string();
    let is_it = |source: &&Source| match source.call {
        Some(call) => call.starts_with(address.trim_end_matches(')')),
        None => address == format!("terraform_data.{}", source.letter),
    };
    SOURCES.iter().find(is_it).map(|source| source.letter)
}

impl Source {
    const fn output(letter: char, known: &'static str) -> Self {
        Self { letter, known, call: None }
    }
}
