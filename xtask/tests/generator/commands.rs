use anyhow::Result;

use crate::Checkout;
use crate::upstream::commit_everything;

const STASH: &str = "schema/value/resources/stash.yaml";

#[test]
fn the_committed_files_are_current_and_are_not_rewritten() -> Result<()> {
    let checkout = Checkout::new()?;
    checkout.xtask("gen --check")?;
    let modified = || checkout.path().join("docs/is_known.md").metadata()?.modified();
    let before = modified()?;
    assert!(!checkout.xtask("gen")?.contains("wrote"));
    assert_eq!(modified()?, before);
    Ok(())
}

#[test]
fn check_names_stale_and_orphaned_files_and_gen_mends_them() -> Result<()> {
    let checkout = Checkout::new()?;
    checkout.write("provider/value/src/generated/resource_promise.rs", "not even Rust")?;
    std::fs::remove_file(checkout.path().join(STASH))?;
    let said = checkout.refusal("gen --check");
    assert!(said.contains("stale: provider/value/src/generated/resource_promise.rs"), "{said}");
    assert!(said.contains("orphaned: provider/value/docs/resources/stash.md"), "{said}");
    checkout.xtask("gen")?;
    checkout.xtask("gen --check")?;
    Ok(())
}

#[test]
fn a_failed_run_changes_no_file() -> Result<()> {
    let page = "provider/value/docs/resources/stash.md";
    for (file, text, cause) in [
        ("schema/null/resources/other.yaml", "descripton: x", "did you mean `description`?"),
        ("provider/value/docs/resources/notes.md", "mine", "move or delete it"),
        ("docs/is_known.md", "mine", "is hand-written"),
    ] {
        let checkout = Checkout::new()?;
        let before = checkout.read(page)?;
        checkout.edit(STASH, "What to store.", "Changed.")?;
        checkout.write(file, text)?;
        assert!(checkout.refusal("gen").contains(cause), "{cause}");
        assert_eq!(checkout.read(page)?, before);
        assert_eq!(checkout.read(file)?, text);
    }
    Ok(())
}

#[test]
fn against_fails_on_a_break_that_the_changelog_does_not_name() -> Result<()> {
    let checkout = Checkout::new()?;
    commit_everything(checkout.path())?;
    checkout.xtask("new value_harmless")?;
    checkout.xtask("gen --check --against HEAD")?;
    checkout.edit(STASH, "optional: true", "required: true")?;
    assert!(
        checkout
            .refusal("gen --against HEAD")
            .contains("resource value_stash: `value` became required")
    );
    let item = "- Resource `value_stash`: `value` became required. Set it.\n";
    checkout.write("CHANGELOG.md", item)?;
    checkout.xtask("gen --against HEAD")?;
    checkout.edit(STASH, "required: true", "required: true\n    forces_replacement: true")?;
    let said = checkout.refusal("gen --against HEAD");
    assert!(said.contains("now forces replacement") && !said.contains("became required"), "{said}");
    assert!(checkout.refusal("gen --against no-such-ref").contains("no-such-ref"));
    Ok(())
}

#[test]
fn new_refuses_bad_names_and_overwrites_nothing() -> Result<()> {
    let checkout = Checkout::new()?;
    checkout.write("provider/value/src/behaviour/resource_mine.rs", "mine")?;
    for (arguments, cause) in [
        ("new value_stash", "stash.yaml exists"),
        ("new value_mine --hand-written", "resource_mine.rs exists"),
        ("new value_MyThing", "did you mean `my_thing`?"),
        ("new value_../../x", "not a valid name"),
        ("new greeting", "value_greeting"),
        ("new other_thing", "--provider other"),
        ("new --provider runtime", "reserved"),
        ("new --provider my_cloud", "single hyphens"),
        ("new --provider null", "exists"),
    ] {
        let said = checkout.refusal(arguments);
        assert!(said.contains(cause), "{said}");
    }
    checkout.xtask("gen --check")?;
    Ok(())
}

