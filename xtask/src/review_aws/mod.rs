//! `cargo xtask review-aws`: `tf-unknowns review` on real modules, with HashiCorp's AWS provider
//! and a mock of AWS. Each reviewed plan is then applied, which has to bear the verdicts out.

mod moto;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use serde_json::Value;
use testbed::cli::Cli;
use testbed::conda::{self, Package};
use testbed::sandbox::Sandbox;
use toolbox::{cargo, files, process};

use self::moto::Moto;
use crate::repository::COMMAND;

const MODULES: [(&str, &str); 4] = [
    ("terraform-aws-s3-bucket", "v5.15.4"),
    ("terraform-aws-iam", "v6.5.0"),
    ("terraform-aws-eks", "v21.19.0"),
    ("terraform-aws-kms", "v4.0.0"),
];

const PROVIDERS: [Package; 5] = [
    Package { name: "terraform-provider-aws", version: "6.46.0" },
    Package { name: "terraform-provider-cloudinit", version: "2.4.0" },
    Package { name: "terraform-provider-tls", version: "4.3.0" },
    conda::GO_NULL,
    conda::GO_TIME,
];

/// An override that makes the cluster ignore two settings. moto does not return them, so each plan
/// would replace the cluster.
const CLUSTER_OVERRIDE: &str = r#"resource "aws_eks_cluster" "this" {
  lifecycle { ignore_changes = [access_config, bootstrap_self_managed_addons] }
}
"#;

const ROUNDS: [Round; 2] = [
    Round { title: "A tag changes upstream", options: &["-var=tag=2"], hidden: &[] },
    Round {
        title: "Three policies change under it",
        options: &["-var=tag=3", "-var=is_widened=true"],
        hidden: &[
            "module.bucket[\"logs\"].aws_s3_bucket_policy.this[0]",
            "module.cluster.module.kms.aws_kms_key.this[0]",
            "module.role.aws_iam_role_policy.inline[0]",
        ],
    },
];

#[derive(clap::Args)]
pub struct Options {
    /// The URL or the folder that holds the modules' Git repositories, such as terraform-aws-eks
    #[arg(
        long,
        value_name = "LOCATION",
        default_value = "https://github.com/terraform-aws-modules"
    )]
    modules: String,
    /// moto_server [default: installed from PyPI under target/tools]
    #[arg(long, value_name = "PATH")]
    moto: Option<PathBuf>,
}

struct Round {
    title: &'static str,
    options: &'static [&'static str],
    /// The changes that must be found hidden, in the order of their addresses.
    hidden: &'static [&'static str],
}

struct Run {
    sandbox: Sandbox,
    directory: PathBuf,
    program: PathBuf,
    moto: Moto,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    let mut built = cargo::programs(&mut cargo::build_programs(root, [COMMAND.to_owned()]))?;
    let program = built.pop().context("the build made no program")?.path;
    let mirrors: Vec<_> = PROVIDERS.iter().map(|it| it.mirror(root)).collect::<Result<_>>()?;
    let sandbox = Sandbox::new(Cli::find(root)?, &[], &mirrors)?;
    // None of our providers is installed there, and the CLI refuses a mirror that is missing.
    fs::create_dir_all(sandbox.mirror())?;
    let directory = sandbox.path().join("aws");
    files::write(&directory.join("main.tf"), include_str!("main.tf"))?;
    clone_modules(&options.modules, &directory.join("vendor"))?;
    let server = options.moto.clone().map_or_else(|| moto::installed(root), Ok)?;
    let moto = Moto::start(&server, sandbox.path())?;

    println!("Applying the modules with {}", sandbox.cli);
    let run = Run { sandbox, directory, program, moto };
    run.cli(&["init"])?;
    run.apply(&[])?;
    ROUNDS.iter().try_for_each(|round| run.check(round))
}

