//! docs/own-provider.md: a provider in a repository of its own.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use testbed::cargo::{self, Binary};
use testbed::plugin::Debugged;
use testbed::release::Platform;
use testbed::{files, process};
use xtask::dist::{assets, publish};

use crate::upstream::{commit_everything, git};
use crate::{Checkout, from_schema};

/// Stands for an API: its object is the file that `OBJECT` names.
const CALLS_AN_API: &str = r#"
use provider_runtime::{ContextOf, Resource, Result, ResultExt};

use crate::generated::resource_example::Example;

impl Resource for Example {
    fn create(&mut self, context: &mut ContextOf<Self>) -> Result<()> {
        std::fs::write(std::env::var("OBJECT")?, "")?;
        self.result = "HELLO".into();
        context.checkpoint(self);
        std::env::var("BROKEN").err().map(drop).context("It did not start")
    }

    fn delete(self, _: &mut ContextOf<Self>) -> Result<()> {
        std::env::var("LOCKED").err().context("It is locked")?;
        Ok(std::fs::remove_file(std::env::var("OBJECT")?)?)
    }
}
"#;

/// They need the harness to know the address, and to do without our providers.
const CASES: &str = r#"
an update:
  config: resource "own-cloud_example" "x" { value = "b" }
  steps:
    - given: { state: { own-cloud_example.x@0: { value: a, result: A } } }
      plan: { actions: { own-cloud_example.x: update } }
an unknown:
  needs: "1.4"
  config: output "x" { value = local.u }
  steps:
    - { plan: { unknown: [x] }, apply: { outputs: { x: a } } }
"#;

/// One test, because each repository costs a build.
#[test]
fn the_commands_and_the_tests_work_there() -> Result<()> {
    let _turn = Checkout::wait_to_build();
    let own = Checkout::own_repository("own-cloud --provider --hand-written")?;
    let printed = process::read(&mut own.cargo("xtask new own-cloud_zone --data-source")?)?;
    assert!(printed.contains("schema/own-cloud/data-sources/zone.yaml"), "{printed}");
    own.xtask("gen --check")?;

    its_examples_and_cases_are_tests(&own).context("cargo test")?;
    it_has_one_address(&own, "terraform.local/own-cloud", &["terraform.local/own-cloud"])?;

    own.write("schema/ADDRESS", "acme\n")?;
    assert!(own.refusal("install").contains("cargo xtask gen"));
    own.write("provider/own-cloud/src/behaviour/resource_example.rs", CALLS_AN_API.trim_start())?;
    own.xtask("gen")?;
    it_has_one_address(
        &own,
        "acme",
        &["registry.opentofu.org/acme", "registry.terraform.io/acme"],
    )?;
    a_demo_destroys_or_says_where_the_state_is(&own).context("demo")?;
    tests_of_a_service_ask_first_and_clean_up(&own).context("TF_ACC")?;
    its_release_needs_no_licence_of_its_own(&own).context("dist")?;
    from_schema::a_twin_of_the_fixture_serves_its_schema(&own).context("--from-schema")?;
    process::read(&mut own.cargo("fmt --all --check")?)?;

    let entries = files::entries(own.path())?;
    let names: Vec<_> = entries.iter().filter_map(|entry| entry.file_name()?.to_str()).collect();
    assert_eq!(
        names.join(" "),
        "Cargo.lock Cargo.toml README.md provider rustfmt.toml schema tests xtask"
    );
    Ok(())
}

