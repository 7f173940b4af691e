//! Writing an answer, and the status that goes with none.

use std::env;
use std::io::{self, ErrorKind, IsTerminal, Write};

use anyhow::Result;

pub const COULD_NOT_TELL: u8 = 1;

/// Writes to stdout. A reader that has had enough, such as `head`, is no failure.
pub fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

pub fn is_coloured() -> bool {
    io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none_or(|it| it.is_empty())
}
