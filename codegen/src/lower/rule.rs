//! Plan rules, and the checks that let the runtime trust them.

use super::Lowering;
use super::body::Scope;
use crate::model::{Attribute, Fill, Kind, Known, Renew, Rule, Type};
use crate::yaml::{Entry, Node};

const FILLS: [&str; 5] = ["copy", "latest", "previous", "constant", "generate"];

impl Lowering<'_> {
    pub(super) fn rule(
        &mut self,
        entry: &Entry,
        target: &Attribute,
        scope: &Scope,
    ) -> Option<Rule> {
        let node = Some(&entry.value).filter(|node| !node.is_mistaken())?;
        let fill = match FILLS.iter().filter_map(|key| node.entry(key)).collect::<Vec<_>>()[..] {
            [fill] => self.fill(fill, target, scope),
            _ => self.refuse(
                &entry.at,
                format!(
                    "a rule fills its attribute in one way; give one of `{}`",
                    FILLS.join("`, `")
                ),
            ),
        };
        let renew = node.get("renew").and_then(|renew| self.renew(renew, scope));
        let fill = fill?;

        let remembers = matches!(fill, Fill::Latest(_) | Fill::Previous(_));
        if self.kind == Kind::DataSource {
            for key in ["latest", "previous", "known", "renew"] {
                self.forbid(
                    node,
                    key,
                    "has no meaning in a data source, which is read anew each time; remove it",
                );
            }
        } else if remembers {
            for key in ["known", "renew"] {
                self.forbid(
                    node,
                    key,
                    "is fixed for `latest` and `previous`, which follow their source; remove it",
                );
            }
        }
        let known = match (node.text_of("known"), &fill) {
            (Some("at_plan"), Fill::RandomId) => {
                let message = "a random id cannot be known at plan, because apply plans again; write `after_apply`";
                return self.refuse(&node.get("known")?.at, message);
            }
            (Some("after_apply"), _) | (_, Fill::RandomId) => Known::AfterApply,
            _ => Known::AtPlan,
        };
        let renew = renew.unwrap_or_else(|| match &fill {
            Fill::Copy(source) => Renew::OnChange(vec![source.clone()]),
            _ if remembers => Renew::Always,
            _ => Renew::Never,
        });
        Some(Rule { fill, known, renew })
    }

    /// `previous` may follow another rule's result, so this runs once every rule is known.
    pub(super) fn check_previous(&mut self, target: &Attribute, node: &Node, scope: &Scope) {
        let Some(Rule { fill: Fill::Previous(source), .. }) = &target.rule else { return };
        let Some(name) = node.get("rule").and_then(|rule| rule.get("previous")) else { return };
        match scope.body.find(source).and_then(|source| source.rule.as_ref()) {
            Some(Rule { fill: Fill::Previous(_), .. }) => {
                self.report(
                    &name.at,
                    format!("`{source}` is itself filled by `previous`; name another attribute"),
                );
            }
            Some(_) => {}
            None => _ = self.argument(name, scope),
        }
    }

    fn fill(&mut self, entry: &Entry, target: &Attribute, scope: &Scope) -> Option<Fill> {
        let node = &entry.value;
        let (fill, source): (fn(String) -> Fill, _) = match entry.key.as_str() {
            "copy" => (Fill::Copy, self.argument(node, scope)?),
            "latest" => (Fill::Latest, self.argument(node, scope)?),
            "previous" => (Fill::Previous, self.sibling(node, scope)?),
            "constant" => return self.value(node, &target.ty()).map(Fill::Constant),
            _ if target.ty() != Type::String => {
                return self.refuse(
                    &entry.at,
                    format!("`generate` makes a string; give `{}` that type", target.name),
                );
            }
            _ => return Some(if node.text()? == "token" { Fill::Token } else { Fill::RandomId }),
        };
        let (from, to) = (&source.name, &target.name);
        if !takes(target, &source.ty()) {
            let (theirs, ours) = (source.ty(), target.ty());
            self.report(&node.at, format!("`{from}` is a {theirs} and `{to}` a {ours}; give them one type, or make `{to}` dynamic"));
        }
        if source.any(|source| source.sensitive) && !target.sensitive {
            self.report(&node.at, format!("`{from}` is sensitive, and plans would print its copy; make `{to}` sensitive too"));
        }
        Some(fill(from.clone()))
    }

    fn renew(&mut self, node: &Node, scope: &Scope) -> Option<Renew> {
        if let Some(word) = node.text() {
            return Some(if word == "always" { Renew::Always } else { Renew::Never });
        }
        match (node.get("on_change"), node.get("while")) {
            (Some(names), None) if names.is_mistaken() || !names.items().is_empty() => {
                let names = names
                    .items()
                    .iter()
                    .filter_map(|name| Some(self.argument(name, scope)?.name.clone()));
                Some(Renew::OnChange(names.collect()))
            }
            (None, Some(name)) => match self.argument(name, scope)? {
                flag if flag.ty() == Type::Bool => Some(Renew::While(flag.name.clone())),
                other => self.refuse(
                    &name.at,
                    format!(
                        "`while` needs a bool, and `{}` is a {}; use `on_change`",
                        other.name,
                        other.ty()
                    ),
                ),
            },
            _ if node.is_mistaken() => None,
            _ => self.refuse(
                &node.at,
                "`renew` takes one condition; give `on_change: [names]` or `while: name`",
            ),
        }
    }

    /// An attribute that is settled by the configuration alone, and stored.
    fn argument<'s>(&mut self, name: &Node, scope: &'s Scope) -> Option<&'s Attribute> {
        let source = self.sibling(name, scope)?;
        if source.any(|part| part.is_computed() || part.write_only) {
            let message = format!(
                "`{}` is computed or write-only, so a rule cannot follow it; name an argument",
                source.name
            );
            return self.refuse(&name.at, message);
        }
        Some(source)
    }
}

/// Whether a value of that type can be put into the attribute.
pub(super) fn takes(target: &Attribute, ty: &Type) -> bool {
    [ty, &Type::Dynamic].contains(&&target.ty())
}
