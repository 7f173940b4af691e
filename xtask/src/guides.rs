//! Pages of the manual as guides in a provider's reference, where the registries show them.
//!
//! A page asks for that with a last line such as `<!-- guide of: value null -->`.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use codegen::model::Provider;
use codegen::{Output, generated_notice};
use pulldown_cmark::{Event, Options, Parser, Tag};
use toolbox::files;

pub const FOLDER: &str = "guides";

struct Page {
    /// Its path from the repository's root.
    path: PathBuf,
    /// The guide's file name.
    name: String,
    /// Its text without the last line.
    text: String,
    providers: Vec<String>,
}

pub fn outputs(root: &Path, providers: &[Provider]) -> Result<Vec<Output>> {
    let pages = pages(root)?;
    let mut outputs = Vec::new();
    for provider in providers {
        let guides = pages.iter().filter(|page| page.providers.contains(&provider.name));
        let reference = Reference { provider, guides: guides.collect() };
        for page in &reference.guides {
            let path = provider.folder.join("docs").join(FOLDER).join(&page.name);
            outputs.push(Output { path, text: reference.guide(page)? });
        }
    }
    Ok(outputs)
}

fn pages(root: &Path) -> Result<Vec<Page>> {
    let mut named = Vec::new();
    for file in files::entries(&root.join("docs"))? {
        named.push((file.file_name().unwrap_or_default().to_string_lossy().into_owned(), file));
    }
    for module in files::entries(&root.join("modules"))? {
        let name = module.file_name().unwrap_or_default().to_string_lossy();
        named.push((format!("module-{name}.md"), module.join("README.md")));
    }
    named.retain(|(name, file)| name.ends_with(".md") && file.is_file());

    let mut pages = Vec::new();
    for (name, file) in named {
        let text = fs::read_to_string(&file)?.replace("\r\n", "\n");
        let Some((text, last_line)) = text.trim().rsplit_once('\n') else { continue };
        let Some(providers) = last_line.strip_prefix("<!-- guide of:") else { continue };
        pages.push(Page {
            path: file.strip_prefix(root)?.to_owned(),
            name,
            text: text.trim_start_matches('\u{feff}').trim_end().to_owned(),
            providers: providers.split_whitespace().map(str::to_owned).collect(),
        });
    }
    Ok(pages)
}

/// What a registry shows of one provider.
struct Reference<'a> {
    provider: &'a Provider,
    guides: Vec<&'a Page>,
}

impl Reference<'_> {
    fn guide(&self, page: &Page) -> Result<String> {
        let source = page.path.to_string_lossy().replace('\\', "/");
        let heading = page.text.lines().next().and_then(|line| line.strip_prefix("# "));
        let heading = heading.with_context(|| format!("{source} has to start with its title"))?;
        let title = serde_json::Value::from(heading.replace('`', ""));
        let notice = generated_notice(&source);
        Ok(format!("---\n# {notice}\npage_title: {title}\n---\n\n{}\n", self.relinked(page)))
    }

    /// The page with its links as the registry needs them. A link to something that the registry
    /// does not show becomes its own text.
    fn relinked(&self, page: &Page) -> String {
        let mut text = String::new();
        let mut copied = 0;
        for (event, range) in Parser::new_ext(&page.text, Options::ENABLE_TABLES).into_offset_iter()
        {
            let Event::Start(Tag::Link { dest_url, .. }) = event else { continue };
            let Some((label, _)) = page.text[range.start + 1..range.end].rsplit_once("](") else {
                continue;
            };
            text += &page.text[copied..range.start];
            text += &match self.target(page, &dest_url) {
                Some(target) => format!("[{label}]({target})"),
                None => label.to_owned(),
            };
            copied = range.end;
        }
        text + &page.text[copied..]
    }

    fn target(&self, page: &Page, link: &str) -> Option<String> {
        if link.contains("://") || link.starts_with('#') {
            return Some(link.to_owned());
        }
        let (file, anchor) = link.split_at(link.find('#').unwrap_or(link.len()));
        let path = normalised(&page.path.with_file_name(file));
        if let Some(guide) = self.guides.iter().find(|guide| guide.path == path) {
            return Some(format!("./{}{anchor}", guide.name));
        }
        let mut headers = self.provider.headers();
        if let Some(copied) = headers.find(|it| it.also_written_to.as_deref() == path.to_str()) {
            return Some(format!("../{}/{}.md{anchor}", copied.kind.folder(), copied.name));
        }
        let inside = path.strip_prefix(self.provider.folder.join("docs")).ok()?;
        let inside = inside.to_str()?.replace('\\', "/");
        inside.ends_with(".md").then(|| format!("../{inside}{anchor}"))
    }
}

fn normalised(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            normal.pop();
        } else {
            normal.push(component);
        }
    }
    normal
}
