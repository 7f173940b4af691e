//! Which values must not be printed.
//!
//! The CLI's mark ends where a provider computes a value: a policy document that is given a secret
//! returns JSON without a mark. So whatever is made from a data source that holds a secret counts as
//! one, and so does any text in which a marked value occurs.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::difference::ValueDifference;
use crate::address::Address;
use crate::explain::instance::Instance;
use crate::plan::{Plan, Stored, strings_in};
use crate::source::expr::{Key, Kind};
use crate::source::{Block, BlockKind};
use crate::walk::{Arrival, Breadth, Context, End, Hop, Need, Scope, Step, Walk, of_instance};

/// The least length of a secret that is looked for inside other texts. A shorter one, such as
/// "true", would be found everywhere, so only its references are followed.
const SHORTEST_TEXT: usize = 6;
/// The attributes that name a resource. They are secret only if they are marked or quote a secret.
const IDENTIFIERS: [&str; 2] = ["id", "arn"];

pub struct Secrets<'a> {
    context: Context<'a>,
    /// By the address of a block, the attributes that hold a marked value in any of its instances.
    /// A sensitive variable of the root module has an entry too.
    marked: HashMap<String, HashSet<String>>,
    texts: HashSet<String>,
    /// What `is_secret` has answered, by the block's address in its module's instance and by attribute.
    answers: HashMap<(String, Option<Key>), bool>,
}

