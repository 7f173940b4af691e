//! One attribute or block, and which of its keys go together.

use super::Lowering;
use super::body::Place;
use crate::model::{Attribute, Kind, Mode, Nesting, Replace, Shape, Type, Warning};
use crate::yaml::{Entry, Node};

impl Lowering<'_> {
    /// Everything but the keys that name another attribute.
    pub(super) fn attribute(
        &mut self,
        entry: &Entry,
        node: &Node,
        is_block: bool,
        place: Place,
    ) -> Option<Attribute> {
        if node.is_mistaken() {
            return None;
        }
        let name = &entry.key;
        if node.get("description").is_none() {
            self.report(
                &entry.at,
                format!("`{name}` has no `description`; add one for its reference page"),
            );
        }
        let description = self.prose(node, "description").unwrap_or_default();
        let mode = self.mode(entry, node, is_block);
        let shape = self.shape(entry, node, is_block, place, mode.unwrap_or(Mode::Optional))?;
        let mut attribute = Attribute {
            name: name.clone(),
            description,
            shape,
            mode: mode.unwrap_or(Mode::Optional),
            sensitive: node.is_on("sensitive"),
            write_only: node.is_on("write_only"),
            deprecated: self.advice(node),
            default: None,
            constraints: Vec::new(),
            rule: None,
            stable: node.is_on("stable"),
            replace: match node.text_of("forces_replacement") {
                Some("true") => Some(Replace::OnChange),
                Some("unless_nulls_added") => Some(Replace::UnlessNullsAdded),
                _ => None,
            },
            starts_afresh: node.is_on("starts_afresh"),
            warning: node.get("warning").and_then(|warning| {
                Some(Warning {
                    summary: self.prose(warning, "summary")?,
                    detail: self.prose(warning, "detail")?,
                })
            }),
            renames: self.renames(node),
        };
        attribute.constraints = self.constraints(node, &attribute);
        attribute.default =
            node.get("default").and_then(|default| self.default(default, &attribute));
        mode?;
        self.check_keys(&attribute, node, place);
        self.check_place(&attribute, entry, node, place);
        Some(attribute)
    }

    fn mode(&mut self, entry: &Entry, node: &Node, is_block: bool) -> Option<Mode> {
        let keys = ["required", "optional", "computed", "default", "rule"];
        if keys.iter().filter_map(|key| node.get(key)).any(Node::is_mistaken) {
            return None;
        }
        let name = &entry.key;
        let computed = node.is_on("computed") || node.get("rule").is_some();
        let has_default = node.get("default").is_some();
        match (node.is_on("required"), node.is_on("optional") || has_default, computed) {
            (true, false, false) => Some(Mode::Required),
            (false, true, false) => Some(Mode::Optional),
            (false, false, false) if is_block => Some(Mode::Optional),
            (false, false, true) => Some(Mode::Computed),
            (false, true, true) if !has_default => Some(Mode::OptionalComputed),
            (false, true, true) => self.refuse(&entry.at, format!("`{name}` has a `default` and is also computed; keep one")),
            (false, false, false) => self.refuse(
                &entry.at,
                format!("`{name}` does not say who sets it; add `required: true`, `optional: true` or `computed: true`"),
            ),
            (true, ..) => self.refuse(
                &entry.at,
                format!("`{name}` is required, so it cannot be optional or computed, or have a default or a rule; keep one"),
            ),
        }
    }

    fn shape(
        &mut self,
        entry: &Entry,
        node: &Node,
        is_block: bool,
        place: Place,
        mode: Mode,
    ) -> Option<Shape> {
        if let (Some(ty), false) = (node.get("type"), is_block) {
            for key in ["attributes", "nesting", "exactly_one_of"] {
                self.forbid(node, key, "is for nested attributes, which have no `type`; keep one");
            }
            let plain = self.ty(ty)?;
            if place.in_collection && plain.has_dynamic() {
                self.report(&ty.at, "the elements of a list, set or map share one type, so none can hold a dynamic; give it a fixed type");
            }
            return Some(Shape::Plain(plain));
        }
        if !is_block && node.get("attributes").is_none() {
            return self.refuse(
                &entry.at,
                format!("`{}` has no type; add `type: string`, or nested `attributes`", entry.key),
            );
        }
        let nesting = match node.text_of("nesting") {
            Some("group") => Nesting::Group,
            Some("list") => Nesting::List,
            Some("set") => Nesting::Set,
            Some("map") => Nesting::Map,
            _ => Nesting::Single,
        };
        let body = self.body(node, place.within(nesting, mode)).body;
        Some(if is_block { Shape::Block(nesting, body) } else { Shape::Attributes(nesting, body) })
    }

    /// Keys that would do nothing here, or that Terraform would refuse.
    fn check_keys(&mut self, attribute: &Attribute, node: &Node, place: Place) {
        let (is_resource, is_provider) = (self.kind == Kind::Resource, self.kind == Kind::Provider);
        let is_filled_by_hand = attribute.is_computed() && node.get("rule").is_none();
        let mut forbid = |when: bool, keys: &[&str], why: &str| {
            keys.iter().filter(|_| when).for_each(|key| self.forbid(node, key, why));
        };
        forbid(
            !is_resource,
            &["forces_replacement", "renamed", "stable", "starts_afresh", "write_only"],
            "is for resources only; remove it",
        );
        forbid(
            is_provider,
            &["computed", "rule", "warning"],
            "has no meaning in a provider's settings; remove it",
        );
        forbid(
            !place.is_top && !is_provider,
            &["rule", "starts_afresh", "warning"],
            "is for top-level attributes only; move the attribute up",
        );
        forbid(
            attribute.nested().is_some(),
            &["default", "rule", "write_only"],
            "needs an attribute with a `type`; put it on the nested attributes instead",
        );
        forbid(
            attribute.mode == Mode::Computed,
            &[
                "conflicts_with",
                "forces_replacement",
                "length",
                "one_of",
                "pattern",
                "range",
                "requires",
                "warning",
            ],
            "is for arguments, and this attribute is read-only; remove it",
        );
        forbid(
            attribute.any(Attribute::is_computed),
            &["starts_afresh"],
            "is for arguments that the provider does not fill in; remove it",
        );
        forbid(
            attribute.write_only,
            &["computed", "default", "forces_replacement", "rule", "starts_afresh"],
            "needs a stored value, and a write-only one is not stored; remove one of the two",
        );
        forbid(
            place.in_set || matches!(attribute.shape, Shape::Plain(Type::Set(_))),
            &["write_only"],
            "cannot be used on or in a set; use a list",
        );
        forbid(
            !is_filled_by_hand,
            &["stable"],
            "is for computed attributes without a rule; remove it",
        );
        forbid(
            attribute.replace == Some(Replace::UnlessNullsAdded)
                && !(place.is_top && matches!(attribute.shape, Shape::Plain(Type::Map(_)))),
            &["forces_replacement"],
            "can be `unless_nulls_added` only on a top-level map; write `true`",
        );
    }

    fn check_place(&mut self, attribute: &Attribute, entry: &Entry, node: &Node, place: Place) {
        let problem = match attribute.mode {
            mode if place.in_computed && mode != Mode::Computed => {
                "is inside a read-only attribute, so nobody can set it; make it `computed` only"
            }
            Mode::OptionalComputed if place.in_set => {
                "is optional and computed inside a set, whose elements are told apart by their arguments; \
                 use a `default`, or a list or map"
            }
            Mode::Computed | Mode::OptionalComputed
                if !self.hand_written
                    && self.kind != Kind::Provider
                    && node.get("rule").is_none() =>
            {
                "is computed, but nothing fills it in; give it a `rule`, or add `hand_written: true` to the file"
            }
            _ => return,
        };
        self.report(&entry.at, format!("`{}` {problem}", attribute.name));
    }
}
