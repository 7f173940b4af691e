use super::{Address, InstanceKey};

fn address(text: &str) -> Address {
    text.parse().unwrap()
}

#[test]
fn an_address_prints_as_it_was_written() {
    for text in [
        "a.b",
        "data.a.b[0]",
        "module.m",
        r#"module.m["x.y"].module.n[12].a.b["é \"q\" $${c} %%{d} \\ \n"]"#,
        "module.module.module.data.a.module",
    ] {
        assert_eq!(address(text).to_string(), text);
    }
}

#[test]
fn a_key_is_read_as_the_language_reads_it() {
    let key = |text| address(text).key().cloned();
    assert_eq!(key(r#"a.b["$${c}"]"#), Some(InstanceKey::Name("${c}".into())));
    assert_eq!(key(r#"a.b["\u00a0"]"#), Some(InstanceKey::Name("\u{a0}".into())));
    assert_eq!(key(r#"a.b[""]"#), Some(InstanceKey::Name(String::new())));
    assert_ne!(key(r#"a.b["0"]"#), key("a.b[0]"));
}

#[test]
fn other_text_is_refused() {
    for text in ["", "a", "a.b.c", "data.a", "a[0].b", "a.b[0][1]", "a.b[-1]", "a.b[c]", "f()"] {
        assert!(text.parse::<Address>().is_err(), "{text}");
    }
}

#[test]
fn a_step_without_a_key_contains_every_instance() {
    let instance = address(r#"module.m["x"].a.b[0]"#);
    for outer in ["module.m", r#"module.m["x"]"#, "module.m.a.b", r#"module.m["x"].a.b[0]"#] {
        assert!(address(outer).contains(&instance), "{outer}");
    }
    for other in [r#"module.m["y"]"#, "module.mm", "a.b", "module.m.a.b[1]"] {
        assert!(!address(other).contains(&instance), "{other}");
    }
    assert!(Address::ROOT.contains(&instance));
}
