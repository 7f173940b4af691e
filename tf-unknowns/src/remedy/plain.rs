//! Other ways to write the same value, of which the plan knows more.

use super::fix::{Fix, for_all_parts};
use super::{Advisor, RemedyKind, Taker};
use crate::explain::finding::Finding;
use crate::source::expr::{Call, Expr, Kind};
use crate::walk::{Aspect, Hop, Step, Written};

impl<'a> Advisor<'a> {
    pub(super) fn without_provider(&self, finding: &Finding<'a>, taker: Taker) -> Option<Fix> {
        let for_route = |end: &Hop<'a>| {
            // A data source would go on waiting for the resource whose input it refers to.
            let input = || self.input_for_output(finding, end).filter(|_| taker != Taker::Read);
            Vec::from_iter(self.each_subnet(end).or_else(input))
        };
        let parts: Vec<_> = finding.routes.iter().map(|end| for_route(end)).collect();
        for_all_parts(&parts).pop()
    }

    /// `cidrsubnets` of an unknown range has an unknown length, and a list of `cidrsubnet` has not.
    pub(super) fn each_subnet(&self, end: &Hop<'a>) -> Option<Fix> {
        let route = end.route();
        let pair = route.windows(2).find(|pair| pair[0].expr.as_call("cidrsubnets").is_some())?;
        let (hop, next) = (pair[0], pair[1]);
        let Kind::Call(Call { arguments, spreads_last, .. }) = &hop.expr.kind else { return None };
        let (range, sizes) = arguments.split_first()?;
        let is_shape =
            hop.need.of_element().is_none_or(|(_, inner)| inner.of_non_list().is(&Aspect::Way));
        if !is_shape || next.expr.id != range.id || !self.editor.can_edit(hop.expr) {
            return None;
        }
        let range = self.editor.text(range.span);
        let new = match (sizes, spreads_last) {
            ([list @ Expr { kind: Kind::Loop(it), .. }], true)
                if matches!(it.value.kind, Kind::Number(_)) =>
            {
                format!(
                    "[for index, bits in {} : cidrsubnet({range}, bits, index)]",
                    self.editor.text(list.span)
                )
            }
            (_, true) => return None,
            (_, false) => {
                let bits = |size| {
                    self.tracer
                        .context
                        .written(size, &hop.scope)
                        .as_ref()
                        .and_then(Written::as_key)?
                        .parse()
                        .ok()
                };
                let bits: Vec<u32> = sizes.iter().map(bits).collect::<Option<_>>()?;
                let calls = sizes.iter().zip(subnet_numbers(&bits)?);
                let calls = calls.map(|(size, number)| {
                    format!("cidrsubnet({range}, {}, {number})", self.editor.text(size.span))
                });
                format!("[{}]", calls.collect::<Vec<_>>().join(", "))
            }
        };
        let summary = "call `cidrsubnet` for each range, which gives the same ranges in a list of known length";
        Some(Fix::new(
            RemedyKind::Cidrsubnet,
            summary,
            vec![self.editor.replace(hop.expr.span, &new)],
        ))
    }

    /// The `output` of a `terraform_data` is a copy of its `input`, made during apply.
    fn input_for_output(&self, finding: &Finding<'a>, end: &Hop<'a>) -> Option<Fix> {
        let instance =
            finding.instance.as_ref().filter(|it| it.change.type_name == "terraform_data")?;
        let reference =
            end.from.as_ref().map(|hop| hop.expr).filter(|it| self.editor.can_edit(it))?;
        let output =
            end.need.path.iter().skip(1).position(|step| *step == Step::Key("output".into()))?;
        let need = end.need.without_steps(output + 2).under(Step::Key("input".into()));
        let text = self.editor.text(reference.span);
        if !instance.unknowns(&need).is_empty() || text.matches(".output").count() != 1 {
            return None;
        }
        let change = self.editor.replace(reference.span, &text.replace(".output", ".input"));
        Some(Fix::new(
            RemedyKind::Input,
            "read `input`, of which `output` will be a copy",
            vec![change],
        ))
    }
}

/// The number that `cidrsubnets` gives each subnet: the first of its size after the one before.
fn subnet_numbers(added_bits: &[u32]) -> Option<Vec<u128>> {
    let finest = *added_bits.iter().max().filter(|&&bits| bits <= 64)?;
    let mut used = 0_u128;
    let numbers = added_bits.iter().map(|bits| {
        let size = 1 << (finest - bits);
        let number = used.div_ceil(size);
        used = (number + 1) * size;
        number
    });
    Some(numbers.collect())
}
