//! Zips with nothing in them of when or where they were made.

use std::io::{Cursor, Write};

use anyhow::Result;
use zip::write::SimpleFileOptions;

pub struct Member {
    name: String,
    contents: Vec<u8>,
    mode: u32,
}

impl Member {
    pub fn program(name: String, contents: Vec<u8>) -> Self {
        Self { name, contents, mode: 0o755 }
    }

    pub fn text(name: String, contents: Vec<u8>) -> Self {
        Self { name, contents, mode: 0o644 }
    }
}

pub fn zip(members: &[Member]) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .last_modified_time(zip::DateTime::default())
        .system(zip::System::Unix);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for member in members {
        zip.start_file(&member.name, options.unix_permissions(member.mode))?;
        zip.write_all(&member.contents)?;
    }
    Ok(zip.finish()?.into_inner())
}
