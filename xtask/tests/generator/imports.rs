//! No two files of a crate import each other, directly or through others, and no two folders do.
//!
//! A module and the files inside it are one unit: they may use each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use testbed::files;

use crate::root;

/// A path from the root of a crate, such as `["wire", "json"]`.
type Name = Vec<String>;

#[test]
fn imports_go_one_way() -> Result<()> {
    let mut found = Vec::new();
    for folder in crates_in(root())? {
        let mut sources = BTreeMap::new();
        read_modules(&folder.join("src"), &[], &mut sources)?;
        let place = folder.strip_prefix(root())?.display();
        found.extend(circles(&sources)?.into_iter().map(|circle| format!("{place}: {circle}")));
    }
    assert!(found.is_empty(), "move what these share down a layer:\n{}", found.join("\n"));
    Ok(())
}

#[test]
fn a_circle_is_found_through_a_third_file_and_a_re_export() -> Result<()> {
    let with_c = |c: &str| {
        let files = [
            ("", "mod a; mod b; mod c; pub use a::A;"),
            ("a", "use super::{b::B, Root};"),
            ("b", "fn f() { crate::c::g() }"),
            ("c", c),
        ];
        let name = |file: &str| file.split_whitespace().map(str::to_owned).collect();
        circles(&files.map(|(file, text)| (name(file), text.to_owned())).into())
    };
    assert_eq!(with_c("use crate::A;")?, ["a uses b", "b uses c", "c uses a"]);
    assert_eq!(with_c("mod tests { use crate::A; }")?, [""; 0]);
    Ok(())
}

fn crates_in(folder: &Path) -> Result<Vec<std::path::PathBuf>> {
    let mut crates = Vec::new();
    for path in files::entries(folder)? {
        if path.join("Cargo.toml").is_file() {
            crates.push(path.clone());
        }
        if path.ends_with("provider") || path.ends_with("tests") {
            crates.extend(crates_in(&path)?);
        }
    }
    Ok(crates)
}

fn read_modules(folder: &Path, module: &[String], into: &mut BTreeMap<Name, String>) -> Result<()> {
    for path in files::entries(folder)? {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let name = match stem.as_str() {
            "tests" | "generated" => continue,
            "lib" | "main" | "mod" => module.to_vec(),
            _ => [module, &[stem]].concat(),
        };
        if path.is_dir() {
            read_modules(&path, &name, into)?;
        } else if path.extension() == Some("rs".as_ref()) {
            *into.entry(name).or_default() += &fs::read_to_string(path)?;
        }
    }
    Ok(())
}

/// Each use of one module by a sibling that is a part of a circle.
fn circles(sources: &BTreeMap<Name, String>) -> Result<Vec<String>> {
    let mut mentions = BTreeMap::new();
    for (module, text) in sources {
        let tokens = text.parse().map_err(|error| anyhow!("{module:?}: {error}"))?;
        let paths = paths_in(tokens).into_iter();
        let absolute: Vec<_> = paths.filter_map(|path| absolute(module, &path, sources)).collect();
        mentions.insert(module.clone(), absolute);
    }
    let mut uses = BTreeSet::new();
    for (user, paths) in &mentions {
        for used in paths.iter().map(|path| home_of(path, &mentions)) {
            let shared = user.iter().zip(&used).take_while(|(ours, theirs)| ours == theirs).count();
            if shared < user.len() && shared < used.len() {
                uses.insert((user[..=shared].join("/"), used[..=shared].join("/")));
            }
        }
    }
    let in_circle = uses.iter().filter(|(user, used)| leads_to(used, user, &uses));
    Ok(in_circle.map(|(user, used)| format!("{user} uses {used}")).collect())
}

fn leads_to(start: &str, goal: &str, uses: &BTreeSet<(String, String)>) -> bool {
    let mut reached = BTreeSet::from([start]);
    let mut open = vec![start];
    while let Some(module) = open.pop() {
        for (_, used) in uses.iter().filter(|(user, _)| user == module) {
            if reached.insert(used) {
                open.push(used);
            }
        }
    }
    reached.contains(goal)
}

/// The module that defines what a path names, after any re-export by the modules on the way.
fn home_of(path: &[String], mentions: &BTreeMap<Name, Vec<Name>>) -> Name {
    let depth = (0..=path.len()).rfind(|depth| mentions.contains_key(&path[..*depth])).unwrap_or(0);
    let (module, item) = (&path[..depth], path.get(depth));
    let is_source = |inner: &&Name| {
        let is_inside = inner.starts_with(module) && inner.len() > depth + 1;
        is_inside && inner.last() == item && mentions.contains_key(&inner[..=depth])
    };
    match mentions.get(module).and_then(|paths| paths.iter().find(is_source)) {
        Some(inner) => home_of(inner, mentions),
        None => module.to_vec(),
    }
}

/// `None` for a path that does not start in this crate.
fn absolute(module: &[String], path: &[String], sources: &BTreeMap<Name, String>) -> Option<Name> {
    let (first, rest) = path.split_first()?;
    match first.as_str() {
        "crate" => Some(rest.to_vec()),
        "self" => Some([module, rest].concat()),
        "super" if rest.first() == Some(first) => absolute(module.split_last()?.1, rest, sources),
        "super" => Some([module.split_last()?.1, rest].concat()),
        _ => sources.contains_key(&[module, &path[..1]].concat()).then(|| [module, path].concat()),
    }
}

/// Every path in the code, with `a::{b, c}` as two. Unit tests and quoted code do not count.
fn paths_in(tokens: TokenStream) -> Vec<Name> {
    let mut paths = Vec::new();
    let mut path = Name::new();
    let mut colons = 0;
    for token in tokens {
        match token {
            TokenTree::Punct(mark) if mark.as_char() == ':' => {
                colons += 1;
                continue;
            }
            TokenTree::Punct(mark) if mark.as_char() == '!' => {}
            TokenTree::Ident(word) if colons == 2 => path.push(word.to_string()),
            TokenTree::Ident(word) => {
                paths.push(std::mem::replace(&mut path, vec![word.to_string()]))
            }
            TokenTree::Group(_) if path == ["tests"] || path == ["quote"] => path.clear(),
            TokenTree::Group(group) if colons == 2 && group.delimiter() == Delimiter::Brace => {
                let inner = paths_in(group.stream()).into_iter();
                paths.extend(inner.map(|inner| [path.clone(), inner].concat()));
                path.clear();
            }
            TokenTree::Group(group) => {
                paths.push(std::mem::take(&mut path));
                paths.extend(paths_in(group.stream()));
            }
            TokenTree::Punct(_) | TokenTree::Literal(_) => paths.push(std::mem::take(&mut path)),
        }
        colons = 0;
    }
    paths.push(path);
    paths.retain(|path| !path.is_empty());
    paths
}
