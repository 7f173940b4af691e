use std::collections::HashMap;

use serde_json::json;

use super::set;
use crate::explain::Reason::{self, Created, NeverKnown, ReadAtApply, Replaced, Updated};
use crate::explain::{Cause, Link};
use crate::staging::obstacle::{Outlook, Prospect, is_providers_error};

fn cause<const N: usize>(address: &str, reason: Reason, behind: [Cause; N]) -> Cause {
    Cause {
        address: address.to_owned(),
        attribute: None,
        reason,
        arguments: Vec::new(),
        link: Link::Reference,
        is_exact: true,
        trail: Vec::new(),
        causes: behind.into(),
    }
}

#[test]
fn what_an_obstacle_waits_for() {
    let new = |address| cause(address, Created, []);
    let uuid = || cause("uuid()", NeverKnown, []);
    let perhaps = |cause| Cause { is_exact: false, ..cause };
    let after = |causes| Prospect::After(set(causes));
    let never = || Prospect::Never("uuid()".into());
    let cases = [
        (vec![], Prospect::Untraced),
        (vec![new("a"), perhaps(new("b"))], after("a b")),
        (vec![cause("near", Created, [new("far")])], after("near")),
        (vec![cause("data", ReadAtApply, [cause("data2", ReadAtApply, [new("a")])])], after("a")),
        (vec![cause("data", ReadAtApply, [])], Prospect::Untraced),
        (vec![new("a"), uuid()], never()),
        (vec![new("a"), perhaps(uuid())], after("a")),
        (vec![perhaps(uuid())], never()),
        (vec![cause("a", Updated, [uuid()])], never()),
        (vec![cause("a", Created, [uuid()])], never()),
        (vec![cause("ignoring", Created, [uuid()])], after("ignoring")),
        (vec![cause("ignoring", Updated, [uuid()])], never()),
        (vec![new("a"), cause("needless", Replaced, [])], after("a")),
        (vec![cause("a", Created, [cause("needless", Replaced, [])])], after("")),
    ];
    let outlook =
        Outlook { needlessly_replaced: set("needless"), ignores_changes: &|it| it == "ignoring" };
    for (row, (causes, expected)) in (1..).zip(cases) {
        assert_eq!(outlook.prospect(&causes), expected, "row {row}");
    }
}

#[test]
fn which_errors_a_provider_block_answers_for() {
    let of = |address| json!({ "address": address });
    let range = json!({ "filename": "main.tf", "start": { "line": 1, "column": 1 } });
    let inside = |block| json!({ "range": range, "snippet": { "context": block, "code": "", "start_line": 1 } });
    let cases = [
        ("provider.helm", of("helm_release.a"), true),
        ("module.m[0].provider.helm.east", of("module.m[0].data.helm_template.a[\"b\"]"), true),
        ("provider.google-beta", of("google_project.a"), true),
        ("provider.k8s", of("kubernetes_manifest.a"), true),
        ("provider.helm", inside("provider \"helm\""), true),
        ("provider.helm", json!({ "summary": "Cannot connect" }), true),
        ("provider.helm", inside("import"), true),
        ("provider.helm", of("aws_instance.a"), false),
        ("provider.helm", inside("provider \"aws\""), false),
        ("provider.helm", inside("locals"), false),
    ];
    let types = HashMap::from([("k8s".to_owned(), "kubernetes".to_owned())]);
    for (provider, error, expected) in cases {
        let diagnostic = serde_json::from_value(error.clone()).unwrap();
        assert_eq!(is_providers_error(&diagnostic, provider, Some(&types)), expected, "{error}");
    }
}
