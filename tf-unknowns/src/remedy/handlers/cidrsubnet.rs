//! Calls `cidrsubnet` for each range, since `cidrsubnets` of an unknown has no known length. Safe.
//!
//! ```text
//! ranges = cidrsubnets(aws_vpc.main.cidr_block, 8, 4)
//! ```
//! becomes
//! ```text
//! ranges = tolist([cidrsubnet(aws_vpc.main.cidr_block, 8, 0), cidrsubnet(aws_vpc.main.cidr_block, 4, 1)])
//! ```

use crate::remedy::edit::{Code, Editor, names};
use crate::remedy::evaluation::is_pure;
use crate::remedy::kind::RemedyKind;
use crate::remedy::proposal::Proposal;
use crate::source::expr::{Expr, Kind};
use crate::walk::{Aspect, Hop};

/// The most bits that `cidrsubnets` adds to a prefix.
const MAX_BITS: f64 = 32.0;

pub fn propose(editor: Editor, end: &Hop) -> Option<Proposal> {
    let route = end.route();
    let position = route.iter().position(|hop| hop.expr.as_call("cidrsubnets").is_some())?;
    let (hop, next) = (route[position], route.get(position + 1)?);
    let Kind::Call(call) = &hop.expr.kind else { return None };
    let (range, sizes) = call.arguments.split_first()?;
    let needs_only_length =
        hop.need.of_element().is_none_or(|(_, inner)| inner.of_non_list().is(&Aspect::Way));
    if !needs_only_length || next.expr.id != range.id || !editor.can_edit_at(hop) {
        return None;
    }
    if !is_pure(hop.expr) {
        return None;
    }
    let range = editor.code(range);
    let list = match (sizes, call.spreads_last) {
        (_, false) => listed(editor, &range, sizes)?,
        ([Expr { kind: Kind::Tuple(sizes), .. }], true) => listed(editor, &range, sizes)?,
        ([sizes], true) => looped(editor, &range, sizes, hop)?,
        (_, true) => return None,
    };
    // A tuple would not equal the list that was there.
    let change = editor.replace(hop.expr, &Code::call("tolist", list));
    let summary =
        "call `cidrsubnet` for each range, which gives the same ranges in a list of known length";
    Some(Proposal::new(RemedyKind::Cidrsubnet, summary, vec![change]))
}

/// A list with one `cidrsubnet` call for each size. The sizes have to be literal numbers, or all
/// the same, since they decide where each range is.
fn listed(editor: Editor, range: &Code, sizes: &[Expr]) -> Option<String> {
    let codes: Vec<_> = sizes.iter().map(|size| editor.code(size)).collect();
    let numbers = match codes.iter().all(|code| *code == codes[0]) {
        true => (0..).take(sizes.len()).collect(),
        false => subnet_numbers(&sizes.iter().map(literal_bits).collect::<Option<Vec<_>>>()?),
    };
    let calls = codes.iter().zip(numbers);
    let calls: Vec<_> =
        calls.map(|(bits, number)| format!("cidrsubnet({range}, {bits}, {number})")).collect();
    Some(format!("[{}]", calls.join(", ")))
}

/// A loop of `cidrsubnet` calls, for sizes that are one size again and again, such as
/// `[for zone in var.zones : 8]`.
fn looped(editor: Editor, range: &Code, sizes: &Expr, call: &Hop) -> Option<String> {
    let Kind::Loop(it) = &sizes.kind else { return None };
    let varies = it.value.descendants().any(|part| match &part.kind {
        Kind::Name(name) => names::declares(&it.names, name),
        _ => false,
    });
    if varies || it.key.is_some() {
        return None;
    }
    let index = names::for_variable("index", call.expr, &call.scope);
    let bits = names::for_variable("bits", call.expr, &call.scope);
    let sizes = editor.code(sizes);
    Some(format!("[for {index}, {bits} in {sizes} : cidrsubnet({range}, {bits}, {index})]"))
}

fn literal_bits(size: &Expr) -> Option<u32> {
    match size.kind {
        Kind::Number(bits) if bits.fract() == 0.0 && (1.0..=MAX_BITS).contains(&bits) => {
            Some(bits as u32)
        }
        _ => None,
    }
}

/// The number that `cidrsubnets` gives each subnet: the first of its size after the one before.
fn subnet_numbers(added_bits: &[u32]) -> Vec<u64> {
    let finest = added_bits.iter().copied().max().unwrap_or_default();
    let mut used = 0_u64;
    let numbers = added_bits.iter().map(|bits| {
        let size = 1 << (finest - bits);
        let number = used.div_ceil(size);
        used = (number + 1) * size;
        number
    });
    numbers.collect()
}
