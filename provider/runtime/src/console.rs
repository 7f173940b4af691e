//! Prints lines for whoever started the process, and ignores a failed write. `println!` would panic
//! once that reader has gone, as in `install | true`, and leave the work half done.

use std::fmt::Display;
use std::io::{self, Write};

pub fn say(line: impl Display) {
    _ = writeln!(io::stdout(), "{line}");
}

pub fn warn(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}
