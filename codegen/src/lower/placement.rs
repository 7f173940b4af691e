//! Where an attribute stands, and which of its keys would do nothing there or be refused by the
//! CLI.

use super::Lowering;
use crate::grammar::attribute::attribute_only::{COMPUTED, DEFAULT, WRITE_ONLY};
use crate::grammar::attribute::common::{FORCES_REPLACEMENT, RENAMED};
use crate::grammar::attribute::filling::{NEVER_NULL, PREFIX, PREFIX_FROM, RULE, STABLE};
use crate::grammar::attribute::watching::{KEEPS_FIRST, MUST_BE_KNOWN, STARTS_AFRESH, WARNING};
use crate::grammar::{Key, constraint};
use crate::model::{Attribute, Kind, Mode, Nesting, Replace, Type};
use crate::node::{Entry, Node};

const PROMISES: [Key; 3] = [NEVER_NULL, PREFIX, PREFIX_FROM];

/// How a configuration writes a member: `name = …` or `name { … }`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    Attribute,
    Block,
}

/// What encloses an attribute, as far as that limits it.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub is_top: bool,
    pub in_collection: bool,
    pub in_set: bool,
    pub in_computed: bool,
}

impl Place {
    pub const TOP: Self = Self { is_top: true, ..Self::META };
    /// The top level of `provider_meta`. It does not count as `is_top`, since no names are reserved
    /// there.
    pub const META: Self =
        Self { is_top: false, in_collection: false, in_set: false, in_computed: false };

    pub fn within(self, nesting: Nesting, mode: Mode) -> Self {
        Self {
            is_top: false,
            in_collection: self.in_collection || nesting.is_collection(),
            in_set: self.in_set || nesting == Nesting::Set,
            in_computed: self.in_computed || mode == Mode::Computed,
        }
    }
}

impl Lowering<'_> {
    pub(super) fn check_keys(&mut self, attribute: &Attribute, node: &Node, place: Place) {
        self.check_keys_of_kind(node, place);
        self.check_keys_of_mode(attribute, node);
        self.check_keys_of_type(attribute, node, place);
    }

    pub(super) fn check_place(
        &mut self,
        attribute: &Attribute,
        entry: &Entry,
        node: &Node,
        place: Place,
    ) {
        // In a provider's settings, `computed` has been reported already.
        let has_rule = node.has(RULE) || attribute.keeps_first;
        let can_be_filled = self.has_behaviour() || has_rule || !self.kind.has_results();
        let problem = if place.in_computed && attribute.mode != Mode::Computed {
            "is inside a read-only attribute, so nobody can set it; make it `computed` only"
        } else if attribute.is_computed() && !can_be_filled {
            "is computed, but nothing fills it in; give it a `rule`, or add `hand_written: true` \
             to the file"
        } else {
            return;
        };
        self.report(&entry.at, format!("`{}` {problem}", attribute.name));
    }

    fn check_keys_of_kind(&mut self, node: &Node, place: Place) {
        if !self.kind.has_prior_state() {
            let keys =
                [FORCES_REPLACEMENT, RENAMED, STABLE, STARTS_AFRESH, KEEPS_FIRST, MUST_BE_KNOWN];
            // An action takes ephemeral values only in write-only arguments.
            let write_only = (self.kind != Kind::Action).then_some(WRITE_ONLY);
            let keys = keys.into_iter().chain(write_only).chain(PROMISES);
            self.forbid(node, keys, "is for resources only; remove it");
        }
        if self.kind.is_request() {
            let why = format!(
                "has no meaning here, since this {} only takes arguments; remove it",
                self.kind
            );
            self.forbid(node, [COMPUTED, RULE], &why);
        }
        if self.kind == Kind::Provider {
            let why = "has no meaning in a provider's settings; remove it";
            self.forbid(node, [COMPUTED, RULE, WARNING], why);
        } else if !place.is_top {
            let why = "is for top-level attributes only; move the attribute up";
            self.forbid(node, [RULE, STARTS_AFRESH, KEEPS_FIRST, MUST_BE_KNOWN, WARNING], why);
        }
    }

    fn check_keys_of_mode(&mut self, attribute: &Attribute, node: &Node) {
        if attribute.mode == Mode::Computed {
            let keys = constraint::for_arguments().chain([FORCES_REPLACEMENT, WARNING]);
            self.forbid(node, keys, "is for arguments, and this attribute is read-only; remove it");
        }
        if !attribute.is_computed() {
            self.forbid(node, PROMISES, "is for computed attributes; remove it");
        }
        if !attribute.is_computed() || node.has(RULE) {
            self.forbid(node, [STABLE], "is for computed attributes without a rule; remove it");
        }
        if attribute.any(Attribute::is_computed) {
            let why = "is for arguments that the provider does not fill in; remove it";
            self.forbid(node, [STARTS_AFRESH], why);
        }
        if attribute.write_only {
            let why =
                "needs a stored value, and a write-only one is not stored; remove one of the two";
            self.forbid(node, [COMPUTED, DEFAULT, FORCES_REPLACEMENT, RULE, STARTS_AFRESH], why);
            self.forbid(node, [KEEPS_FIRST, MUST_BE_KNOWN], why);
        }
        if attribute.keeps_first {
            let why = "has no meaning beside `keeps_first`; remove one of the two";
            self.forbid(node, [RULE, STABLE].into_iter().chain(PROMISES), why);
        }
    }

    fn check_keys_of_type(&mut self, attribute: &Attribute, node: &Node, place: Place) {
        let ty = attribute.ty();
        let is_nested = attribute.inner().is_some();
        if is_nested {
            let why = "needs an attribute with a `type`; put it on the nested attributes instead";
            self.forbid(node, [DEFAULT, RULE, KEEPS_FIRST, WRITE_ONLY], why);
        }
        if place.in_set || !is_nested && matches!(ty, Type::Set(_)) {
            self.forbid(node, [WRITE_ONLY], "cannot be used on or in a set; use a list");
        }
        if place.in_set {
            let why = "cannot be checked in a set, whose elements have no address; use a list";
            self.forbid(node, PROMISES, why);
        }
        if ty == Type::Dynamic {
            let why = "cannot be said of a value whose type is unknown; give it a fixed type";
            self.forbid(node, [NEVER_NULL], why);
        }
        if ty != Type::String {
            self.forbid(
                node,
                [PREFIX, PREFIX_FROM],
                "is for strings; remove it or change the type",
            );
        }
        let compares_entries = match attribute.replace {
            Some(Replace::UnlessNullsAdded | Replace::OnEntryChange) => true,
            Some(Replace::OnChange) | None => false,
        };
        if compares_entries && !(place.is_top && !is_nested && matches!(ty, Type::Map(_))) {
            let why = "takes this word only on a top-level map; write `true`";
            self.forbid(node, [FORCES_REPLACEMENT], why);
        }
    }
}
