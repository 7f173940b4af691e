use std::process::Command;

use anyhow::Result;
use testbed::cli::{Cli, Version};
use testbed::process;

use crate::{Checkout, root};

const SETTING: &str = "schema/ADDRESS";

/// The files of a checkout that have this text.
fn files_with(checkout: &Checkout, text: &str) -> Result<Vec<String>> {
    let mut grep = Command::new("grep");
    let found = grep.args(["-rlF", text, "."]).current_dir(checkout.path()).output()?.stdout;
    Ok(String::from_utf8(found)?.lines().map(str::to_owned).collect())
}

#[test]
fn a_module_runs_under_a_new_address() -> Result<()> {
    let _turn = Checkout::wait_to_build();
    let checkout = Checkout::apart()?;
    checkout.write(SETTING, "tools.test:8443/team\n")?;
    assert!(checkout.refusal("gen --check").contains("modules/last_known/versions.tf"));
    assert!(checkout.refusal("dist").contains("cargo xtask gen"));
    checkout.xtask("gen")?;
    checkout.xtask("gen --check")?;
    assert_eq!(files_with(&checkout, &provider_address::of(""))?, [""; 0]);

    // The binary installs itself under its own address, and the CLI looks nowhere else.
    let cli = Cli::find(root())?;
    let example = if cli.version >= Version::new(1, 8) { "last_known" } else { "is_known" };
    let mut demo = checkout.xtask_command(&format!("demo {example}"));
    let printed = process::read(demo.env("TF_ACC_TERRAFORM_PATH", &cli.path))?;
    assert!(printed.contains("Second run: outputs"), "{printed}");
    assert!(
        checkout.read("modules/last_known/versions.tf")?.contains("tools.test:8443/team/value")
    );
    Ok(())
}

#[test]
fn a_second_change_and_a_change_back_leave_nothing_of_the_first() -> Result<()> {
    let checkout = Checkout::new()?;
    let page = checkout.read("provider/value/docs/index.md")?;
    checkout
        .write(SETTING, "\u{feff}# Ours\r\n\r\nFirst.Test:443/Team # as Notepad saves it\r\n")?;
    checkout.xtask("gen")?;
    assert!(checkout.read("provider/value/docs/index.md")?.contains("\"first.test/team/value\""));

    // As a merge from upstream brings it.
    let merged = format!("source = \"{}/value\"\r\n", provider_address::DEFAULT);
    checkout.write("examples/merged/versions.tf", &merged)?;
    checkout.write(SETTING, "second.first.test/team")?;
    checkout.xtask("gen")?;
    assert_eq!(
        checkout.read("examples/merged/versions.tf")?,
        "source = \"second.first.test/team/value\"\r\n"
    );

    // Each CLI completes a namespace alone with its own registry.
    checkout.write(SETTING, "Solo-Team")?;
    checkout.xtask("gen")?;
    assert!(checkout.read("modules/last_known/versions.tf")?.contains("\"solo-team/value\""));

    checkout.write(SETTING, provider_address::OURS)?;
    checkout.xtask("gen")?;
    for earlier in ["first.test/", "solo-team/"] {
        assert_eq!(files_with(&checkout, earlier)?, ["./xtask/tests/generator/address.rs"]);
    }
    assert_eq!(checkout.read("provider/value/docs/index.md")?, page);
    Ok(())
}

#[test]
fn an_address_that_the_clis_would_refuse_changes_nothing() -> Result<()> {
    let checkout = Checkout::new()?;
    let constant = checkout.read("address/src/generated.rs")?;
    for wrong in ["", "a.test", "https://a.test/b", "a.test/b/value", "a.test/b\"", "a/b\nc/d"] {
        checkout.write(SETTING, wrong)?;
        let refusal = checkout.refusal("gen");
        assert!(refusal.contains(SETTING) && refusal.contains("HOST/NAMESPACE"), "{refusal}");
    }
    assert_eq!(checkout.read("address/src/generated.rs")?, constant);
    Ok(())
}
