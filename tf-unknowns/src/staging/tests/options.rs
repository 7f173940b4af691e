use anyhow::Result;

use super::world::set;
use crate::staging::{Extent, UserOptions};
use crate::terraform::Source::{self, CommandLine};
use crate::terraform::{Options, Setting};

const FOR_PLAN: Source = Source::Variable("TF_CLI_ARGS_plan");
const FOR_ALL: Source = Source::Variable("TF_CLI_ARGS");

fn read(text: &str, source: Source) -> Result<UserOptions> {
    let mut options = Options::NONE;
    options.add(&shlex::split(text).unwrap(), source)?;
    UserOptions::new(options)
}

#[test]
fn what_the_whole_plan_a_stage_and_an_apply_each_get() {
    #[rustfmt::skip]
    let cases = [
        ("-var 'a=b c' --var-file=f", CommandLine,  ["-var=a=b c -var-file=f"; 3]),
        ("-var -target=x",            CommandLine,  ["-var=-target=x"; 3]),
        ("-lock-timeout 5s",          FOR_PLAN,     ["-lock-timeout=5s"; 3]),
        ("-parallelism=1 -state=s",   FOR_ALL,      ["-parallelism=1 -state=s"; 3]),
        ("-lock=false",               FOR_ALL,      ["-lock=false"; 3]),
        ("-lock=false",               FOR_PLAN,     ["-lock=false", "-lock=false", ""]),
        ("-target a.b -exclude=c.d",  FOR_ALL,      ["-target=a.b -exclude=c.d", "", ""]),
        ("-target-file=f",            CommandLine,  ["-target-file=f", "", ""]),
        ("-replace a.b -new-option",  CommandLine,  ["-new-option -replace=a.b", "-new-option -replace=a.b", ""]),
        ("-no-color -backup=b",       FOR_ALL,      ["", "", "-no-color -backup=b"]),
        ("-auto-approve -out p",      FOR_ALL,      [""; 3]),
        ("-input -detailed-exitcode", CommandLine,  [""; 3]),
    ];
    for (text, source, expected) in cases {
        let options = read(text, source).unwrap();
        let stage = Extent::Targets(set(""));
        let got = [options.for_plan(&Extent::Whole), options.for_plan(&stage), options.for_apply()];
        assert_eq!(
            got.map(|it| Vec::from_iter(it.iter().map(Setting::word)).join(" ")),
            expected,
            "{text}"
        );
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
        ("-json-into=f", "cannot be used"),
        ("-replace=nothing", "-replace cannot be read"),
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
