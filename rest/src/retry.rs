//! Whether a request is sent again, and after how long.

use std::time::{Duration, SystemTime};

use schema_core::api::Verb;
use ureq::http::{Response, StatusCode};

use crate::transport::Failure;

/// The most times that a request is sent while the server fails. An answer about a rate limit does
/// not count, so that is waited out for longer.
const MAX_FAILURES: u32 = 6;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// The tries of one request so far.
#[derive(Default)]
pub struct Retries {
    tries: u32,
    failures: u32,
}

impl Retries {
    /// How long to wait before the next try, or `None` if this outcome is the last.
    pub fn pause_after(
        &mut self,
        verb: Verb,
        outcome: &Result<Response<Vec<u8>>, Failure>,
    ) -> Option<Duration> {
        // A second POST could make a second object. Only 429 says that the first made none.
        let is_repeatable = verb != Verb::Post;
        let (may_retry, is_failure) = match outcome.as_ref().map(Response::status) {
            Ok(StatusCode::TOO_MANY_REQUESTS) => (true, false),
            Ok(StatusCode::NOT_IMPLEMENTED) => (false, true),
            Ok(status) => (status.is_server_error() && is_repeatable, true),
            Err(failure) => {
                (failure.may_pass() && (is_repeatable || !failure.may_have_arrived), true)
            }
        };
        self.failures += u32::from(is_failure);
        if !may_retry || self.failures == MAX_FAILURES {
            return None;
        }
        let backoff =
            LONGEST_PAUSE.min(FIRST_PAUSE.saturating_mul(2_u32.saturating_pow(self.tries)));
        self.tries += 1;
        // The random half keeps parallel requests from coming back all at once.
        let least = outcome.as_ref().ok().and_then(retry_after).unwrap_or(backoff / 2);
        Some(least.saturating_add(backoff.mul_f64(fastrand::f64() / 2.0)))
    }
}

/// The pause that the `Retry-After` header asks for, which it gives in seconds or as a date.
fn retry_after(response: &Response<Vec<u8>>) -> Option<Duration> {
    let text = response.headers().get("retry-after")?.to_str().ok()?;
    match text.parse() {
        Ok(seconds) => Some(Duration::from_secs(seconds)),
        Err(_) => httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pauses(verb: Verb, status: u16, retry_after: &str) -> Vec<Duration> {
        let response = Response::builder().status(status).header("retry-after", retry_after);
        let outcome = Ok(response.body(Vec::new()).unwrap());
        let mut retries = Retries::default();
        (0..100).map_while(|_| retries.pause_after(verb, &outcome)).collect()
    }

    #[test]
    fn a_failure_is_tried_six_times_and_a_rate_limit_without_end() {
        assert_eq!(pauses(Verb::Get, 503, "").len(), 5);
        assert_eq!(pauses(Verb::Post, 429, "").len(), 100);
        assert!(pauses(Verb::Post, 503, "1").is_empty());
        assert!(pauses(Verb::Get, 400, "1").is_empty());
    }

    #[test]
    fn a_pause_is_at_least_what_was_asked_for_and_varies() {
        let date = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(3600));
        for header in ["3000", &date] {
            let pauses = pauses(Verb::Get, 429, header);
            assert!(pauses.iter().all(|pause| (3000..3616).contains(&pause.as_secs())));
            assert_ne!(pauses[98], pauses[99]);
        }
    }
}
