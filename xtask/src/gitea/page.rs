//! docs/api-provider.md: the provider that `--from-openapi` drafts from Gitea's own Swagger file
//! applies, with no edit.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use codegen::model::Provider;
use serde_json::json;
use testbed::cargo::{self, Binary};
use testbed::sandbox::Sandbox;
use testbed::{files, process};

use super::server::Gitea;
use super::user::User;
use crate::markdown::code_blocks;

/// The crates that a new repository takes from this one, and their folders.
const OUR_CRATES: [(&str, &str); 4] = [
    ("acceptance", "tests"),
    ("provider-rest", "rest"),
    ("provider-runtime", "provider/runtime"),
    ("xtask", "xtask"),
];

/// The drafted provider, built.
pub struct Draft {
    pub binaries: Vec<Binary>,
    providers: Vec<Provider>,
    /// The page's configuration.
    config: String,
}

impl Draft {
    /// Runs the page's `xtask new` in a workspace that takes our crates from `root`.
    pub fn build(root: &Path, gitea: &Gitea) -> Result<Self> {
        let page = fs::read_to_string(root.join("docs/api-provider.md"))?.replace("\\\n", "");
        let command = page.lines().find_map(|line| line.strip_prefix("cargo xtask new "));
        let arguments = command.context("the command is gone")?.split_whitespace();
        let arguments = arguments
            .take_while(|word| *word != "--repository")
            .map(|word| word.trim_matches('\''));

        // The same folder each time, so that Cargo builds no more than it has to.
        let folder = root.join("target/gitea-draft");
        _ = fs::remove_dir_all(&folder);
        write_workspace(&folder, root)?;
        let swagger = process::read(gitea.curl().arg(format!("{}/swagger.v1.json", gitea.url)))?;
        files::write(&folder.join("swagger.json"), swagger)?;
        process::read(
            Command::new(env::current_exe()?).arg("new").args(arguments).current_dir(&folder),
        )?;

        // Its binary has the example's name, which it must not take in a shared `target`.
        let mut build = cargo::command(&folder);
        build.args(["build", "--quiet", "--workspace", "--example=drafted"]);
        let manifest = folder.join("provider/gitea/Cargo.toml");
        let as_example = "\n[[example]]\nname = \"drafted\"\npath = \"src/main.rs\"\n";
        files::write(&manifest, fs::read_to_string(&manifest)? + as_example)?;
        let built = cargo::programs(build.arg("--target-dir").arg(root.join("target")))?;
        let binaries = built.into_iter().map(|own| Binary {
            provider: "gitea".to_owned(),
            version: own.version,
            path: own.path,
        });
        Ok(Self {
            binaries: binaries.collect(),
            providers: codegen::load(&folder)?,
            config: code_blocks(&page, "hcl").concat(),
        })
    }

    pub fn check(&self, sandbox: &Sandbox, gitea: &Gitea) -> Result<()> {
        let user = User::new(sandbox, gitea, &self.providers)?;
        let config = format!("{}\n{}", self.config, include_str!("page.tf"));
        for text in ["Our site", "A new site"] {
            user.writes("main.tf", &config.replace("Our site", text))?;
            user.runs(&["apply", "-auto-approve"])?;
            user.plans_no_change()?;
            ensure!(
                gitea.get("/repos/acme/site")?["description"] == text,
                "the repository is not as configured"
            );
        }
        user.runs(&["destroy", "-auto-approve"])?;
        ensure!(gitea.get("/orgs")? == json!([]), "the organisation is left");
        println!("  ok  the unedited draft applies, updates and destroys");
        Ok(())
    }
}

/// Writes the workspace of a new repository, with paths into `root` in place of its git URL.
fn write_workspace(folder: &Path, root: &Path) -> Result<()> {
    let mut manifest = include_str!("../../templates/repository/workspace.toml").to_owned();
    for (name, member) in OUR_CRATES {
        let by_path = format!("{name} = {{ path = {} }}", json!(root.join(member)));
        manifest = manifest.replace(&format!("{name} = %UPSTREAM%"), &by_path);
    }
    files::write(&folder.join("Cargo.toml"), manifest)?;
    // These two are not built. They give the dependencies the features that ours were compiled with.
    for (path, text) in [
        ("tests/Cargo.toml", include_str!("../../templates/repository/tests.toml")),
        ("tests/cli.rs", ""),
        ("xtask/Cargo.toml", include_str!("../../templates/repository/tasks.toml")),
        ("xtask/src/main.rs", ""),
    ] {
        files::write(&folder.join(path), text)?;
    }
    files::write(&folder.join("Cargo.lock"), fs::read(root.join("Cargo.lock"))?)?;
    files::write(&folder.join("schema/ADDRESS"), "terraform.local/gitea\n")
}

#[cfg(test)]
mod tests {
    use super::code_blocks;

    #[test]
    fn the_snippets_of_the_page_come_from_tested_files() {
        let page = include_str!("../../../docs/api-provider.md");
        for (language, file) in [
            ("yaml", include_str!("../../../tests/schema/gitea/resources/repo.yaml")),
            ("rust", include_str!("../../../tests/provider/mock/src/behaviour/resource_server.rs")),
        ] {
            let snippet = code_blocks(page, language).concat();
            assert!(!snippet.is_empty(), "the page has no {language}");
            for line in snippet.lines() {
                assert!(file.lines().any(|own| own == line), "{line}");
            }
        }
    }
}
