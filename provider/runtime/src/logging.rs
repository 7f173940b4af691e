//! The `log` facade, written to stderr in the form that the CLI shows under `TF_LOG`.

use std::io::Write;
use std::time::SystemTime;

use log::{LevelFilter, Log, Metadata, Record};

struct JsonLines;

/// Logs at the level that the CLI will show. Without one, the CLI would only parse and drop the lines.
pub fn start(default: LevelFilter) {
    let level = level_in("TF_LOG_PROVIDER").or_else(|| level_in("TF_LOG")).unwrap_or(default);
    log::set_max_level(level);
    _ = log::set_logger(&JsonLines);
}

fn level_in(variable: &str) -> Option<LevelFilter> {
    let word = std::env::var(variable).ok().filter(|word| !word.is_empty())?;
    // The CLI reads any other word, such as JSON or 1, as TRACE.
    Some(word.parse().unwrap_or(LevelFilter::Trace))
}

impl Log for JsonLines {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= log::max_level()
    }

    fn log(&self, record: &Record<'_>) {
        let line = serde_json::json!({
            "@level": record.level().as_str().to_lowercase(),
            "@message": record.args().to_string(),
            "@timestamp": humantime::format_rfc3339_micros(SystemTime::now()).to_string(),
        });
        // Stderr is closed once the CLI has gone, which is no reason to panic.
        _ = std::io::stderr().write_all(format!("{line}\n").as_bytes());
    }

    fn flush(&self) {}
}
