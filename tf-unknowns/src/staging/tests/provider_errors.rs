use std::collections::HashMap;

use serde_json::json;

use crate::address::Address;
use crate::staging::provider_errors::is_providers_error;

#[test]
fn which_errors_a_provider_block_answers_for() {
    let of = |address| json!({ "address": address });
    let range = json!({ "filename": "main.tf", "start": { "line": 1, "column": 1 } });
    let inside = |block| json!({ "range": range, "snippet": { "context": block, "code": "", "start_line": 1 } });
    let cases = [
        ("helm", of("helm_release.a"), true),
        ("helm.east", of("module.m[0].data.helm_template.a[\"b\"]"), true),
        ("google-beta", of("google_project.a"), true),
        ("k8s", of("kubernetes_manifest.a"), true),
        ("helm", inside("provider \"helm\""), true),
        ("helm", json!({ "summary": "Cannot connect" }), true),
        ("helm", inside("import"), true),
        ("helm", of("aws_instance.a"), false),
        ("helm", inside("provider \"aws\""), false),
        ("helm", inside("locals"), false),
    ];
    let types = HashMap::from([("k8s".to_owned(), "kubernetes".to_owned())]);
    for (provider, error, expected) in cases {
        let diagnostic = serde_json::from_value(error.clone()).unwrap();
        let provider = Address::ROOT.join(&format!("provider.{provider}"), None);
        assert_eq!(is_providers_error(&diagnostic, &provider, Some(&types)), expected, "{error}");
    }
}
