//! Plan rules, and the checks that let the runtime trust them.

use super::Lowering;
use super::scope::Scope;
use crate::grammar::attribute::filling::RULE;
use crate::grammar::rule::{GENERATORS, MOMENTS, RENEWALS, condition, fill, timing};
use crate::intern;
use crate::model::{Attribute, Constraint, Fill, Known, Mode, Renew, Rule, Subject, Type};
use crate::node::{Entry, Node};

impl Lowering<'_> {
    pub(super) fn rule(&mut self, node: &Node, target: &Attribute, scope: &Scope) -> Option<Rule> {
        let entry = node.sound_entry(RULE)?;
        let node = &entry.value;
        let stated_renew = self.renew(node, scope);
        let fill = self.fill(entry, target, scope)?;

        if !self.kind.has_prior_state() {
            let why = format!("needs a prior state, which no {} has; remove it", self.kind);
            self.forbid(node, timing::KEYS.keys(), &why);
            if fill.remembers() {
                self.forbid(node, fill::KEYS.keys(), &why);
            }
        } else if fill.remembers() {
            let why = "is fixed for a rule that remembers its source; remove it";
            self.forbid(node, timing::KEYS.keys(), why);
        }
        let known = self.known(node, &fill)?;
        if fill == Fill::Counter && !node.has(timing::RENEW) {
            let message =
                "a counter that is never renewed stays 1; give it a `renew` in a resource";
            self.report(&entry.at, message);
        }
        let renew = stated_renew.unwrap_or_else(|| default_renew(&fill));
        Some(Rule { fill, known, renew })
    }

    /// Checks what a `previous` rule names. `previous` may follow another rule's result, so this
    /// runs once every rule is known.
    pub(super) fn check_previous(&mut self, node: &Node, target: &Attribute, scope: &Scope) {
        let Some(Rule { fill: Fill::Previous(source), .. }) = &target.rule else { return };
        let Some(name) = node.get(RULE).and_then(|rule| rule.get(fill::PREVIOUS)) else { return };
        let Some(rule) = scope.body.find(source).and_then(|source| source.rule.as_ref()) else {
            self.argument(name, scope);
            return;
        };
        if matches!(rule.fill, Fill::Previous(_)) {
            let message =
                format!("`{source}` is itself filled by `previous`; name another attribute");
            self.report(&name.at, message);
        }
    }

    pub(super) fn check_secrecy(&mut self, name: &Node, source: &Attribute, target: &Attribute) {
        if source.any(|part| part.sensitive) && !target.sensitive {
            let message = format!(
                "`{}` is sensitive, and plans would print its copy; make `{}` sensitive too",
                source.name, target.name
            );
            self.report(&name.at, message);
        }
    }

    fn fill(&mut self, rule: &Entry, target: &Attribute, scope: &Scope) -> Option<Fill> {
        let node = &rule.value;
        if fill::KEYS.keys().filter(|key| node.has(*key)).count() != 1 {
            let keys: Vec<_> = fill::KEYS.keys().map(|key| key.name()).collect();
            let message = format!(
                "a rule fills its attribute in one way; give one of `{}`",
                keys.join("`, `")
            );
            return self.refuse(&rule.at, message);
        }
        if let Some(name) = node.get(fill::COPY) {
            let source = self.argument(name, scope)?;
            return Some(Fill::Copy(self.source(name, source, target)));
        }
        if let Some(name) = node.get(fill::LATEST) {
            let source = self.argument(name, scope)?;
            return Some(Fill::Latest(self.source(name, source, target)));
        }
        if let Some(name) = node.get(fill::FIRST) {
            let source = self.argument(name, scope)?;
            return Some(Fill::First(self.source(name, source, target)));
        }
        if let Some(name) = node.get(fill::PREVIOUS) {
            let source = self.sibling(name, scope)?;
            return Some(Fill::Previous(self.source(name, source, target)));
        }
        if let Some(value) = node.get(fill::CONSTANT) {
            return self.constant(value, target);
        }
        if let Some(entry) = node.entry(fill::FREEZE) {
            let fill = self.freeze(&entry.value, target, scope)?;
            return self.generated(entry, fill, target);
        }
        let fill = node.word_of(fill::GENERATE, &GENERATORS)?;
        self.generated(node.entry(fill::GENERATE)?, fill, target)
    }

    /// The name of `source`, after checking that `target` can hold its value.
    fn source(&mut self, name: &Node, source: &Attribute, target: &Attribute) -> &'static str {
        let from = &source.name;
        let to = &target.name;
        if !takes(target, &source.ty()) {
            let message = format!(
                "`{from}` is a {} and `{to}` a {}; give them one type, or make `{to}` dynamic",
                source.ty(),
                target.ty()
            );
            self.report(&name.at, message);
        } else if target.has_integers && !source.has_integers {
            let message =
                format!("`{from}` may hold a fraction and `{to}` may not; give them one type");
            self.report(&name.at, message);
        }
        self.check_secrecy(name, source, target);
        intern::text(from)
    }

    fn constant(&mut self, node: &Node, target: &Attribute) -> Option<Fill> {
        let value = self.value(node, &target.ty())?;
        if target.has_integers && Constraint::Integer.is_broken_by(Subject::alone(&value)) {
            return self.refuse(&node.at, "this is no integer; change it or the type");
        }
        Some(Fill::Constant(value))
    }

    fn freeze(&mut self, name: &Node, target: &Attribute, scope: &Scope) -> Option<Fill> {
        let source = self.argument(name, scope)?;
        let has_way_out = scope.body.attributes.iter().any(|other| other.starts_afresh);
        let problem = if target.mode != Mode::Computed {
            format!("setting `{}` would skip the check; remove its `optional`", target.name)
        } else if source.starts_afresh {
            format!(
                "a change of `{}` starts afresh, so none would be refused; keep one",
                source.name
            )
        } else if self.kind.has_prior_state() && !has_way_out {
            format!(
                "`{}` could never change; give another argument `starts_afresh: true`",
                source.name
            )
        } else {
            return Some(Fill::Freeze(source.name));
        };
        self.refuse(&name.at, problem)
    }

    /// The fill, if `target` has the type that it makes.
    fn generated(&mut self, entry: &Entry, fill: Fill, target: &Attribute) -> Option<Fill> {
        let made = fill.generated_type()?;
        if target.ty() != made {
            let message =
                format!("`{}` makes a {made}; give `{}` that type", entry.key, target.name);
            return self.refuse(&entry.at, message);
        }
        Some(fill)
    }

    fn known(&mut self, rule: &Node, fill: &Fill) -> Option<Known> {
        let stated = rule.word_of(timing::KNOWN, &MOMENTS);
        if *fill != Fill::RandomId {
            return Some(stated.unwrap_or(Known::AtPlan));
        }
        if stated == Some(Known::AtPlan) {
            let message = "a random id cannot be known at plan, because apply plans again; write \
                           `after_apply`";
            return self.refuse(&rule.get(timing::KNOWN)?.at, message);
        }
        Some(Known::AfterApply)
    }

    fn renew(&mut self, rule: &Node, scope: &Scope) -> Option<Renew> {
        let node = &rule.sound_entry(timing::RENEW)?.value;
        if let Some(word) = node.text() {
            return RENEWALS.meaning(word);
        }
        match (node.get(condition::ON_CHANGE), node.get(condition::WHILE)) {
            (Some(names), None) if names.is_mistaken() || !names.items().is_empty() => {
                let arguments = names.items().iter().filter_map(|name| self.argument(name, scope));
                let names: Vec<_> = arguments.map(|found| found.name).collect();
                Some(Renew::OnChange(intern::names(&names)))
            }
            (None, Some(name)) => {
                let flag = self.argument(name, scope)?;
                if flag.ty() != Type::Bool {
                    let message = format!(
                        "`while` needs a bool, and `{}` is a {}; use `on_change`",
                        flag.name,
                        flag.ty()
                    );
                    return self.refuse(&name.at, message);
                }
                Some(Renew::While(flag.name))
            }
            (Some(_), _) | (None, None) => {
                let message =
                    "`renew` takes one condition; give `on_change: [names]` or `while: name`";
                self.refuse(&node.at, message)
            }
        }
    }
}

fn default_renew(fill: &Fill) -> Renew {
    if fill.remembers() {
        return Renew::Always;
    }
    match fill.source() {
        Some(source) => Renew::OnChange(intern::names(&[source])),
        None => Renew::Never,
    }
}

/// Whether a value of that type can be put into the attribute.
pub(super) fn takes(target: &Attribute, ty: &Type) -> bool {
    let own = target.ty();
    own == *ty || own == Type::Dynamic
}
