//! Edited files as a unified diff that `git apply` and `patch -p1` take.

use std::path::{MAIN_SEPARATOR, Path};

use similar::TextDiff;

use crate::fix::EditedFile;

/// The nearest folder, from `root` upwards, that holds all the files. The diff names them from
/// there, since `git apply` and `patch` refuse a `..`.
pub fn base<'a>(files: &[EditedFile], root: &'a Path) -> &'a Path {
    let holds_all = |folder: &&Path| files.iter().all(|file| file.path.starts_with(folder));
    root.ancestors().find(holds_all).unwrap_or(root)
}

pub fn unified(files: &[EditedFile], base: &Path) -> String {
    files.iter().map(|file| of_file(file, base)).collect()
}

fn of_file(file: &EditedFile, base: &Path) -> String {
    let name = file.path.strip_prefix(base).unwrap_or(&file.path).to_string_lossy();
    // A tab ends a name that has a space in it.
    let end = if name.contains(' ') { "\t" } else { "" };
    let name = format!("{}{end}", name.replace(MAIN_SEPARATOR, "/"));
    let old_name = if file.old.is_some() { format!("a/{name}") } else { "/dev/null".to_owned() };
    let old: Vec<_> = file.old.as_deref().unwrap_or_default().split_inclusive('\n').collect();
    let new: Vec<_> = file.new.split_inclusive('\n').collect();
    let diff = TextDiff::configure().newline_terminated(true).diff_slices(&old, &new);
    diff.unified_diff().header(&old_name, &format!("b/{name}")).to_string()
}