fn its_examples_and_cases_are_tests(own: &Checkout) -> Result<()> {
    let cases = own.read("tests/cases/own-cloud.yaml")?;
    fs::remove_dir_all(own.path().join("tests/cases"))?;
    let refusal = process::read(&mut own.cargo("test")?).expect_err("the cases are gone");
    assert!(refusal.to_string().contains("tests/cases is missing"), "{refusal}");
    own.write("tests/cases/own-cloud.yaml", &cases)?;

    own.write("tests/cases/stored.yaml", CASES)?;
    let wrong =
        "wrong:\n  config: output \"a\" { value = 1 }\n  steps: [apply: { outputs: { a: 2 } }]";
    own.write("tests/cases/more.yaml", wrong)?;
    let output = own.cargo("test")?.output()?;
    let printed = String::from_utf8(output.stdout)? + &String::from_utf8(output.stderr)?;
    let words = printed.split_whitespace().collect::<Vec<_>>().join(" ");
    for outcome in [
        "page::own-cloud::resource own-cloud_example #1 ... ok",
        "own-cloud::the provider starts ... ok",
        "more::wrong ... FAILED",
        "stored::an update ... ok",
        "passed; 1 failed",
    ] {
        assert!(words.contains(outcome), "{outcome}: {printed}");
    }
    Ok(())
}

fn built(own: &Checkout) -> Result<Binary> {
    let mut build = own.building(cargo::build(own.path(), &["own-cloud".to_owned()]));
    cargo::binaries(build.arg("--quiet"))?.pop().context("no provider was built")
}

fn it_has_one_address(own: &Checkout, written: &str, in_full: &[&str]) -> Result<()> {
    let source = format!("\"{written}/own-cloud\"");
    assert!(own.read("provider/own-cloud/docs/index.md")?.contains(&source));

    let binary = built(own)?.path;
    let mirror = tempfile::tempdir()?;
    let printed =
        process::read(Command::new(&binary).args(["install", "--dir"]).arg(mirror.path()))?;
    assert!(printed.contains(&source), "{printed}");
    assert_eq!(files::entries(mirror.path())?.len(), in_full.len());

    let (_, reattach) = Debugged::start(&binary, mirror.path())?.variable;
    let served: serde_json::Map<_, _> = serde_json::from_str(&reattach)?;
    assert_eq!(served.len(), in_full.len());
    for origin in in_full {
        let address = format!("{origin}/own-cloud");
        assert!(
            mirror.path().join(&address).is_dir() && served.contains_key(&address),
            "{address}"
        );
    }
    Ok(())
}

fn a_demo_destroys_or_says_where_the_state_is(own: &Checkout) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let object = scratch.path().join("object");
    let demo = |trouble: &str| {
        let mut demo = own.cargo("xtask demo")?;
        process::read(demo.env("OBJECT", &object).env("TMPDIR", scratch.path()).env(trouble, "1"))
    };
    // The demo runs today's YAML, though `gen` has not.
    let warned = "required: true\n    warning: { summary: Freshly edited, detail: Just now. }";
    own.edit("schema/own-cloud/resources/example.yaml", "required: true", warned)?;
    let shown = demo("NO_TROUBLE")?;
    assert!(shown.contains("\"HELLO\"") && shown.contains("Freshly edited"), "{shown}");
    let half_made = demo("BROKEN").expect_err("the create fails").to_string();
    assert!(
        half_made.contains("It did not start") && half_made.contains("Destroyed"),
        "{half_made}"
    );
    assert_eq!(fs::read_dir(scratch.path())?.count(), 0, "the object or the state is left");

    let kept = demo("LOCKED").expect_err("the destroy fails").to_string();
    assert!(kept.contains("It is locked") && object.exists(), "{kept}");
    let advice = kept.lines().find(|line| line.contains("-chdir=")).context(kept.clone())?;
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{advice} -auto-approve")]).env("CHECKPOINT_DISABLE", "1");
    process::read(shell.env("OBJECT", &object))?;
    assert!(!object.exists());
    Ok(())
}

/// Each makes the object and then ends badly. The shell's grandparent is the test harness.
const ENDING_BADLY: &str = r#"
fails:
  config: resource "own-cloud_example" "x" { value = "a" }
  steps:
    - {}
    - given: { config: "not a configuration" }
is interrupted:
  config: |
    resource "own-cloud_example" "x" {
      value = "a"
      provisioner "local-exec" { command = "kill -INT $(ps -o ppid= -p $PPID)" }
    }
  steps: [{}, {}]
"#;

