//! Plan rules against Terraform's contract: whatever the prior state and however the unknowns
//! resolve, the plan at apply and the applied state agree with the first plan.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::behaviour::Call;
use crate::registry::{Change, ResourceType};
use crate::schema::{Attribute, Body, Fill, Known, Mode, Renew, Replace, Rule, Schema};
use crate::value::{Type, Value};

const ARGUMENTS: [&str; 5] = ["source", "other", "reset", "flag", "keys"];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn apply_keeps_every_promise_of_the_plan(
        rule in rule(),
        replace in select(&[Replace::OnChange, Replace::UnlessNullsAdded][..]),
        mut prior in prior_state(),
        runs in prop::collection::vec(run(), 1..4),
    ) {
        let is_restless =
            matches!(rule.renew, Renew::Always | Renew::While(_)) && !rule.fill.remembers();
        let resource = resource(rule.clone(), replace);
        for run in runs {
            let Some(applied) = plan_and_apply(&resource, &mut prior, &run)? else {
                prop_assert!(matches!(rule.fill, Fill::Freeze(_)), "only a freeze may refuse");
                prop_assert!(has_changed("source", &prior, &run.at_apply));
                prop_assert!(!has_changed("reset", &prior, &run.at_apply));
                continue;
            };
            check_meaning(&rule, &prior, &applied)?;
            if !is_restless {
                prop_assert_eq!(&plan(&resource, &applied, &run.at_apply).unwrap().state, &applied);
            }
            prior = applied;
        }
    }

    #[test]
    fn an_argument_keeps_its_first_value_until_the_rules_start_afresh(
        mut prior in prior_state(),
        runs in prop::collection::vec(run(), 1..4),
    ) {
        let copy = Rule::new(Fill::Copy("source"), Known::AtPlan, Renew::OnChange(&["source"]));
        let mut resource = resource(copy, Replace::OnChange);
        let mut attributes = resource.schema.body.attributes.iter_mut();
        attributes.find(|own| own.name == "source").unwrap().keeps_first = true;
        for run in runs {
            let Some(applied) = plan_and_apply(&resource, &mut prior, &run)? else {
                prop_assert!(!attribute(&run.at_plan, "reset").is_fully_known());
                prop_assert!(has_changed("source", &prior, &run.at_plan));
                continue;
            };
            let keeps = !prior.is_null()
                && !attribute(&prior, "source").is_null()
                && !has_changed("reset", &prior, &applied);
            let expected = if keeps { &prior } else { &run.at_apply };
            prop_assert!(!has_changed("source", expected, &applied));
            prior = applied;
        }
    }
}

/// One configuration as the plan sees it, and as apply does.
#[derive(Debug)]
struct Run {
    at_plan: Value,
    at_apply: Value,
}

/// Plans and applies one change as the CLI would. Returns the new state, or `None` if a plan was
/// refused. A replacement makes `prior` null.
fn plan_and_apply(
    resource: &ResourceType,
    prior: &mut Value,
    run: &Run,
) -> Result<Option<Value>, TestCaseError> {
    let Some(mut first) = plan(resource, prior, &run.at_plan) else { return Ok(None) };
    if !first.requires_replace.is_empty() {
        *prior = Value::default();
        first = plan(resource, prior, &run.at_plan).expect("no rule refuses a creation");
    }
    for name in ARGUMENTS {
        let planned = attribute(&first.state, name);
        let is_stored = !prior.is_null() && !planned.is_null() && planned == attribute(prior, name);
        let configured = attribute(&run.at_plan, name);
        let is_computed = resource.schema.body.find(name).unwrap().keeps_first;
        let is_allowed = is_stored || planned == configured || is_computed && configured.is_null();
        prop_assert!(is_allowed, "`{name}` was made up");
    }
    if first.state == *prior {
        // The CLI neither plans again nor applies, so nothing may have been left to check.
        let second = plan(resource, prior, &run.at_apply).map(|second| second.state);
        prop_assert_eq!(second.as_ref(), Some(&*prior));
    }

    let Some(second) = plan(resource, prior, &run.at_apply) else { return Ok(None) };
    prop_assert!(second.requires_replace.is_empty(), "an update became a replacement");
    prop_assert!(agrees(&first.state, &second.state), "{:?} then {:?}", first.state, second.state);

    let call = &mut Call::default();
    let change = Change {
        prior: prior.clone(),
        config: run.at_apply.clone(),
        planned: second.state.clone(),
    };
    let applied = resource.apply(change, call).unwrap();
    prop_assert_eq!(&call.reply.diagnostics, &[]);
    prop_assert!(agrees(&second.state, &applied), "{:?} then {applied:?}", second.state);
    Ok(Some(applied))
}

/// Checks what the rules that look back promise, by comparing the states before and after.
fn check_meaning(rule: &Rule, prior: &Value, applied: &Value) -> Result<(), TestCaseError> {
    let goes_on = !prior.is_null() && !has_changed("reset", prior, applied);
    let held = if goes_on { attribute(prior, "result").clone() } else { Value::default() };
    let result = attribute(applied, "result");
    let source = attribute(applied, "source");
    match rule.fill {
        Fill::Latest(_) => {
            let expected = if source.is_null() { &held } else { source };
            prop_assert!(result.is_same_as(expected));
        }
        Fill::First(_) => {
            let expected = if held.is_null() { source } else { &held };
            prop_assert!(result.is_same_as(expected));
        }
        Fill::Freeze(_) => prop_assert!(!goes_on || !has_changed("source", prior, applied)),
        Fill::Counter if held.is_null() => prop_assert_eq!(result, &Value::from(1)),
        Fill::Counter => {
            if let (Value::Number(last), Renew::OnChange(names)) = (&held, rule.renew) {
                let is_due = names.iter().any(|name| has_changed(name, prior, applied));
                prop_assert_eq!(result, &Value::from(last.to_i64().unwrap() + i64::from(is_due)));
            }
        }
        Fill::Copy(_) | Fill::Previous(_) | Fill::Constant(_) | Fill::RandomId | Fill::Token => {}
    }
    Ok(())
}

