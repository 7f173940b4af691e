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
        runs in prop::collection::vec(arguments(), 1..4),
    ) {
        let is_restless = matches!(rule.renew, Renew::Always | Renew::While(_))
            && !matches!(rule.fill, Fill::Latest(_));
        let resource = resource(rule, replace);
        for (at_plan, at_apply) in runs {
            let mut first = plan(&resource, &prior, &at_plan);
            if !first.requires_replace.is_empty() {
                prior = Value::Null(Type::Dynamic);
                first = plan(&resource, &prior, &at_plan);
            }
            let second = plan(&resource, &prior, &at_apply);
            prop_assert!(second.requires_replace.is_empty(), "an update became a replacement");
            prop_assert!(agrees(&first.state, &second.state), "{:?} then {:?}", first.state, second.state);
            for name in ARGUMENTS {
                prop_assert_eq!(attribute(&first.state, name), attribute(&at_plan, name));
            }

            let call = &mut Call::default();
            let change = Change { prior, config: at_apply.clone(), planned: second.state.clone() };
            let applied = resource.apply(change, call).unwrap();
            prop_assert_eq!(&call.reply.diagnostics, &[]);
            prop_assert!(agrees(&second.state, &applied), "{:?} then {applied:?}", second.state);
            if !is_restless {
                prop_assert_eq!(&plan(&resource, &applied, &at_apply).state, &applied);
            }
            prior = applied;
        }
    }
}

fn plan(resource: &ResourceType, prior: &Value, config: &Value) -> super::Planned {
    resource.plan(prior.clone(), config.clone(), &mut Call::default()).unwrap()
}

/// Whether `later` keeps everything that was known in `earlier`.
fn agrees(earlier: &Value, later: &Value) -> bool {
    if earlier.is_fully_known() {
        return earlier == later;
    }
    !earlier.is_known()
        || earlier.children().count() == later.children().count()
            && earlier.children().zip(later.children()).all(|((_, a), (_, b))| agrees(a, b))
}

fn attribute<'a>(state: &'a Value, name: &str) -> &'a Value {
    &state.as_object().unwrap()[name]
}

fn resource(rule: Rule, replace: Replace) -> ResourceType {
    let optional = |name, ty| Attribute::new(name, Mode::Optional, ty);
    let computed = |name, rule| Attribute::new(name, Mode::Computed, Type::Dynamic).rule(rule);
    let body = Body::new([
        computed("previous", Rule::new(Fill::Previous("result"), Known::AtPlan, Renew::Always)),
        computed("result", rule),
        optional("source", Type::Dynamic),
        optional("other", Type::Dynamic),
        optional("reset", Type::Dynamic).starts_afresh(),
        optional("flag", Type::Bool),
        optional("keys", Type::map(Type::String)).forces_replacement(replace),
    ]);
    ResourceType { schema: Schema::new("test", "", body), hooks: None, import: None }
}

fn rule() -> impl Strategy<Value = Rule> {
    let fill =
        select(vec![Fill::Copy("source"), Fill::Constant("a".into()), Fill::RandomId, Fill::Token]);
    let renew = select(vec![
        Renew::Never,
        Renew::Always,
        Renew::OnChange(&["source"]),
        Renew::OnChange(&["other", "source"]),
        Renew::OnChange(&["other"]),
        Renew::While("flag"),
    ]);
    let known = select(&[Known::AtPlan, Known::AfterApply][..]);
    prop_oneof![
        4 => (fill, known, renew).prop_map(|(fill, known, renew)| Rule::new(fill, known, renew)),
        1 => Just(Rule::new(Fill::Latest("source"), Known::AtPlan, Renew::Always)),
    ]
}

/// Few values, so that "unchanged" is as likely as "changed".
fn any_value() -> impl Strategy<Value = Value> + Clone {
    select(vec![
        Value::Null(Type::Dynamic),
        Value::Null(Type::String),
        "a".into(),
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
    let reset = select(vec![Value::default(), Value::default(), "a".into()]);
    (any_value(), any_value(), reset, flag, keys).prop_map(|all| <[Value; 5]>::from(all).into())
}

fn state(arguments: Vec<Value>, result: Value, previous: Value) -> Value {
    Value::object(
        ARGUMENTS.into_iter().zip(arguments).chain([("result", result), ("previous", previous)]),
    )
}

/// None, or one that the rules need not have produced.
fn prior_state() -> impl Strategy<Value = Value> {
    let stored = (known_arguments(), any_value(), any_value())
        .prop_map(|(arguments, result, previous)| state(arguments, result, previous));
    prop_oneof![1 => Just(Value::default()), 3 => stored]
}

/// One configuration as the plan sees it, and as apply does.
fn arguments() -> impl Strategy<Value = (Value, Value)> {
    (known_arguments(), prop::array::uniform5(0..6)).prop_map(|(known, masks)| {
        let masked = known.iter().zip(masks).map(|(value, mask)| match (mask, value) {
            (0, _) => Value::unknown(value.ty()),
            (1, Value::Tuple(_)) => Value::tuple([Value::unknown(Type::Dynamic)]),
            (1, Value::Map(..)) => Value::map(Type::String, [("k", Value::unknown(Type::String))]),
            _ => value.clone(),
        });
        let config = |arguments| state(arguments, Value::default(), Value::default());
        (config(masked.collect()), config(known))
    })
}
