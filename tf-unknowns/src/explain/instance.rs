//! An instance of the plan, together with its block in the source.

use crate::address::syntax::Word;
use crate::plan::{Change, Part};
use crate::source::expr::Key;
use crate::source::{Argument, Block};
use crate::walk::{Aspect, Context, Hop, Need, Scope, Step, ValueType};

/// The names, or their last words, of attributes that are strings in practically every provider.
const NAMES_OF_STRINGS: [&str; 10] =
    ["arn", "email", "endpoint", "hex", "id", "ip", "json", "link", "name", "url"];

/// A change of the plan, with the block that it comes from.
#[derive(Clone)]
pub struct Instance<'a> {
    pub change: &'a Change,
    /// Its block in the source. Missing if the file could not be parsed, or the block is gone.
    pub block: Option<&'a Block>,
    /// The scope of the block's arguments.
    pub scope: Scope<'a>,
}

/// An unknown in an instance that a need runs into.
pub struct Unknown {
    pub path: Vec<Key>,
    /// What is needed of that unknown.
    pub need: Need,
    pub is_certain: bool,
}

impl<'a> Instance<'a> {
    pub fn of(change: &'a Change, context: Context<'a>) -> Self {
        let (block, scope) = context.block_at(&change.address);
        Self { change, block, scope }
    }

    pub fn setting(&self, name: &str) -> Option<&'a Argument> {
        self.block?.setting(name)
    }

    pub fn settings(&self) -> impl Iterator<Item = &'a Argument> + use<'a> {
        self.block.into_iter().flat_map(Block::settings)
    }

    /// Where a walk starts that looks for what is unknown at this path of the arguments.
    pub fn start_at(&self, path: &[Key], need: Need) -> Option<Hop<'a>> {
        let (name, inner) = path.split_first()?;
        let need = inner.iter().rev().fold(need, |need, key| need.under(Step::Key(key.clone())));
        Some(Hop::start(&self.setting(name)?.value, self.scope.clone(), need))
    }

    /// Whether this is a part of a `terraform_data`'s `output` whose `input` changes. An update
    /// leaves all of `output` unknown, but only that part will differ.
    pub fn output_surely_changes(&self, path: &[Key], need: &Need) -> bool {
        let is_output = self.change.type_name == "terraform_data" && *path == ["output".into()];
        let keys = need.keys();
        is_output
            && need.aspect == Aspect::Value
            && keys.len() == need.path.len()
            && self.change.at(&[&["input".into()], &keys[..]].concat()).surely_changes()
    }

    /// The unknowns in the instance that a need runs into.
    pub fn unknowns(&self, need: &Need) -> Vec<Unknown> {
        let mut found = Vec::new();
        search(self.change.whole(), &mut Vec::new(), need, true, &mut found);
        found
    }

    /// Whether the need is still unmet once the unknown's type is taken into account. Where the
    /// type may meet it, the unknown is marked as uncertain.
    pub fn is_unmet_by_type(&self, unknown: &mut Unknown, context: Context<'a>) -> bool {
        let Unknown { path, need, is_certain } = unknown;
        let of = self.type_of_output(&[&path[..], &need.keys()[..]].concat(), context);
        let is_scalar = match self.type_of_output(path, context) {
            Some(of) => of.is_scalar(),
            None => is_scalar(self.change.at(path), path),
        };
        if need.is_met_unless_list() && need.keys().len() + 1 == need.path.len() {
            if let Some(of) = of {
                return of.is_sequence();
            }
            let is_plural = path.last().is_some_and(|name| name.ends_with('s'));
            *is_certain &= is_plural || self.change.at(path).before.is_array();
            return !is_scalar;
        }
        // A string has no attribute, so this is a `try` that goes on to its next argument.
        let fails = is_scalar && !need.keys().is_empty();
        let is_sized_by_type = need.is_about_size() && of.is_some_and(ValueType::has_fixed_size);
        *is_certain &= !fails && !is_sized_by_type;
        true
    }

    /// The type of a part of a `terraform_data`'s `output`, which is that of its `input`.
    fn type_of_output(&self, path: &[Key], context: Context<'a>) -> Option<ValueType> {
        let (_, keys) = path.split_first().filter(|(name, _)| &***name == "output")?;
        let input = self.block.filter(|block| block.is_terraform_data())?.value("input")?;
        context.shape(input, &self.scope, keys).of
    }
}

/// Enters the module calls that an address starts with, as far as the source has them. Returns the
/// scope inside, and the words that are left.
pub fn enter_modules<'a, 'w>(
    mut scope: Scope<'a>,
    mut words: &'w [Word],
) -> (Scope<'a>, &'w [Word]) {
    while let [keyword, call, rest @ ..] = words
        && &*keyword.name == "module"
        && let Some(block) = scope.module().block(&format!("module.{}", call.name))
        && let Some(inside) = scope.in_call(block, call.key.clone())
    {
        (scope, words) = (inside, rest);
    }
    (scope, words)
}

/// Whether an unknown is a string, a number or a bool, going by its last value and by its name.
fn is_scalar(part: Part, path: &[Key]) -> bool {
    if !part.before.is_null() {
        return !part.before.is_array() && !part.before.is_object();
    }
    let last_word = path.last().and_then(|name| name.rsplit('_').next());
    last_word.is_some_and(|word| NAMES_OF_STRINGS.contains(&word))
}

fn search(
    part: Part,
    path: &mut Vec<Key>,
    need: &Need,
    is_certain: bool,
    found: &mut Vec<Unknown>,
) {
    if !part.has_unknown() || need.is(&Aspect::Way) {
        return;
    }
    if part.is_unknown() {
        return found.push(Unknown { path: path.clone(), need: need.clone(), is_certain });
    }
    let (wanted, inner, is_certain) = match need.own() {
        // It may be a set, whose keys and length go by its elements.
        Some(Aspect::Keys | Aspect::Length) if part.is_list() => (None, Need::VALUE, false),
        _ => match if part.is_list() { need.of_element() } else { need.of_entry() } {
            Some((wanted, inner)) => (wanted, inner, is_certain),
            None => return,
        },
    };
    for key in wanted.map_or_else(|| part.keys(), |key| vec![key]) {
        let child = part.child(&key);
        path.push(key);
        search(child, path, &inner, is_certain, found);
        path.pop();
    }
}