#[test]
fn a_new_provider_that_fails_half_way_leaves_nothing() -> Result<()> {
    let checkout = Checkout::new()?;
    let obstacle = "provider/value/docs/resources/notes.md";
    checkout.write(obstacle, "mine")?;
    assert!(checkout.refusal("new acme --provider --hand-written").contains("move or delete it"));
    for folder in ["schema/acme", "provider/acme"] {
        assert!(!checkout.path().join(folder).exists(), "{folder}");
    }
    std::fs::remove_file(checkout.path().join(obstacle))?;
    checkout.xtask("new acme --provider --hand-written")?;
    Ok(())
}

#[test]
fn a_page_has_its_subcategory_its_steps_and_the_fields_of_its_result() -> Result<()> {
    let page = Checkout::new()?.read("tests/provider/fixture/docs/functions/join.md")?;
    assert_eq!(front_matter(&page)?["subcategory"], r#"Text, "quoted" \ and all"#);
    for shown in [
        "The plan fails with an error that says `Empty separator`.\n\nGive it a separator.",
        "# terraform.tfvars\nseparator = \"+\"\n```\n\nAfter this apply, `text` is `a+b`.",
        "The apply fails with an error that says `Empty separator`.",
        "No test runs this example. It needs a file that only its reader has.",
        "- `count` (Number) How many words were not null.",
    ] {
        assert!(page.contains(shown), "{shown}");
    }
    Ok(())
}

#[test]
fn pages_keep_their_text_and_paths() -> Result<()> {
    let page = Checkout::new()?.read("tests/provider/fixture/docs/resources/string.md")?;
    let front_matter = front_matter(&page)?;
    assert_eq!(front_matter["page_title"], "fixture_string Resource - terraform-provider-fixture");
    let description = front_matter["description"].as_str().unwrap_or_default();
    for kept in [
        "guid_seed and a link (https://example.com/a_b)",
        "\n- one: item\n- two # items",
        "{{braces}}",
    ] {
        assert!(description.contains(kept), "{description}");
    }
    for kept in [
        "### Nested Schema for `outer.left`\n\nOptional:\n\n- `same`",
        "<a id=\"nestedatt--outer--right--same\"></a>\n\n### Nested Schema for `outer.right.same`",
        "a fence that is never closed\n```\n",
        "````terraform\n",
    ] {
        assert!(page.contains(kept), "{kept}");
    }
    Ok(())
}

fn front_matter(page: &str) -> Result<serde_json::Value> {
    Ok(serde_saphyr::from_str(page.split("\n---\n").next().unwrap_or_default())?)
}

#[cfg(unix)]
#[test]
fn dist_refuses_to_publish_over_the_checkouts_own_docs() -> Result<()> {
    let checkout = Checkout::new()?;
    let parent = tempfile::tempdir()?;
    std::os::unix::fs::symlink(checkout.path(), parent.path().join("terraform-provider-null"))?;
    let said =
        checkout.refusal(&format!("dist null --gpg-key k --publish={}", parent.path().display()));
    assert!(said.contains("give --publish another folder"), "{said}");
    assert!(checkout.read("docs/schema.md").is_ok());
    Ok(())
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn dist_refuses_to_fall_back_on_glibc() -> Result<()> {
    let checkout = Checkout::new()?;
    // A search path without musl-gcc, whatever this machine has.
    let rustc = std::path::Path::new(env!("CARGO")).with_file_name("rustc");
    let mut dist = checkout.xtask_command("dist null");
    dist.env("PATH", checkout.path()).env("CARGO", env!("CARGO")).env("RUSTC", rustc);
    let said = testbed::process::read(&mut dist).expect_err("there is no musl").to_string();
    assert!(said.contains("rustup target add") && said.contains("musl-gcc"), "{said}");
    Ok(())
}
