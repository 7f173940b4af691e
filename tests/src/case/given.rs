//! What a step sets up before it plans. All of it stays for the steps that follow.

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Named, Run};

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Given {
    /// A new `main.tf`.
    pub config: Option<String>,
    /// Other files. A `.tf` file gets the same additions as `main.tf`.
    pub files: Named<String>,
    /// Local values, as expressions. They replace all those of earlier steps.
    pub locals: Named<String>,
    pub env: Named<String>,
    /// State to start from: the stored attributes of each `type.name@schema_version`.
    pub state: Named<Value>,
    /// CLI commands to run, such as `taint value_stash.x`.
    pub commands: Vec<String>,
}

impl Given {
    pub(super) fn set_up(&self, run: &mut Run<'_>) -> Result<()> {
        let project = &mut run.project;
        project.env.extend(self.env.clone());
        let mut needs_init = !run.is_initialised;

        if let Some(config) = &self.config {
            project.configure("main.tf", config)?;
            needs_init = true;
        }
        for (file, text) in &self.files {
            if file.ends_with(".tf") {
                project.configure(file, text)?;
                needs_init = true;
            } else {
                project.write(file, text)?;
            }
        }
        if !self.locals.is_empty() {
            // A helper or a function may bring in a provider.
            let preamble_before = project.preamble();
            project.configure("locals.tf", &locals_block(&self.locals))?;
            needs_init |= project.preamble() != preamble_before;
        }
        if !self.state.is_empty() {
            project.write("terraform.tfstate", &state_file(&self.state)?.to_string())?;
        }

        if needs_init {
            project.initialise()?;
            run.is_initialised = true;
        }
        for command in &self.commands {
            let arguments: Vec<_> = command.split(' ').collect();
            project.run(&arguments)?;
        }
        Ok(())
    }
}

fn locals_block(locals: &Named<String>) -> String {
    let mut block = String::from("locals {\n");
    for (name, expression) in locals {
        block += &format!("  {name} = {expression}\n");
    }
    block + "}\n"
}

fn state_file(instances: &Named<Value>) -> Result<Value> {
    let mut resources = Vec::new();
    for (address, attributes) in instances {
        let parts: Vec<_> = address.split(['.', '@']).collect();
        let [type_name, name, version] = parts[..] else {
            bail!("{address} is not type.name@version");
        };
        let provider = type_name.split('_').next().and_then(crate::provider);
        let provider = provider.with_context(|| format!("no provider here has {type_name}"))?;
        resources.push(json!({
            "mode": "managed",
            "type": type_name,
            "name": name,
            "provider": format!("provider[\"{}\"]", provider.origin.source(&provider.name)),
            "instances": [{ "schema_version": version.parse::<u32>()?, "attributes": attributes }],
        }));
    }
    Ok(json!({
        "version": 4,
        "terraform_version": "1.3.0",
        "serial": 1,
        "lineage": "test",
        "resources": resources,
    }))
}
