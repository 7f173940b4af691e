//! A list that comes in pages.

use std::collections::HashSet;
use std::hash::BuildHasher;

use provider_runtime::{Context, Result};
use schema_core::api::Paging;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::answer::Answer;
use crate::client::Connected;
use crate::request::Request;
use crate::{envelope, link, path};

impl Request {
    /// Gives each item of each page to `take`, and asks for a page only when it is needed.
    /// `envelope` names the fields around the list. With no `paging` there is one page.
    pub fn for_each_item<P: Connected>(
        &self,
        envelope: Option<&str>,
        paging: Option<Paging>,
        context: &Context<'_, P>,
        mut take: impl FnMut(&RawValue) -> Result<()>,
    ) -> Result<()> {
        let list_url = self.url(context);
        let mut url = match paging {
            Some(Paging::Number { parameter, first }) => {
                path::with_parameter(&list_url, parameter, &first.to_string())
            }
            Some(Paging::Link | Paging::Cursor { .. }) | None => list_url.clone(),
        };
        let mut seen = Seen::default();
        for pages_read in 1_u64.. {
            let answer = self.send_to(url.clone(), context)?;
            let items = items_of(&answer, envelope)?;
            if !seen.is_new(&url, &items) {
                return Err(answer.unexpected("repeats an earlier page, so the list has no end"));
            }
            items.iter().try_for_each(|item| take(item))?;

            let next = match paging {
                None => None,
                Some(Paging::Link) => linked_page(&answer, &url, context)?,
                Some(Paging::Number { .. }) if items.is_empty() => None,
                Some(Paging::Number { parameter, first }) => {
                    let number = u64::from(first) + pages_read;
                    Some(path::with_parameter(&list_url, parameter, &number.to_string()))
                }
                Some(Paging::Cursor { parameter, next }) => cursor(&answer, next)?
                    .map(|cursor| path::with_parameter(&list_url, parameter, &cursor)),
            };
            let Some(next) = next else { break };
            url = next;
        }
        Ok(())
    }
}

/// Hashes of the pages so far, to notice one that repeats. Without them, an API that ignores the
/// paging would be read for ever.
#[derive(Default)]
struct Seen(HashSet<u64>);

impl Seen {
    /// Records a page, and says whether it is new. An empty page may come before full ones, so it
    /// is told apart by its URL.
    fn is_new(&mut self, url: &str, items: &[&RawValue]) -> bool {
        let texts: Vec<_> = items.iter().map(|item| item.get()).collect();
        let hash = self.0.hasher().hash_one(if texts.is_empty() { vec![url] } else { texts });
        self.0.insert(hash)
    }
}

fn items_of<'a>(answer: &'a Answer, envelope: Option<&str>) -> Result<Vec<&'a RawValue>> {
    if answer.status() == 204 {
        return Ok(Vec::new());
    }
    // A server in Go writes an empty list as null.
    let items: Option<_> = serde_json::from_str(answer.at(envelope)?.get())
        .map_err(|_| answer.unexpected("is not a list"))?;
    Ok(items.unwrap_or_default())
}

fn linked_page<P: Connected>(
    answer: &Answer,
    url: &str,
    context: &Context<'_, P>,
) -> Result<Option<String>> {
    let headers = answer.response.headers().get_all("link").into_iter();
    let texts: Vec<_> = headers.map(|header| String::from_utf8_lossy(header.as_bytes())).collect();
    let Some(next) = texts.iter().find_map(|text| link::next_in(text)) else { return Ok(None) };
    match context.provider.as_ref().follow(url, next) {
        Some(url) => Ok(Some(url)),
        None => Err(answer
            .unexpected("has its next page on another host, where the provider sends nothing")),
    }
}

fn cursor(answer: &Answer, place: &str) -> Result<Option<String>> {
    if answer.is_empty() {
        return Ok(None);
    }
    let Some(json) = envelope::open(Some(place), answer.at(None)?) else { return Ok(None) };
    match serde_json::from_str(json.get()) {
        Ok(Value::Null) => Ok(None),
        Ok(Value::String(text)) => Ok(Some(text).filter(|text| !text.is_empty())),
        Ok(Value::Number(_)) => Ok(Some(json.get().to_owned())),
        _ => Err(answer.unexpected(&format!("has no string or number at `{place}`"))),
    }
}