fn tests_of_a_service_ask_first_and_clean_up(own: &Checkout) -> Result<()> {
    own.edit("schema/own-cloud/provider.yaml", "examples:", "offline: false\nexamples:")?;
    let example = "schema/own-cloud/resources/example.yaml";
    own.edit(example, "outputs: { result: HELLO }", "outputs: { result: hello }")?;
    own.edit(example, "    outputs:", "    unique_names: [hello]\n    outputs:")?;
    own.edit(example, "\n    warning: { summary: Freshly edited, detail: Just now. }", "")?;
    own.xtask("gen")?;
    own.write("tests/cases/live.yaml", ENDING_BADLY)?;
    let scratch = tempfile::tempdir()?;
    let object = scratch.path().join("object");
    let test = |switch: &str, filters: &[&str]| -> Result<String> {
        let mut test = own.cargo("test --test cli --")?;
        let output = test.args(filters).env("TF_ACC", switch).env("OBJECT", &object).output()?;
        assert!(!object.exists(), "{filters:?} left the object");
        Ok(String::from_utf8(output.stdout)?)
    };

    let unasked = test("", &["live::"])?;
    assert!(unasked.contains("needs TF_ACC=1") && unasked.contains("2 ignored"), "{unasked}");
    let failed = test("1", &["--exact", "live::fails"])?;
    assert!(failed.contains("step 2") && !failed.contains("may still exist"), "{failed}");
    let interrupted = test("1", &["--exact", "live::is interrupted"])?;
    assert!(interrupted.contains("the tests were interrupted"), "{interrupted}");
    // The output is wrong on purpose, so that the failure shows the name that was used.
    let renamed = test("1", &["resource own-cloud_example"])?;
    let name = renamed.split("not hello").nth(1).context(renamed.clone())?;
    assert!(name.starts_with(|letter: char| letter.is_ascii_lowercase()), "{renamed}");
    Ok(())
}

/// With the debug build, since an optimised one takes minutes.
fn its_release_needs_no_licence_of_its_own(own: &Checkout) -> Result<()> {
    let dist = tempfile::tempdir()?;
    let platform = Platform::of(&cargo::host(own.path())?)?;
    let program = cargo::Program::from(&built(own)?);
    assets::write(dist.path(), &program, "Notices", &platform, None)?;
    assert!(
        dist.path().join(format!("terraform-provider-own-cloud_0.1.0_{platform}.zip")).is_file()
    );
    let repository =
        publish::write_repository(own.path(), &assets::Release::of(&program), dist.path())?;
    assert!(repository.join("docs/index.md").is_file() && !repository.join("LICENSE").exists());
    Ok(())
}

#[test]
fn it_depends_on_the_remote_once_that_has_the_commit() -> Result<()> {
    let checkout = Checkout::new()?;
    assert!(checkout.refusal("new a --provider --repository a").contains("git clone"));
    commit_everything(checkout.path())?;
    let commit = git(checkout.path(), "rev-parse HEAD")?;
    let depends_on = |folder: &str, url: &str| -> Result<()> {
        let manifest = checkout.read(&format!("{folder}/Cargo.toml"))?;
        let dependency = format!("{{ git = \"{url}\", rev = \"{}\" }}", commit.trim());
        assert!(manifest.contains(&dependency), "{manifest}");
        Ok(())
    };

    git(checkout.path(), "remote add origin git@git.test:us/providers.git")?;
    assert!(checkout.xtask("new a --provider --repository a")?.contains("only this machine"));
    depends_on("a", &format!("file://{}", checkout.path().canonicalize()?.display()))?;
    git(checkout.path(), "update-ref refs/remotes/origin/main HEAD")?;
    checkout.xtask("new b --provider --repository b")?;
    depends_on("b", "ssh://git@git.test/us/providers.git")?;
    // Its provider may have the name of one of ours.
    checkout.xtask("new null --provider --repository c --git https://git.test/fork")?;
    depends_on("c", "https://git.test/fork")?;

    checkout.write("d/README.md", "mine")?;
    assert!(checkout.refusal("new d --provider --repository d").contains("README.md exists"));
    assert_eq!(fs::read_dir(checkout.path().join("d"))?.count(), 1);
    assert!(checkout.refusal("new value_e --function --repository e").contains("--provider"));
    Ok(())
}
