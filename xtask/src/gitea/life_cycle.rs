//! The example provider from create to destroy. Each step is checked in Gitea itself.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::receiver::Receiver;
use super::user::User;

const ALL: [&str; 6] = [
    "gitea_hook.it",
    "gitea_label.it",
    "gitea_team.it",
    "gitea_user.it",
    "gitea_repo.it",
    "gitea_org.it",
];

/// How many labels and users the step `page` makes, which is more than two pages hold.
const CROWD: usize = 7;

type Step = fn(&mut Run<'_>) -> Result<()>;

const STEPS: [(&str, Step); 8] = [
    ("create", create),
    ("update", update),
    ("clear a field", clear),
    ("change from outside", change_from_outside),
    ("delete from outside", delete_from_outside),
    ("import", import),
    ("more than a page", page),
    ("destroy", destroy),
];

struct Run<'a> {
    user: &'a User<'a>,
    receiver: Receiver,
    variables: Value,
}

/// One of [`ALL`], as Gitea has it.
struct Object {
    read_path: String,
    /// The path that changes and deletes it.
    path: String,
    /// The field that holds `var.text`.
    field: &'static str,
    import_id: String,
}

pub fn check(user: &User<'_>) -> Result<()> {
    let receiver = Receiver::start()?;
    let variables = json!({ "receiver": receiver.url, "password": "first password", "secret": "s3cret", "crowd": 0 });
    let mut run = Run { user, receiver, variables };
    user.writes("main.tf", include_str!("life_cycle.tf"))?;
    for (name, step) in STEPS {
        step(&mut run).context(name)?;
        println!("  ok  {name}");
    }
    Ok(())
}

fn create(run: &mut Run<'_>) -> Result<()> {
    run.set("text", "one")?;
    run.user.runs(&["apply", "-auto-approve"])?;
    run.user.plans_no_change()?;
    run.check_texts("one")?;
    let repo = run.user.gitea.get("/repos/acme/site")?;
    ensure!(repo["has_wiki"] == false, "what only an update takes was not sent");
    ensure!(run.user.gitea.takes_password("ann", "first password"), "the password was not sent");
    Ok(())
}

fn update(run: &mut Run<'_>) -> Result<()> {
    run.set("text", "*")?;
    run.set("password", "second password")?;
    run.user.applies("update", &ALL)?;
    run.check_texts("*")?;
    let gitea = run.user.gitea;
    ensure!(gitea.get("/orgs/acme")?["full_name"] == "Acme", "another field was lost");
    ensure!(gitea.takes_password("ann", "second password"), "the password did not change");
    let [hook, ..] = run.objects()?;
    gitea.call("POST", &format!("{}/tests", hook.path), &Value::Null)?;
    ensure!(run.receiver.is_next_signed_with("s3cret")?, "the webhook lost its secret");
    Ok(())
}

fn clear(run: &mut Run<'_>) -> Result<()> {
    run.set("text", Value::Null)?;
    run.user.applies("update", &ALL)?;
    run.check_texts("")
}

fn change_from_outside(run: &mut Run<'_>) -> Result<()> {
    for Object { path, field, .. } in run.objects()? {
        // Gitea wants a user's `login_name` in each update.
        run.user.gitea.call("PATCH", &path, &json!({ field: "outside", "login_name": "ann" }))?;
    }
    run.user.applies("update", &ALL)?;
    run.check_texts("")
}

fn delete_from_outside(run: &mut Run<'_>) -> Result<()> {
    // First those that hold no others, so that each is missed on its own.
    for count in [4, ALL.len()] {
        for Object { path, .. } in &run.objects()?[..count] {
            run.user.gitea.call("DELETE", path, &Value::Null)?;
        }
        run.user.applies("create", &ALL[..count])?;
    }
    run.check_texts("")
}

/// Imports everything into an empty state, which then lacks what Gitea never returns. The password
/// is sent again, and the repository is not replaced for its `auto_init`. A webhook that had a
/// secret would be.
fn import(run: &mut Run<'_>) -> Result<()> {
    let ids = run.user.output("ids")?;
    let mut blocks = String::new();
    for (address, Object { import_id, .. }) in ALL.iter().zip(run.objects()?) {
        blocks += &format!("import {{\n  to = {address}\n  id = \"{import_id}\"\n}}\n");
    }
    run.user.writes("imports.tf", &blocks)?;
    run.user.loses_the_state()?;
    run.set("secret", Value::Null)?;
    run.user.applies("update", &["gitea_repo.it", "gitea_user.it"])?;
    ensure!(run.user.output("ids")? == ids, "other objects were imported");

    run.user.writes("imports.tf", "")?;
    run.set("secret", "s3cret")?;
    run.user.applies("delete,create", &["gitea_hook.it"])
}

fn page(run: &mut Run<'_>) -> Result<()> {
    run.set("crowd", CROWD)?;
    run.user.runs(&["apply", "-auto-approve"])?;
    let first_page = run.user.gitea.get("/admin/users?page=1")?;
    ensure!(
        first_page.as_array().is_some_and(|users| users.len() < CROWD / 2 + 1),
        "one page holds them"
    );
    for (output, others, prefix) in
        [("labels", &["bug"][..], "label"), ("users", &["admin", "ann"], "user")]
    {
        let crowd = (0..CROWD).map(|index| format!("{prefix}-{index}"));
        let expected: Value = others.iter().map(|name| (*name).to_owned()).chain(crowd).collect();
        let listed = run.user.output(output)?;
        ensure!(listed == expected, "the {output} are {listed}");
    }
    Ok(())
}

fn destroy(run: &mut Run<'_>) -> Result<()> {
    run.user.runs(&["destroy", "-auto-approve"])?;
    let gitea = run.user.gitea;
    ensure!(gitea.get("/orgs")? == json!([]), "the organisation is left");
    ensure!(gitea.get("/admin/users")?[1].is_null(), "a user is left");
    Ok(())
}

impl Run<'_> {
    fn set(&mut self, variable: &str, value: impl Into<Value>) -> Result<()> {
        self.variables[variable] = value.into();
        self.user.writes("terraform.tfvars.json", &self.variables.to_string())
    }

    /// The objects in the order of [`ALL`], in which they can be deleted.
    fn objects(&self) -> Result<[Object; 6]> {
        let ids = self.user.output("ids")?;
        let [hook, label, team] = ["hook", "label", "team"].map(|name| &ids[name]);
        let object = |path: &str, field, import_id: &str| Object {
            read_path: path.trim_start_matches("/admin").to_owned(),
            path: path.to_owned(),
            field,
            import_id: import_id.to_owned(),
        };
        Ok([
            object(
                &format!("/repos/acme/site/hooks/{hook}"),
                "branch_filter",
                &format!("acme/site/{hook}"),
            ),
            object(
                &format!("/repos/acme/site/labels/{label}"),
                "description",
                &format!("acme/site/{label}"),
            ),
            object(&format!("/teams/{team}"), "description", &format!("acme/{team}")),
            object("/admin/users/ann", "full_name", "ann"),
            object("/repos/acme/site", "description", "acme/site"),
            object("/orgs/acme", "description", "acme"),
        ])
    }

    fn check_texts(&self, expected: &str) -> Result<()> {
        for Object { read_path, field, .. } in self.objects()? {
            let found = &self.user.gitea.get(&read_path)?[field];
            ensure!(found == expected, "{read_path} has {field} = {found}, and not {expected:?}");
        }
        Ok(())
    }
}
