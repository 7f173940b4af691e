//! Stating what the user knows of an unknown, at the user's own reference to it.

use super::claim::claim;
use super::editor::{free_name, stands_alone};
use super::fix::{Fix, for_all_parts};
use super::{Advisor, RemedyKind, guesses};
use crate::explain::finding::Finding;
use crate::explain::instance::is_scalar;
use crate::source::Type;
use crate::source::expr::Kind;
use crate::walk::{Aspect, Hop};

/// The resources and data sources whose unknown results have no type.
const UNTYPED: [&str; 2] = ["terraform_remote_state", "value_promise"];

/// The expression to wrap, and what the ways through it need of it.
pub struct Site<'h, 'a> {
    pub hop: &'h Hop<'a>,
    aspects: Vec<&'h Aspect>,
    /// Such as `tostring`, if the source or the attribute's name shows its type.
    pub conversion: Option<&'static str>,
}

impl<'a> Advisor<'a> {
    pub(super) fn assumptions(&self, finding: &Finding<'a>) -> Vec<Fix> {
        let mut sites: Vec<Site> = Vec::new();
        for end in &finding.routes {
            let Some(site) = self.site(finding, end) else { return Vec::new() };
            match sites.iter_mut().find(|it| it.hop.expr.id == site.hop.expr.id) {
                Some(same) => same.aspects.extend(site.aspects),
                None => sites.push(site),
            }
        }
        let fixes = |site| {
            self.coalesce(finding, site).into_iter().chain(self.assume(finding, site)).collect()
        };
        for_all_parts(&sites.iter().map(fixes).collect::<Vec<_>>())
    }

