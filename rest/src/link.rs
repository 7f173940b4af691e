//! The URLs that an answer names, in a redirect or a `Link` header.

use std::sync::LazyLock;

use regex_lite::Regex;
use ureq::http::Uri;

/// One link of a `Link` header (RFC 8288) whose relations include `next`.
static NEXT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r#"(?i)<([^>]*)>[^<]*?;\s*rel\s*=\s*(?:"(?:[^"]*\s)?next[\s"]|next\s*(?:[;,]|$))"#;
    Regex::new(pattern).expect("the pattern is valid")
});

pub fn next_in(header: &str) -> Option<&str> {
    Some(NEXT.captures(header)?.get(1)?.as_str())
}

/// The absolute URL that `reference` stands for in the answer from `url`.
pub fn resolve(url: &str, reference: &str) -> Option<String> {
    let url: Uri = url.parse().ok()?;
    let scheme = url.scheme_str()?;
    let origin = format!("{scheme}://{}", url.authority()?);
    let has_scheme = reference.split(['/', '?']).next()?.contains(':');
    Some(match reference.as_bytes() {
        _ if has_scheme => reference.to_owned(),
        [b'/', b'/', ..] => format!("{scheme}:{reference}"),
        [b'/', ..] => format!("{origin}{reference}"),
        [b'?', ..] => format!("{origin}{}{reference}", url.path()),
        _ => format!("{origin}{}/{reference}", url.path().rsplit_once('/')?.0),
    })
}

pub fn is_same_origin(left: &str, right: &str) -> bool {
    origin(left).is_some_and(|left| Some(left) == origin(right))
}

/// A URL's scheme, host and port, with the scheme's default for a port that it leaves out.
fn origin(url: &str) -> Option<(String, String, u16)> {
    let url: Uri = url.parse().ok()?;
    let scheme = url.scheme_str()?;
    let port = url.port_u16().unwrap_or(if scheme == "https" { 443 } else { 80 });
    Some((scheme.to_owned(), url.host()?.to_ascii_lowercase(), port))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_link_is_found_among_others() {
        for (header, next) in [
            (r#"</a?p=1>; rel="prev", </a?p=3>; rel="next",</a?p=9>; rel="last""#, Some("/a?p=3")),
            (r#"</a?ids=1,2>; title="x"; REL=next"#, Some("/a?ids=1,2")),
            (r#"</b>; rel="last next""#, Some("/b")),
            (r#"</next>; rel="last", </c>; rel="next-archive""#, None),
        ] {
            assert_eq!(next_in(header), next, "{header}");
        }
    }

    #[test]
    fn a_reference_stays_on_the_api_only_with_its_scheme_host_and_port() {
        let url = "https://api.test/v1/things?page=1";
        for (reference, target, is_same) in [
            ("?page=2", "https://api.test/v1/things?page=2", true),
            ("more?at=1:2", "https://api.test/v1/more?at=1:2", true),
            ("/v2", "https://api.test/v2", true),
            ("https://API.test:443/x", "https://API.test:443/x", true),
            ("//other.test/x", "https://other.test/x", false),
            ("http://api.test/x", "http://api.test/x", false),
            ("https://api.test:8443/x", "https://api.test:8443/x", false),
            ("https://api.test@other.test/", "https://api.test@other.test/", false),
        ] {
            assert_eq!(resolve(url, reference).as_deref(), Some(target));
            assert_eq!(is_same_origin(url, target), is_same, "{target}");
        }
    }
}
