//! One attribute or block.

use super::Lowering;
use super::placement::{Place, Syntax};
use super::scope::Scope;
use crate::grammar::attribute::{
    ATTRIBUTE_NESTINGS, BLOCK_NESTINGS, REPLACEMENTS, attribute_only, block_only, common, filling,
    members, refusal, warning, watching,
};
use crate::grammar::file::deprecation::INTERNAL;
use crate::grammar::wire::REQUESTS;
use crate::grammar::wire::member::{READ_BACK, SENT};
use crate::intern;
use crate::model::{
    Attribute, Body, Integers, Mode, Nesting, Promise, Refusal, Sent, Shape, Type, Warning,
};
use crate::node::{Entry, Node};

impl Lowering<'_> {
    /// Lowers an attribute, except for the keys that may name another attribute. `link` adds those.
    pub(super) fn attribute(
        &mut self,
        entry: &Entry,
        node: &Node,
        syntax: Syntax,
        place: Place,
    ) -> Option<Attribute> {
        if node.is_mistaken() {
            return None;
        }
        let name = &entry.key;
        if !node.has(common::DESCRIPTION) {
            let message = format!("`{name}` has no `description`; add one for its reference page");
            self.report(&entry.at, message);
        }
        let description = self.prose(node, common::DESCRIPTION).unwrap_or_default();
        let stated_mode = self.mode(entry, node, syntax);
        let mode = stated_mode.unwrap_or(Mode::Optional);
        let (shape, integers) = self.shape(entry, node, syntax, place, mode)?;
        let mut attribute = Attribute {
            name: intern::text(name),
            description: intern::text(&description),
            has_integers: integers != Integers::None,
            shared_as: super::reuse::shared_as(&entry.value, &shape),
            matched_by: self.matched_by(node, &shape),
            wire_name: self.wire_name(name, node),
            sent: node.word_of(SENT, &REQUESTS).unwrap_or(Sent::usual(mode)),
            read_back: node.flag_of(READ_BACK).unwrap_or(true),
            shape,
            mode,
            sensitive: node.is_on(attribute_only::SENSITIVE),
            write_only: node.is_on(attribute_only::WRITE_ONLY),
            deprecated: self.deprecation(node).as_deref().map(intern::text),
            internal: node.is_on(INTERNAL),
            default: None,
            constraints: Vec::new(),
            rule: None,
            stable: node.is_on(filling::STABLE),
            promise: Promise::default(),
            replace: node.word_of(common::FORCES_REPLACEMENT, &REPLACEMENTS).flatten(),
            starts_afresh: node.is_on(watching::STARTS_AFRESH),
            keeps_first: node.is_on(watching::KEEPS_FIRST),
            must_be_known: None,
            warning: node.get(watching::WARNING).and_then(|warning| self.message(warning)),
            renames: self.renames(node),
        };
        attribute.constraints = self.constraints(node, &attribute);
        attribute.default = self.default(node, &attribute);
        // The checks that remain would only repeat a mistake in the mode.
        stated_mode?;
        self.check_keys(&attribute, node, place);
        self.check_place(&attribute, entry, node, place);
        Some(attribute)
    }

    fn mode(&mut self, entry: &Entry, node: &Node, syntax: Syntax) -> Option<Mode> {
        use attribute_only::{COMPUTED, DEFAULT, OPTIONAL};

        let keys = [common::REQUIRED, OPTIONAL, COMPUTED, DEFAULT, filling::RULE];
        if keys.into_iter().filter_map(|key| node.get(key)).any(Node::is_mistaken) {
            return None;
        }
        let is_required = node.is_on(common::REQUIRED);
        let is_optional = node.is_on(OPTIONAL) || node.has(DEFAULT);
        let is_plainly_optional = node.is_on(OPTIONAL) && !is_required && !node.has(DEFAULT);
        if node.is_on(watching::KEEPS_FIRST) && !is_plainly_optional {
            let why = "is for an argument with `optional: true` and no `default`";
            self.forbid(node, [watching::KEEPS_FIRST], why);
            return None;
        }
        let is_computed = node.is_on(COMPUTED) || node.has(filling::RULE);
        // The CLI lets only a computed attribute keep a value that the configuration leaves out.
        let is_computed = is_computed || node.is_on(watching::KEEPS_FIRST);
        let problem = match (is_required, is_optional, is_computed) {
            (true, false, false) => return Some(Mode::Required),
            (false, true, false) => return Some(Mode::Optional),
            (false, false, true) => return Some(Mode::Computed),
            (false, false, false) if syntax == Syntax::Block => return Some(Mode::Optional),
            (false, true, true) if !node.has(DEFAULT) => return Some(Mode::OptionalComputed),
            (false, true, true) => "has a `default` and is also computed; keep one",
            (false, false, false) => {
                "does not say who sets it; add `required: true`, `optional: true` or \
                 `computed: true`"
            }
            (true, _, _) => {
                "is required, so it cannot be optional or computed, or have a default or a rule; \
                 keep one"
            }
        };
        self.refuse(&entry.at, format!("`{}` {problem}", entry.key))
    }

    fn shape(
        &mut self,
        entry: &Entry,
        node: &Node,
        syntax: Syntax,
        place: Place,
        mode: Mode,
    ) -> Option<(Shape, Integers)> {
        if syntax == Syntax::Block {
            let nesting = node.word_of(block_only::NESTING, &BLOCK_NESTINGS);
            let nesting = nesting.unwrap_or(Nesting::Single);
            let body = self.inner_body(entry, node, place.within(nesting, mode));
            return Some((Shape::Block(nesting, body), Integers::None));
        }
        if let Some(written) = node.get(attribute_only::TYPE) {
            let for_nested = members::KEYS.keys().chain([attribute_only::NESTING]);
            self.forbid(
                node,
                for_nested,
                "is for nested attributes, which have no `type`; keep one",
            );
            let declared = self.declared(node, attribute_only::TYPE)?;
            if place.in_collection && declared.ty.has_dynamic() {
                let message = "the elements of a list, set or map share one type, so none can hold \
                               a dynamic; give it a fixed type";
                self.report(&written.at, message);
            }
            if declared.is_mixed {
                let message = "an attribute's type cannot hold `integer` beside `number` or \
                               `dynamic`; use nested `attributes`, or `number` throughout";
                return self.refuse(&written.at, message);
            }
            return Some((Shape::Plain(declared.ty), declared.integers));
        }
        if !node.has(members::ATTRIBUTES) {
            let message =
                format!("`{}` has no type; add `type: string`, or nested `attributes`", entry.key);
            return self.refuse(&entry.at, message);
        }
        let nesting = node.word_of(attribute_only::NESTING, &ATTRIBUTE_NESTINGS);
        let nesting = nesting.unwrap_or(Nesting::Single);
        let body = self.inner_body(entry, node, place.within(nesting, mode));
        Some((Shape::Attributes(nesting, body), Integers::None))
    }

    fn inner_body(&mut self, entry: &Entry, node: &Node, place: Place) -> Body {
        self.enclosing.push(entry.key.clone());
        let body = self.body(node, place).body;
        self.enclosing.pop();
        body
    }

    fn matched_by(&mut self, node: &Node, shape: &Shape) -> Option<&'static str> {
        let entry = node.sound_entry(common::MATCHED_BY)?;
        let (Shape::Attributes(Nesting::List | Nesting::Set, body)
        | Shape::Block(Nesting::List | Nesting::Set, body)) = shape
        else {
            let message = format!("`{}` is for a nested list or set; remove it", entry.key);
            return self.refuse(&entry.at, message);
        };
        match body.find(entry.value.text()?) {
            Some(key) if key.mode == Mode::Required && !key.write_only => Some(key.name),
            _ => self.refuse(&entry.value.at, "name a nested argument that is required and stored"),
        }
    }

    pub(super) fn refusal(&mut self, node: &Node, scope: &Scope) -> Option<Refusal> {
        let node = node.get(watching::MUST_BE_KNOWN)?;
        let Warning { summary, detail } = self.message(node)?;
        let Some(name) = node.get(refusal::SWITCH) else {
            return Some(Refusal { summary, detail, switch: None });
        };
        let switch = self.argument(name, scope)?;
        if switch.ty() != Type::Bool {
            let message =
                format!("a `switch` is a bool, and `{}` is a {}", switch.name, switch.ty());
            return self.refuse(&name.at, message);
        }
        Some(Refusal { summary, detail, switch: Some(switch.name) })
    }

    fn message(&mut self, node: &Node) -> Option<Warning> {
        let summary = self.prose(node, warning::SUMMARY)?;
        let detail = self.prose(node, warning::DETAIL)?;
        Some(Warning { summary: intern::text(&summary), detail: intern::text(&detail) })
    }
}