    /// The last expression of which less than the value is needed, or else the last one at all.
    /// A variable will not do, since other callers pass other things.
    fn site<'h>(&self, finding: &Finding<'a>, end: &'h Hop<'a>) -> Option<Site<'h, 'a>> {
        let route = end.route();
        let is_value = |hop: &&&Hop| {
            matches!(hop.expr.kind, Kind::Traversal(..) | Kind::Call(_)) && hop.need.own().is_some()
        };
        let own: Vec<_> =
            route.iter().filter(is_value).filter(|hop| self.editor.can_edit(hop.expr)).collect();
        let is_partial = |hop: &&&&Hop| match (&hop.need.aspect, &hop.expr.kind) {
            (Aspect::Value | Aspect::Zero, _) => false,
            (_, Kind::Call(call)) => {
                ["element", "lookup", "one", "try"].contains(&call.name.as_str())
            }
            _ => hop.need.aspect == end.need.aspect,
        };
        let hop = **own.iter().rfind(is_partial).or(own.last())?;
        let declared = route.iter().filter(|it| it.need == hop.need).find_map(|it| {
            match it.expr.reference()[..] {
                ["var", name] => conversion(it.scope.module().type_of_variable(name)),
                _ => None,
            }
        });
        let name =
            finding.attribute.as_deref().and_then(|it| it.rsplit('.').next()).map(Into::into);
        let looks_like_text = finding.instance.as_ref().zip(name).is_some_and(|(it, name)| {
            is_scalar(it.change.at(std::slice::from_ref(&name)), &[name])
        });
        let conversion = declared.or(looks_like_text.then_some("tostring"));
        (hop.expr.reference().first() != Some(&"var")).then(|| Site {
            hop,
            aspects: vec![&hop.need.aspect],
            conversion,
        })
    }

    fn coalesce(&self, finding: &Finding, site: &Site) -> Option<Fix> {
        let Hop { expr, from, .. } = site.hop;
        let call = format!("coalesce({})", self.typed(finding, site)?);
        let mut changes = vec![self.editor.replace(expr.span, &call)];
        match (&site.aspects[..], from.as_ref().map(|hop| &hop.expr.kind)) {
            _ if !self.cli.refines_unknowns() => return None,
            (aspects, _) if aspects.iter().all(|it| **it == Aspect::Null) => {}
            // It refuses an empty string too, but the plan knows only that it refuses null.
            ([Aspect::Equals(text), ..], Some(Kind::Binary(left, _, right))) if text.is_empty() => {
                let empty = if left.id == expr.id { right } else { left };
                changes.push(self.editor.replace(empty.span, "null"));
            }
            _ => return None,
        }
        let summary = "`coalesce` never returns null, and the plan knows that";
        let claim = format!("{} will be neither null nor empty", self.editor.text(expr.span));
        Some(Fix::new(RemedyKind::Coalesce, summary, changes).asserting(claim))
    }

    fn assume(&self, finding: &Finding, site: &Site<'_, 'a>) -> Option<Fix> {
        let Hop { expr, scope, .. } = site.hop;
        let mut claims: Vec<_> =
            site.aspects.iter().map(|aspect| claim(aspect, finding, site)).collect();
        claims.sort_by_key(|claim| claim.function);
        claims.dedup();
        if let Some(whole) = claims.iter().position(|claim| claim.function == "assume_equal") {
            if guesses::is_random(finding) {
                return None;
            }
            claims = vec![claims.swap_remove(whole)];
        }
        let raw = self.editor.text(expr.span);
        let value = self.typed(finding, site).filter(|_| self.cli.has_provider_functions())?;
        let assumed = claims.iter().fold(value, |it, claim| {
            format!("provider::value::{}({it}{})", claim.function, claim.arguments)
        });
        // Only `value_checked` makes every apply call the function, but it has no `each` or loop.
        let is_checked = stands_alone(expr, scope);
        let mut changes = if !is_checked {
            vec![self.editor.replace(expr.span, &assumed)]
        } else {
            let words =
                Some(expr.reference()).filter(|it| !it.is_empty()).unwrap_or(vec!["", "assumed"]);
            let name = free_name(&words[1..], "value_checked", scope);
            let block = format!(
                "resource \"value_checked\" \"{name}\" {{\n  value  = {assumed}\n  source = {raw}\n}}"
            );
            vec![
                self.editor.replace(expr.span, &format!("value_checked.{name}.value")),
                self.editor.add_block(expr.span, block),
            ]
        };
        changes.extend(self.editor.require_provider(scope, expr.span));
        let is_ready = claims.iter().all(|claim| claim.is_ready);
        let summary = match (is_ready, is_checked) {
            (true, true) => {
                "state what you know with the `value` provider, so that apply checks it"
            }
            (true, false) => "state what you know with the `value` provider",
            (false, _) => {
                "if you know what belongs in place of the capitals, state it with the `value` provider"
            }
        };
        let words: Vec<_> = claims.iter().map(|claim| claim.words.as_str()).collect();
        let fix = Fix::new(RemedyKind::Assumption, summary, changes);
        Some(fix.asserting(format!("{raw} will {}", words.join(" and "))).ready_if(is_ready))
    }

    /// Nothing can be known of an unknown until it has a type, and these leave it without one.
    fn typed(&self, finding: &Finding, site: &Site) -> Option<String> {
        let text = self.editor.text(site.hop.expr.span);
        let has_no_type = site.hop.expr.as_call("try").is_some()
            || finding
                .instance
                .as_ref()
                .is_some_and(|it| UNTYPED.contains(&it.change.type_name.as_str()));
        let by_need = match site.aspects[0] {
            Aspect::Keys => Some("tomap"),
            Aspect::Length | Aspect::Elements | Aspect::Empty => Some("tolist"),
            Aspect::Null => None,
            _ => Some("tostring"),
        };
        if has_no_type {
            Some(format!("{}({text})", site.conversion.or(by_need)?))
        } else {
            Some(text)
        }
    }
}

fn conversion(declared: Type) -> Option<&'static str> {
    match declared {
        Type::Text => Some("tostring"),
        Type::Number => Some("tonumber"),
        Type::Bool => Some("tobool"),
        Type::List(_) => Some("tolist"),
        Type::Set(_) => Some("toset"),
        Type::Map(_) => Some("tomap"),
        Type::Any | Type::Tuple(_) | Type::Object(_) => None,
    }
}
