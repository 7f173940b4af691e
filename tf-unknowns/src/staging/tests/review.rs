use serde_json::{Value, json};

use super::set;
use crate::plan::Plan;
use crate::staging::decide::Decision;
use crate::staging::harm::Danger;
use crate::staging::history::{History, MAX_STAGES};
use crate::staging::review::{Attempt, Review, Verdict};
use crate::staging::scope::Scope;
use crate::staging::{Extent, Stop};

/// `changes` is like `+t.a ~t.b`, and `state` like `t.c>t.a`, where `t.c` depends on `t.a`.
fn plan(changes: &str, state: &str) -> Plan {
    let change = |word: &str| {
        let actions: &[_] = match &word[..1] {
            "+" => &["create"],
            "~" => &["update"],
            "-" => &["delete"],
            "!" => &["delete", "create"],
            "?" => &["forget"],
            _ => &["no-op"],
        };
        let (address, previous) = word[1..].split_once('<').unzip();
        let address = address.unwrap_or(&word[1..]);
        json!({ "address": address, "previous_address": previous, "type": "t", "change": { "actions": actions } })
    };
    let object = |word: &str| {
        let (address, upstream) = word.split_once('>').unwrap();
        let mode = if address.starts_with("data.") { "data" } else { "managed" };
        json!({ "address": address, "mode": mode, "depends_on": [upstream] })
    };
    let document = json!({
        "planned_values": {},
        "resource_changes": Value::from_iter(changes.split_whitespace().map(change)),
        "prior_state": { "values": { "root_module": {
            "resources": Value::from_iter(state.split_whitespace().map(object)),
        } } },
    });
    Plan::parse(document.to_string().as_bytes()).unwrap()
}

#[derive(Default)]
struct Case {
    option: &'static str,
    /// The changes of each earlier stage.
    earlier: &'static [&'static str],
    causes: &'static str,
    /// The same as `stage` if it is empty.
    whole: &'static str,
    stage: &'static str,
    state: &'static str,
}

impl Case {
    fn verdict(&self) -> Verdict {
        let mut history = History::default();
        self.earlier.iter().for_each(|it| history.record(&Extent::Targets(set("")), &plan(it, "")));
        let whole = plan(if self.whole.is_empty() { self.stage } else { self.whole }, "");
        let review = Review {
            whole: Some(&whole),
            obstacles: &[],
            history: &history,
            user_selects_a_part: self.option == "-target",
            allows_destroy: self.option == "--allow-destroy",
        };
        let stage = plan(self.stage, self.state);
        review.stage(&Scope::of(set(self.causes)), Attempt::Passed(Decision::Apply, &stage))
    }
}

fn harm(destroyed: &str, dependents: &str) -> Verdict {
    let danger = Danger { destroyed: destroyed.to_owned(), dependents: set(dependents) };
    Verdict::Stop(Stop::Harm(vec![danger]))
}

#[test]
fn what_a_stage_may_destroy() {
    let cases = [
        ("!t.a", "t.b>t.other", Verdict::Accept),
        ("!t.a", "t.b>t.a t.c[0]>t.a", harm("t.a", "t.b t.c[0]")),
        ("+t.a -t.up[1]", "t.b>t.up", harm("t.up[1]", "t.b")),
        ("!t.a<t.old", "t.b>t.old", harm("t.a", "t.b")),
        ("!t.a =t.b", "t.b>t.a", Verdict::Accept),
        ("~t.a", "t.b>t.a", Verdict::Accept),
        ("?t.a", "t.b>t.a", Verdict::Accept),
        ("!t.a", "data.t.b>t.a", Verdict::Accept),
        ("!module.m[0].t.a", "module.m[1].t.b>module.m.t.a", Verdict::Accept),
        (
            "!module.m[0].t.a",
            "module.m[0].t.b>module.m.t.a",
            harm("module.m[0].t.a", "module.m[0].t.b"),
        ),
        (
            "!module.m[0].t.a",
            "module.n[1].t.b>module.m.t.a",
            harm("module.m[0].t.a", "module.n[1].t.b"),
        ),
    ];
    for (stage, state, expected) in cases {
        let case = Case { causes: "t.a", stage, state, ..Case::default() };
        assert_eq!(case.verdict(), expected, "{stage} with {state}");
        assert_eq!(Case { option: "--allow-destroy", ..case }.verdict(), Verdict::Accept);
    }
}

#[test]
fn when_a_stage_would_not_help() {
    let stop = Verdict::Stop;
    let cases: [(&[_], _, _, _); 7] = [
        (&[], "=t.a", "", stop(Stop::NoProgress(set("t.a")))),
        (&["+t.a"], "~t.a", "", Verdict::Accept),
        (&["+t.a", "~t.a"], "~t.a", "", stop(Stop::NoProgress(set("t.a")))),
        (&["+t.a"], "!t.a", "--allow-destroy", stop(Stop::CauseReplacedAgain(set("t.a")))),
        (&["+t.up"], "!t.up +t.a", "", stop(Stop::ReplacedAgain(set("t.up")))),
        (&["+t.up"], "!t.up +t.a", "--allow-destroy", Verdict::Accept),
        (&["~t.up"], "!t.up +t.a", "", Verdict::Accept),
    ];
    for (earlier, stage, option, expected) in cases {
        let case = Case { earlier, stage, option, causes: "t.a", ..Case::default() };
        assert_eq!(case.verdict(), expected, "{stage} after {earlier:?}");
    }
}

#[test]
fn what_is_tried_in_place_of_a_stage() {
    let outside = Case {
        option: "-target",
        causes: "t.a",
        stage: "+t.a +t.up[0] +t.up[1]",
        ..Case::default()
    };
    let narrower = Scope::of(set("t.a")).with(&set("t.up[0]"));
    assert_eq!(Case { whole: "+t.a +t.up[0]", ..outside }.verdict(), Verdict::Retry(narrower));
    let refusal = Stop::OutsideSelection(set("t.up[0] t.up[1]"));
    assert_eq!(Case { whole: "+t.a", ..outside }.verdict(), Verdict::Stop(refusal));

    let harmful_sibling = Case {
        causes: "t.a[0] t.b",
        stage: "+t.a[0] !t.a[1] +t.b",
        state: "t.c>t.a",
        ..Case::default()
    };
    assert_eq!(harmful_sibling.verdict(), Verdict::Retry(Scope::of(set("t.a[0]"))));

    let endangered_sibling = Case {
        causes: "t.a[0]",
        whole: "!t.up +t.a[0] ~t.a[1]",
        stage: "!t.up +t.a[0]",
        state: "t.a[1]>t.up",
        ..Case::default()
    };
    let wider = Scope { wants_siblings: true, ..Scope::of(set("t.a[0]")) };
    assert_eq!(endangered_sibling.verdict(), Verdict::Retry(wider));
}

#[test]
fn a_run_has_a_limit_on_stages() {
    let mut history = History::default();
    for _ in 0..MAX_STAGES {
        assert_eq!(history.limit(), None);
        history.record(&Extent::Whole, &plan("", ""));
    }
    assert_eq!(history.limit(), Some(Stop::TooManyStages));
    let page = include_str!("../../../../docs/staging.md");
    assert!(page.contains(&format!("| {MAX_STAGES} stages ")));
}
