//! The notices of what is linked in and is no crate: Rust's standard library and the C library.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::section;

const RUST: &str = "\
Copyright the Rust Project Developers and the contributors to the crates that it builds on. It is
used under the MIT licence, whose terms are above.";

/// Where Debian, and Fedora and Arch, keep each text.
const MUSL_NOTICE: [&str; 2] =
    ["/usr/share/doc/musl/copyright", "/usr/share/licenses/musl/COPYRIGHT"];
const LGPL: [&str; 2] =
    ["/usr/share/common-licenses/LGPL-2.1", "/usr/share/licenses/glibc/COPYING.LIB"];

const GLIBC: &str = "\
This program is linked statically with the GNU C Library, copyright the Free Software Foundation,
which is covered by the licence below. You may modify the program for your own use, and reverse
engineer it to debug such changes.

For at least three years, whoever gave you this program will on request give you its complete source
and that of the library as linked, for no more than the cost of delivery. To link a changed library,
install it and run `cargo xtask dist` in that source.";

pub fn text(triple: &str) -> Result<String> {
    let mut text = section("The Rust standard library", RUST);
    if triple.contains("-linux-musl") {
        text += &section("musl", &installed(&MUSL_NOTICE, "musl")?);
    } else if triple.contains("-linux-gnu") {
        text +=
            &section("The GNU C Library", &format!("{GLIBC}\n\n{}", installed(&LGPL, "glibc")?));
    }
    Ok(text)
}

fn installed(places: &[&str], library: &str) -> Result<String> {
    let file = places.iter().find(|place| Path::new(place).is_file()).with_context(|| {
        format!("a release needs {library}'s licence, and it is not at {}", places.join(" or "))
    })?;
    Ok(fs::read_to_string(file)?)
}