fn plan(resource: &ResourceType, prior: &Value, config: &Value) -> Option<super::Planned> {
    resource.plan(prior.clone(), config.clone(), &mut Call::default()).ok()
}

fn has_changed(name: &str, before: &Value, after: &Value) -> bool {
    !attribute(before, name).is_same_as(attribute(after, name))
}

/// Whether `later` keeps everything that was known in `earlier`.
fn agrees(earlier: &Value, later: &Value) -> bool {
    if earlier.is_fully_known() {
        return earlier == later;
    }
    if let Value::Unknown(_, refinements) = earlier {
        return refinements.is_null != Some(false) || !later.is_null();
    }
    earlier.children().count() == later.children().count()
        && earlier.children().zip(later.children()).all(|((_, a), (_, b))| agrees(a, b))
}

fn attribute<'a>(state: &'a Value, name: &str) -> &'a Value {
    &state.as_object().unwrap()[name]
}

fn resource(rule: Rule, replace: Replace) -> ResourceType {
    let optional = |name, ty| Attribute::new(name, Mode::Optional, ty);
    let computed = |name, rule| Attribute::new(name, Mode::Computed, Type::Dynamic).rule(rule);
    let id = Rule::new(Fill::RandomId, Known::AfterApply, Renew::Never);
    let body = Body::new([
        computed("previous", Rule::new(Fill::Previous("result"), Known::AtPlan, Renew::Always)),
        computed("result", rule),
        // Only an attribute of a fixed type has its unknown refined.
        Attribute::new("id", Mode::Computed, Type::String).rule(id),
        optional("source", Type::Dynamic),
        optional("other", Type::Dynamic),
        optional("reset", Type::Dynamic).starts_afresh(),
        optional("flag", Type::Bool),
        optional("keys", Type::map(Type::String)).forces_replacement(replace),
    ]);
    ResourceType { schema: Schema::new("test", "", body), hooks: None, import: None }
}

fn rule() -> impl Strategy<Value = Rule> {
    let fill = select(vec![
        Fill::Copy("source"),
        Fill::Constant("a".into()),
        Fill::RandomId,
        Fill::Token,
        Fill::Counter,
    ]);
    let renew = select(vec![
        Renew::Never,
        Renew::Always,
        Renew::OnChange(&["source"]),
        Renew::OnChange(&["other", "source"]),
        Renew::OnChange(&["other"]),
        Renew::While("flag"),
    ]);
    let known = select(&[Known::AtPlan, Known::AfterApply][..]);
    let remembering =
        select(vec![Fill::Latest("source"), Fill::First("source"), Fill::Freeze("source")]);
    prop_oneof![
        4 => (fill, known, renew).prop_map(|(fill, known, renew)| Rule::new(fill, known, renew)),
        3 => remembering.prop_map(|fill| Rule::new(fill, Known::AtPlan, Renew::Always)),
    ]
}

/// One of a few values, so that "unchanged" is as likely as "changed".
fn any_value() -> impl Strategy<Value = Value> + Clone {
    select(vec![
        Value::Null(Type::Dynamic),
        Value::Null(Type::String),
        "a".into(),
        7.into(),
        Value::tuple(["b".into()]),
        Value::tuple(["a".into()]),
        Value::list(Type::String, ["a".into()]),
    ])
}

fn known_arguments() -> impl Strategy<Value = Vec<Value>> {
    let flag = select(vec![Value::Null(Type::Bool), true.into(), false.into()]);
    let keys = select(vec![
        Value::Null(Type::map(Type::String)),
        Value::map(Type::String, [("k", Value::Null(Type::String))]),
        Value::map(Type::String, [("k", "a".into())]),
    ]);
    let reset = select(vec![Value::default(), Value::Null(Type::String), "a".into()]);
    (any_value(), any_value(), reset, flag, keys).prop_map(|all| <[Value; 5]>::from(all).into())
}

fn state(arguments: Vec<Value>, result: Value, previous: Value) -> Value {
    Value::object(ARGUMENTS.into_iter().zip(arguments).chain([
        ("result", result),
        ("previous", previous),
        ("id", Value::Null(Type::String)),
    ]))
}

/// A null for no instance, or any state, even one that the rules could not have produced.
fn prior_state() -> impl Strategy<Value = Value> {
    let stored = (known_arguments(), any_value(), any_value())
        .prop_map(|(arguments, result, previous)| state(arguments, result, previous));
    prop_oneof![1 => Just(Value::default()), 3 => stored]
}

fn run() -> impl Strategy<Value = Run> {
    (known_arguments(), prop::array::uniform5(0..6)).prop_map(|(known, masks)| {
        let masked = known.iter().zip(masks).map(|(value, mask)| match (mask, value) {
            (0, _) => Value::unknown(value.ty()),
            (1, Value::Tuple(_)) => Value::tuple([Value::unknown(Type::Dynamic)]),
            (1, Value::Map(..)) => Value::map(Type::String, [("k", Value::unknown(Type::String))]),
            _ => value.clone(),
        });
        let config = |arguments| state(arguments, Value::default(), Value::default());
        Run { at_plan: config(masked.collect()), at_apply: config(known) }
    })
}