impl<'a> Secrets<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self { context, marked: HashMap::new(), texts: HashSet::new(), answers: HashMap::new() }
    }

    pub fn learn_from_plan(&mut self, plan: &Plan) {
        self.learn_from_state(&plan.stored);
        for change in &plan.changes {
            for (object, mask) in change.whole().with_sensitivity() {
                self.learn(&change.address, object, mask);
            }
        }
        let variables = self.context.root().module().blocks_of(BlockKind::Variable);
        for variable in variables.filter(|it| is_declared_sensitive(it)) {
            self.marked.entry(variable.name()).or_default();
            self.learn_texts(plan.variable(&variable.labels[0]).unwrap_or(&Value::Null));
        }
    }

    pub fn learn_from_state(&mut self, instances: &[Stored]) {
        for stored in instances {
            self.learn(&stored.address, &stored.values, &stored.sensitive_values);
        }
    }

    /// If the difference is secret, as much of its path as can be told: a key may be secret too.
    pub fn hide<'d>(&mut self, at: &Instance<'a>, it: &'d ValueDifference) -> Option<&'d [Key]> {
        let name = it.path.get(..1)?;
        if it.path.iter().any(|key| self.quotes_secret(key)) {
            return Some(name);
        }
        let is_quoted = self.occurs_in(&it.before) || self.occurs_in(&it.after);
        if it.is_marked {
            return Some(&it.path);
        }
        (self.comes_from_secret(at, &it.path) || is_quoted).then_some(name)
    }

    fn learn(&mut self, address: &Address, object: &Value, mask: &Value) {
        for (name, value) in object.as_object().into_iter().flatten() {
            let mask = if mask.is_object() { &mask[name] } else { mask };
            for secret in marked_parts(value, mask) {
                self.marked.entry(address.block().to_string()).or_default().insert(name.clone());
                self.learn_texts(secret);
            }
        }
    }

    fn learn_texts(&mut self, secret: &Value) {
        let texts = strings_in(secret).into_iter().filter(|text| text.len() >= SHORTEST_TEXT);
        self.texts.extend(texts.map(String::from));
    }

    fn quotes_secret(&self, text: &str) -> bool {
        self.texts.iter().any(|secret| text.contains(secret))
    }

    fn occurs_in(&self, value: &Value) -> bool {
        match value {
            Value::String(text) => self.quotes_secret(text),
            Value::Array(items) => items.iter().any(|item| self.occurs_in(item)),
            Value::Object(fields) => {
                fields.iter().any(|(key, field)| self.quotes_secret(key) || self.occurs_in(field))
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => false,
        }
    }

    fn comes_from_secret(&mut self, instance: &Instance<'a>, path: &[Key]) -> bool {
        if self.marked.is_empty() {
            return false;
        }
        let is_identifier = IDENTIFIERS.contains(&&*path[0]);
        if !is_identifier && self.had_secret_source(&instance.change.address) {
            return true;
        }
        // The provider may lay out a list in another order than the source does.
        let named = path.iter().take_while(|key| key.parse::<usize>().is_err()).count();
        match (instance.start_at(&path[..named], Need::VALUE), instance.block) {
            (Some(start), _) => self.reaches_secret(start),
            (None, Some(block)) => {
                !is_identifier && self.is_secret(block, instance.scope.top(), None)
            }
            (None, None) => {
                !is_identifier && self.was_made_from(&instance.change.address, |_| true)
            }
        }
    }

    /// Whether it was made from a block with a secret that the source no longer has.
    fn had_secret_source(&self, instance: &Address) -> bool {
        self.was_made_from(instance, |block| {
            let mut calls = block.steps().iter().filter_map(|step| step.called());
            let root = &self.context.configuration.root;
            let tree = calls.try_fold(root, |tree, call| tree.children.get(call));
            tree.is_none_or(|tree| tree.module.block(block.name()).is_none())
        })
    }

    /// Whether the state shows a secret in it or upstream of it, in one of the blocks that count.
    fn was_made_from(&self, instance: &Address, counts: impl Fn(&Address) -> bool) -> bool {
        let stored = self.context.plan.and_then(|plan| plan.stored_at(instance));
        let mut blocks = stored.into_iter().flat_map(|it| &it.depends_on).chain([instance]);
        blocks.any(|it| self.marked.contains_key(&it.block().to_string()) && counts(it))
    }

    fn reaches_secret(&mut self, start: Hop<'a>) -> bool {
        let mut walk = Walk::new(self.context, Breadth::Wide);
        walk.add(start);
        walk.any(|Arrival { end, hop }| match end {
            End::Input(name, _) => {
                hop.scope.module().variable(&name).is_some_and(is_declared_sensitive)
            }
            End::Resource(name, need) => match hop.scope.module().block(&name) {
                Some(block) => self.is_secret(block, hop.scope.top(), attribute_of(block, &need)),
                None => true,
            },
            End::Function(_) | End::File(_) => false,
        })
    }

    /// Whether that attribute of the block is secret or, if none is named, any of them.
    fn is_secret(&mut self, block: &'a Block, module: &Scope<'a>, attribute: Option<Key>) -> bool {
        let attribute = attribute.filter(|_| block.kind == BlockKind::Resource);
        let question = (module.address(&block.name()).to_string(), attribute.clone());
        if let Some(&answer) = self.answers.get(&question) {
            return answer;
        }
        self.answers.insert(question.clone(), false);
        let marked = self.marked.get(&module.select(&block.name(), None).block);
        let start = |value| Hop::start(value, module.in_block(block, None), Need::VALUE);
        let answer = match &attribute {
            None => {
                marked.is_some() || block.settings().any(|it| self.reaches_secret(start(&it.value)))
            }
            Some(name) if marked.is_some_and(|names| names.contains(&**name)) => true,
            Some(name) => match block.setting(name) {
                Some(setting) => self.reaches_secret(start(&setting.value)),
                None => !IDENTIFIERS.contains(&&**name) && self.is_secret(block, module, None),
            },
        };
        self.answers.insert(question, answer);
        answer
    }
}

fn attribute_of(block: &Block, need: &Need) -> Option<Key> {
    match of_instance(block, need)?.1.path.first()? {
        Step::Key(name) => Some(name.clone()),
        _ => None,
    }
}

fn is_declared_sensitive(variable: &Block) -> bool {
    variable.value("sensitive").is_some_and(|it| !matches!(it.kind, Kind::Bool(false)))
}

/// The marked parts of a value. A schema also marks an attribute that is not set, which is left out.
fn marked_parts<'v>(value: &'v Value, mask: &Value) -> Vec<&'v Value> {
    match (value, mask) {
        (Value::Null, _) => Vec::new(),
        (Value::String(text), _) if text.is_empty() => Vec::new(),
        (_, Value::Bool(true)) => vec![value],
        (Value::Array(items), Value::Array(masks)) => {
            items.iter().zip(masks).flat_map(|(item, mask)| marked_parts(item, mask)).collect()
        }
        (Value::Object(fields), Value::Object(_)) => {
            fields.iter().flat_map(|(key, field)| marked_parts(field, &mask[key])).collect()
        }
        _ => Vec::new(),
    }
}
