//! Why the address that a user asks about is "(known after apply)".

use std::rc::Rc;

use anyhow::{Context as _, Result, bail, ensure};

use super::cause::Link;
use super::finding::{self, Finding};
use super::instance::{Instance, enter_modules};
use super::item::Item;
use super::problem::{Problem, ProblemKind};
use super::tracer::Tracer;
use crate::address::syntax::{self, Word, attribute_path};
use crate::source::expr::{Expr, Key};
use crate::source::{Block, BlockKind, Span};
use crate::walk::{Breadth, Hop, Need, Scope, Step};

/// The problems that say why the address in `text` is unknown. `refusals` are the plan's own
/// failures, of which one may be about this very block.
pub fn answer<'a>(
    tracer: &mut Tracer<'a>,
    text: &str,
    refusals: Vec<Problem<'a>>,
) -> Result<Vec<Problem<'a>>> {
    let words = syntax::words(text).with_context(|| {
        format!("{text} is not an address such as aws_instance.web[0].id or module.net.output.id")
    })?;
    let (scope, rest) = enter_modules(tracer.context.root(), &words);
    let failed = !refusals.is_empty();
    let refused: Vec<_> =
        refusals.into_iter().filter(|problem| is_about(problem, &words)).collect();
    if !refused.is_empty() {
        return Ok(refused);
    }
    let module = scope.module();
    let name_length = if rest.first().is_some_and(|word| &*word.name == "data") { 3 } else { 2 };
    if let Some((name, inner)) = rest.split_at_checked(name_length)
        && let Some(block) =
            module.block(&name.iter().map(|it| &*it.name).collect::<Vec<_>>().join("."))
        && matches!(block.kind, BlockKind::Resource | BlockKind::Data)
    {
        let key = name[name_length - 1].key.clone();
        return of_resource(tracer, block, &scope, key, &keys(inner), failed);
    }
    let path = keys(rest);
    let (values, inner) = match &path.iter().map(|key| &**key).collect::<Vec<_>>()[..] {
        [] => (
            module.blocks_of(BlockKind::Output).filter_map(|it| it.value("value")).collect(),
            &path[..],
        ),
        ["local", name, ..] => (Vec::from_iter(module.local(name)), &path[2..]),
        ["output", name, ..] if module.output(name).is_some() => {
            (Vec::from_iter(module.output(name)), &path[2..])
        }
        ["var", name, ..] if module.variable(name).is_some() => {
            let Some((call, outside)) = scope.caller() else { return Ok(Vec::new()) };
            return Ok(of_values(
                tracer,
                text,
                &Vec::from_iter(call.value(name)),
                &outside,
                &path[2..],
            ));
        }
        [name, ..] => (Vec::from_iter(module.output(name)), &path[1..]),
    };
    ensure!(!values.is_empty(), "the configuration has no {text}");
    let problems = of_values(tracer, text, &values, &scope, inner);
    ensure!(
        !(failed && problems.is_empty()),
        "the plan failed, so {text} may yet be unknown: leave out the address to see why"
    );
    Ok(problems)
}

fn of_values<'a>(
    tracer: &mut Tracer<'a>,
    text: &str,
    values: &[&'a Expr],
    scope: &Scope<'a>,
    path: &[Key],
) -> Vec<Problem<'a>> {
    let starts: Vec<_> =
        values.iter().map(|it| Hop::start(it, scope.clone(), need_at(path))).collect();
    let findings = tracer.trace(&starts, Breadth::Precise);
    let problem = values.first().and_then(|it| problem(tracer, text.to_owned(), it.span, findings));
    problem.into_iter().collect()
}

fn of_resource<'a>(
    tracer: &mut Tracer<'a>,
    block: &'a Block,
    scope: &Scope<'a>,
    key: Option<Key>,
    path: &[Key],
    failed: bool,
) -> Result<Vec<Problem<'a>>> {
    let address = scope.address(&block.name());
    let plan = tracer
        .context
        .plan
        .with_context(|| format!("there is no plan that could show {address}"))?;
    let selection = scope.select(&block.name(), key);
    let instances = plan.instances_of(&selection);
    let was_read = block.kind == BlockKind::Data && !plan.stored_of(&selection).is_empty();
    match (instances.is_empty() && !was_read, failed || plan.errored) {
        (true, true) => {
            bail!("the plan failed before it came to {address}: leave out the address to see why")
        }
        (true, false) => bail!("the plan has no such instance of {address}"),
        (false, _) => {}
    }
    let mut problems = Vec::new();
    for (_, change) in instances {
        let instance = Instance::of(change, tracer.context);
        if let Some(name) = path.first() {
            ensure!(
                change.whole().keys().contains(name),
                "{} has no attribute {name}",
                change.address
            );
        }
        let start = Rc::new(Hop::start(&block.anchor, instance.scope.clone(), Need::VALUE));
        let mut findings = Vec::new();
        for unknown in instance.unknowns(&need_at(path)) {
            match tracer.finding(&instance, unknown, Rc::clone(&start)) {
                Finding { link: Link::Configured(_), behind, .. } => {
                    findings.extend(behind.findings.clone())
                }
                computed => findings.push(computed),
            }
        }
        let argument = path.first().and_then(|name| block.setting(name));
        let span = argument.map_or(block.header, |argument| argument.value.span);
        let dot = if path.is_empty() { "" } else { "." };
        let address = format!("{}{dot}{}", change.address, attribute_path(path));
        problems.extend(problem(tracer, address, span, finding::merged(findings)));
    }
    Ok(problems)
}

fn problem<'a>(
    tracer: &Tracer,
    address: String,
    span: Span,
    findings: Vec<Finding<'a>>,
) -> Option<Problem<'a>> {
    let files = &tracer.context.configuration.files;
    let problem = Problem::at(ProblemKind::Unknown, Item::Value(address), span, files);
    (!findings.is_empty()).then_some(Problem { findings, ..problem })
}

/// Whether the words name the problem's block, a part of it or a module around it, keys aside.
fn is_about(problem: &Problem, asked: &[Word]) -> bool {
    problem.address.object().is_some_and(|block| {
        let names = block.steps().iter().flat_map(|step| step.name.split('.'));
        names.zip(asked).all(|(name, word)| name == &*word.name)
    })
}

fn keys(words: &[Word]) -> Vec<Key> {
    words.iter().flat_map(|word| [Some(word.name.clone()), word.key.clone()]).flatten().collect()
}

fn need_at(path: &[Key]) -> Need {
    Need { path: path.iter().cloned().map(Step::Key).collect(), ..Need::VALUE }
}
