//! The harness itself: each case of `harness.yaml` is wrong, and has to fail for its own reason.

use std::collections::BTreeMap;

use acceptance::Case;
use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use testbed::sandbox::Sandbox;

use crate::suite::Suite;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrongCase {
    fails_with: String,
    case: Case,
}

pub fn add_to(suite: &mut Suite) -> Result<()> {
    let cases: BTreeMap<String, WrongCase> = serde_saphyr::from_str(include_str!("harness.yaml"))?;
    for (name, wrong) in cases {
        suite.add(&format!("harness::{name}"), wrong.case.needs, move |sandbox| wrong.run(sandbox));
    }
    Ok(())
}

impl WrongCase {
    fn run(&self, sandbox: &Sandbox) -> Result<()> {
        let way = self.case.ways()[0];
        let Err(error) = self.case.run(sandbox, way) else {
            bail!("the harness let the case pass")
        };
        let reason = format!("{error:#}");
        ensure!(reason.contains(&self.fails_with), "it failed for another reason: {reason}");
        Ok(())
    }
}