fn clone_modules(location: &str, vendor: &Path) -> Result<()> {
    for (name, tag) in MODULES {
        let mut clone = Command::new("git");
        clone.args(["clone", "--depth=1", "--branch", tag, "--", &format!("{location}/{name}")]);
        process::read(clone.arg(vendor.join(name)))?;
    }
    files::write(&vendor.join("terraform-aws-eks/override.tf"), CLUSTER_OVERRIDE)?;
    // The cluster's module takes its key's from the registry, which the sandbox does not use.
    let file = vendor.join("terraform-aws-eks/main.tf");
    let call = Regex::new(r#""terraform-aws-modules/kms/aws"\s+version.*"#)?;
    let text = fs::read_to_string(&file)?;
    files::write(&file, &*call.replace(&text, r#""../terraform-aws-kms""#))
}

impl Run {
    fn check(&self, round: &Round) -> Result<()> {
        println!("\n=== {}: {COMMAND} review -- {}", round.title, round.options.join(" "));
        print!("{}", self.review(&[], round)?);
        let review: Value = serde_json::from_str(&self.review(&["--json"], round)?)?;
        let before = self.objects()?;
        self.apply(round.options)?;
        let after = self.objects()?;

        let (mut hidden, mut noise) = (Vec::new(), 0);
        for change in items(&review["changes"]) {
            let address = change["address"].as_str().unwrap_or_default();
            let [old, new] = [&before, &after].map(|it| it.get(address).unwrap_or(&Value::Null));
            if change["verdict"] == "noise" {
                ensure!(is_unchanged(change, old, new)?, "{address} went from {old} to {new}");
                noise += 1;
            } else if change["verdict"] == "hidden" {
                ensure!(is_as_shown(change, old, new)?, "{address} went from {old} to {new}");
                hidden.push(address);
            }
        }
        hidden.sort_unstable();
        ensure!(hidden == round.hidden, "{hidden:?} are hidden, and not {:?}", round.hidden);
        ensure!(noise > 0, "nothing is noise");
        println!("\nThe apply bears out {noise} noise and {} hidden.", hidden.len());
        Ok(())
    }

    fn review(&self, form: &[&str], round: &Round) -> Result<String> {
        let mut review = self.moto.serve(self.sandbox.command_of(&self.program, &self.directory));
        review.args(["review", "--cli"]).arg(&self.sandbox.cli.path).args(form);
        let output = review.arg("--").args(round.options).output()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(matches!(output.status.code(), Some(0 | 2)), "the review failed:\n{complaint}");
        Ok(String::from_utf8(output.stdout)?)
    }

    /// Applies twice. The second apply fills in what a create leaves null, and attaches a policy
    /// again that a needless replacement has detached by creating before it destroyed.
    fn apply(&self, options: &[&str]) -> Result<()> {
        self.cli(&[&["apply", "-auto-approve"], options].concat())?;
        self.cli(&[&["apply", "-auto-approve"], options].concat())?;
        Ok(())
    }

    /// The values in the state, by address.
    fn objects(&self) -> Result<HashMap<String, Value>> {
        let state: Value = serde_json::from_str(&self.cli(&["show", "-json"])?)?;
        let (mut objects, mut modules) = (HashMap::new(), vec![&state["values"]["root_module"]]);
        while let Some(module) = modules.pop() {
            for resource in items(&module["resources"]) {
                let address = resource["address"].as_str().unwrap_or_default();
                objects.insert(address.to_owned(), resource["values"].clone());
            }
            modules.extend(items(&module["child_modules"]));
        }
        Ok(objects)
    }

    fn cli(&self, arguments: &[&str]) -> Result<String> {
        let mut command = self.moto.serve(self.sandbox.command(&self.directory));
        process::read(command.args(arguments).arg("-no-color"))
    }
}

/// Whether the apply left an object as it was. A replacement gets a new id, so only what forced it
/// is compared.
fn is_unchanged(change: &Value, old: &Value, new: &Value) -> Result<bool> {
    for path in items(&change["forced_by"]) {
        if at(old, path)? != at(new, path)? {
            return Ok(false);
        }
    }
    // A role also lists the policies that other resources give it.
    let own = |object: &Value| {
        let mut fields = object.as_object().cloned().unwrap_or_default();
        fields.remove("inline_policy");
        fields.remove("managed_policy_arns");
        fields
    };
    Ok(!items(&change["forced_by"]).is_empty() || own(old) == own(new))
}

/// Whether the apply changed each hidden attribute as the review showed. What is shown as removed
/// has to be gone from its place.
fn is_as_shown(change: &Value, old: &Value, new: &Value) -> Result<bool> {
    for it in items(&change["attributes"]).iter().filter(|it| it["hidden"] == true) {
        let (before, after) = (at(old, &it["path"])?, at(new, &it["path"])?);
        let is_as_shown =
            if it["after"].is_null() { after != before } else { after == it["after"] };
        if before != it["before"] || !is_as_shown {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The value at a path, such as `policy.Statement[0]`, which goes on into a string of JSON.
fn at(object: &Value, path: &Value) -> Result<Value> {
    let mut value = object.clone();
    let steps = path.as_str().unwrap_or_default().split(['.', '[', ']', '"']);
    for step in steps.filter(|step| !step.is_empty()) {
        if let Value::String(json) = &value {
            value = serde_json::from_str(json)?;
        }
        value = step.parse::<usize>().map_or(&value[step], |index| &value[index]).clone();
    }
    Ok(value)
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
