//! Keeping a data source from being read in a trial.

use crate::address::syntax::quoted;
use crate::address::{Address, InstanceKey};
use crate::source::expr::Expr;
use crate::source::{Block, Span};
use crate::trial::{Trial, UNKNOWN};

/// The start of the name of each resource that a trial adds for a read to wait for.
const GATE: &str = "tf_unknowns_hold";

pub fn is_gate(address: &Address) -> bool {
    address.name().strip_prefix("terraform_data.").is_some_and(|name| name.starts_with(GATE))
}

/// Adds a resource that is created in the module's instances where `condition` holds, and returns a
/// reference to it. A read that depends on it waits in just those.
pub fn gate(trial: &mut Trial, block: &Block, condition: &str) -> String {
    let name = format!("{GATE}_{}_{}", block.span.file, block.span.start);
    let count = format!("count = {condition} ? 1 : 0");
    trial.add(block.header, &format!("resource \"terraform_data\" \"{name}\" {{\n{count}\n}}"));
    format!("terraform_data.{name}")
}

/// A condition for the block's module, which holds in these instances of it.
pub fn is_in_any<'m>(
    trial: &mut Trial,
    block: &Block,
    modules: impl IntoIterator<Item = &'m Address>,
) -> String {
    let tests: Vec<_> = modules.into_iter().map(|it| trial.is_in(block.header, it)).collect();
    format!("anytrue([{}])", tests.join(", "))
}

/// Keeps the entries of the block's `depends_on` that `keeps` picks, and adds `gate`.
pub fn set_depends_on(
    trial: &mut Trial,
    block: &Block,
    keeps: impl Fn(&Expr) -> bool,
    gate: Option<String>,
) {
    let files = &trial.configuration.files;
    let is_json = files.of(block.span).is_json();
    let old = block.value("depends_on");
    let kept = old.map_or(&[][..], Expr::items).iter().filter(|entry| keeps(entry));
    let names = kept.map(|entry| files.text(entry.span).to_owned()).chain(gate);
    let entries: Vec<_> = names.map(|it| if is_json { format!("\"{it}\"") } else { it }).collect();
    let list = format!("[{}]", entries.join(", "));
    let (start, end) = (block.span.start, block.span.end);
    match old {
        Some(old) => trial.replace(old.span, &list),
        None if entries.is_empty() => {}
        None if is_json => {
            let comma = if block.arguments.is_empty() { "" } else { "," };
            trial.replace(block.span.at(start + 1), &format!("\"depends_on\": {list}{comma}"));
        }
        None => {
            // A block on one line has room for one argument only.
            let text = files.text(block.span);
            if let Some(brace) = text.find('{').filter(|_| !text.contains('\n')) {
                trial.replace(block.span.at(start + brace + 1), "\n");
            }
            trial.replace(block.span.at(end - 1), &format!("\ndepends_on = {list}\n"));
        }
    }
}

/// The places at which the block's arguments use `each.key`, `each.value` or `count.index`.
pub fn uses_of_key(trial: &Trial, block: &Block) -> Vec<Span> {
    let inside = block.settings().flat_map(|setting| setting.value.descendants());
    let span_of = |expr: &Expr| {
        let name = match expr.reference()[..] {
            [first @ ("each" | "count"), second, ..] => format!("{first}.{second}"),
            _ => return None,
        };
        let is_plain = trial.configuration.files.text(expr.span).starts_with(&name);
        is_plain.then(|| Span { end: expr.span.start + name.len(), ..expr.span })
    };
    inside.filter_map(span_of).collect()
}

/// Holds back these instances of a block and not their siblings, by making their keys unknown.
pub fn by_key(trial: &mut Trial, block: &Block, instances: &[&Address]) {
    let own_key = if block.value("count").is_some() { "count.index" } else { "each.key" };
    let keys = |instance: &&Address| {
        let key = quoted(&instance.key().map(InstanceKey::text).unwrap_or_default());
        format!("{} ? [{key}] : []", trial.is_in(block.header, &instance.module()))
    };
    let keys: Vec<_> = instances.iter().map(keys).collect();
    let held = trial.local(block.header, &format!("flatten([{}])", keys.join(", ")));
    let choice = format!(", {UNKNOWN}][contains({held}, tostring({own_key})) ? 1 : 0]");
    for span in uses_of_key(trial, block) {
        trial.wrap(span, "[", &choice);
    }
}
