//! Putting the edited files in place of the user's.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::draft::EditedFile;

/// Writes the files, or none if one has changed since it was read. Each is replaced by a rename,
/// and all are on disk before the first rename, so that a full disk leaves the folder as it was.
pub fn save(files: &[EditedFile]) -> Result<()> {
    let failure = |file: &EditedFile| format!("cannot write {}", file.path.display());
    let staged = files.iter().map(|file| stage(file).with_context(|| failure(file)));
    let mut staged: Vec<_> = files.iter().zip(staged.collect::<Result<Vec<_>>>()?).collect();
    for file in files {
        let now = match fs::read(&file.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            read => Some(read.with_context(|| failure(file))?),
        };
        ensure!(
            now.as_deref() == file.old.as_deref().map(str::as_bytes),
            "{} has changed since it was read, so nothing is written",
            file.path.display()
        );
    }
    // New keys without their `moved` blocks would destroy objects, so those go first.
    staged.sort_by_key(|(file, _)| !file.path.ends_with(super::moves::FILE));
    for (file, temporary) in staged {
        temporary.persist(&file.path).with_context(|| failure(file))?;
    }
    Ok(())
}

/// Writes the new text to a temporary file beside the real one. Its name starts with a dot, so that
/// the CLI passes over it should it stay behind.
fn stage(file: &EditedFile) -> Result<NamedTempFile> {
    let folder = file.path.parent().unwrap_or(Path::new("."));
    let create = |path: &Path| fs::File::create_new(path);
    let mut temporary = tempfile::Builder::new().prefix(".tf-unknowns-").make_in(folder, create)?;
    if let Ok(existing) = fs::metadata(&file.path) {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    temporary.write_all(file.new.as_bytes())?;
    temporary.as_file().sync_all()?;
    Ok(temporary)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_meanwhile_stops_every_write() {
        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str, now: &str| {
            let path = folder.path().join(name);
            fs::write(&path, now).unwrap();
            EditedFile { path, old: Some("read".into()), new: "edited".into() }
        };
        let files = [file("a.tf", "read"), file("b.tf", "typed since")];
        assert!(save(&files).unwrap_err().to_string().contains("b.tf has changed"));
        assert_eq!(fs::read_to_string(&files[0].path).unwrap(), "read");
        assert_eq!(fs::read_to_string(&files[1].path).unwrap(), "typed since");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
