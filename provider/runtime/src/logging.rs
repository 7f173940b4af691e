//! The `log` facade, written to stderr in the form that the CLI shows under `TF_LOG`.

use std::io::Write;
use std::time::SystemTime;

use log::{LevelFilter, Log, Metadata, Record};

use crate::behaviour::Scope;

struct JsonLines;

/// Starts logging at the level that the CLI will show, or at `default` if none is set. The CLI
/// would only parse and drop any further lines.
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
        let mut line = serde_json::json!({
            "@level": record.level().as_str().to_lowercase(),
            "@message": record.args().to_string(),
            "@timestamp": humantime::format_rfc3339_micros(SystemTime::now()).to_string(),
        });
        // The fields have the names that Go providers use, so the same searches find them.
        if let Some(scope) = Scope::current() {
            line["tf_rpc"] = upper_camel_case(scope.call).into();
            line["tf_req_id"] = format!("{}-{}", std::process::id(), scope.number).into();
            if let Some(type_name) = scope.type_name {
                line["tf_resource_type"] = type_name.into();
            }
        }
        // Stderr is closed once the CLI has gone, which is no reason to panic.
        _ = std::io::stderr().write_all(format!("{line}\n").as_bytes());
    }

    fn flush(&self) {}
}

fn upper_camel_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect()
}
