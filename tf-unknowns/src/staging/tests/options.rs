use anyhow::Result;

use super::set;
use crate::staging::options::Origin::{self, CommandLine, PlanVariable, Variable};
use crate::staging::{Extent, UserOptions};

fn read(text: &str, origin: Origin) -> Result<UserOptions> {
    let mut options = UserOptions::default();
    options.add(&shlex::split(text).unwrap(), origin)?;
    Ok(options)
}

#[test]
fn what_the_whole_plan_a_stage_and_an_apply_each_get() {
    #[rustfmt::skip]
    let cases = [
        ("-var 'a=b c' --var-file=f", CommandLine,  ["-var=a=b c -var-file=f"; 3]),
        ("-var -target=x",            CommandLine,  ["-var=-target=x"; 3]),
        ("-lock-timeout 5s",          PlanVariable, ["-lock-timeout=5s"; 3]),
        ("-parallelism=1 -state=s",   Variable,     ["-parallelism=1 -state=s"; 3]),
        ("-lock=false",               Variable,     ["-lock=false"; 3]),
        ("-lock=false",               PlanVariable, ["-lock=false", "-lock=false", ""]),
        ("-target a.b -exclude=c.d",  Variable,     ["-target=a.b -exclude=c.d", "", ""]),
        ("-target-file=f",            CommandLine,  ["-target-file=f", "", ""]),
        ("-replace a.b -new-option",  CommandLine,  ["-new-option -replace=a.b", "-new-option -replace=a.b", ""]),
        ("-no-color -backup=b",       Variable,     ["", "", "-no-color -backup=b"]),
        ("-auto-approve -out p",      Variable,     [""; 3]),
        ("-input -detailed-exitcode", CommandLine,  [""; 3]),
    ];
    for (text, origin, expected) in cases {
        let options = read(text, origin).unwrap();
        let stage = Extent::Targets(set(""));
        let got =
            [options.for_plan(&Extent::Whole), options.for_plan(&stage), options.for_apply(true)];
        assert_eq!(got.map(|words| words.join(" ")), expected, "{text}");
    }
}

#[test]
fn the_last_word_on_a_mode_counts() {
    let cases = [
        ("-destroy", Some("destroy")),
        ("--destroy=TRUE", Some("destroy")),
        ("-destroy -destroy=false", None),
        ("-destroy=0 -refresh-only", Some("refresh-only")),
        ("-var -destroy", None),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text, CommandLine).unwrap().special_mode(), expected, "{text}");
    }
}

#[test]
fn what_cannot_keep_its_meaning_is_refused() {
    let cases = [
        ("-auto-approve", "in front of the --"),
        ("-out=plan", "tf-unknowns plan -out"),
        ("-json", "cannot be used"),
        ("-state-out s", "cannot be used"),
        ("-generate-config-out=f", "cannot be used"),
        ("-chdir=there", "in that folder"),
        ("plan.tfplan", "start with a dash"),
        ("-var", "needs a value"),
        #[cfg(unix)]
        ("-var-file=/dev/null", "regular file"),
    ];
    for (text, words) in cases {
        let error = read(text, CommandLine).err().map(|it| it.to_string()).unwrap_or_default();
        assert!(error.contains(words), "{text}: {error}");
    }
}
