//! The user's own reference to an unknown, around which something can be stated, and its type.

use super::edit::Code;
use super::workbench::Workbench;
use crate::explain::finding::Finding;
use crate::source::Type;
use crate::source::expr::{Expr, Kind};
use crate::terraform::TypeKind;
use crate::walk::{Aspect, Hop, Step};

/// The functions that give one of their argument's elements, so that a test of the result is a test
/// of the unknown.
const PICKERS: [&str; 4] = ["element", "lookup", "one", "try"];

pub struct UnknownValue<'h, 'a> {
    pub hop: &'h Hop<'a>,
    /// What the routes through it need of it.
    pub aspects: Vec<&'h Aspect>,
    /// Its type. Missing if neither the source, the state nor a schema tells.
    pub shape: Option<TypeKind>,
    /// The expression, with a conversion around it if the plan knows no type for it.
    pub typed: Code,
}

/// The user's references to a finding's unknown, one for each expression that its routes pass.
/// `None` if a route passes none of the user's.
pub fn on_routes<'h, 'a>(
    bench: &Workbench<'a>,
    finding: &'h Finding<'a>,
) -> Option<Vec<UnknownValue<'h, 'a>>> {
    let mut values = Vec::<UnknownValue>::new();
    for end in &finding.routes {
        let hop = best_hop(bench, end)?;
        match values.iter_mut().find(|it| it.hop.expr.id == hop.expr.id) {
            Some(same) => same.aspects.push(&hop.need.aspect),
            None => values.push(described(bench, finding, hop, end)),
        }
    }
    Some(values)
}

/// The hop around which to state something: the last of which less than the whole value is needed,
/// or else the last one at all. A variable will not do, since other callers pass other things.
fn best_hop<'h, 'a>(bench: &Workbench, end: &'h Hop<'a>) -> Option<&'h Hop<'a>> {
    let mut candidates = end.route();
    candidates.retain(|hop| {
        matches!(hop.expr.kind, Kind::Traversal(..) | Kind::Call(_))
            && hop.need.own().is_some()
            && bench.editor.can_edit_at(hop)
    });
    let is_only_tested = |hop: &Hop| match (&hop.need.aspect, &hop.expr.kind) {
        (Aspect::Value | Aspect::Zero, _) => false,
        (_, Kind::Call(call)) => PICKERS.contains(&call.name.as_str()),
        (aspect, _) => *aspect == end.need.aspect,
    };
    let tested = candidates.iter().copied().rfind(|hop| is_only_tested(hop));
    let hop = tested.or(candidates.pop())?;
    (hop.expr.reference().first() != Some(&"var")).then_some(hop)
}

fn described<'h, 'a>(
    bench: &Workbench,
    finding: &Finding,
    hop: &'h Hop<'a>,
    end: &Hop<'a>,
) -> UnknownValue<'h, 'a> {
    let constraint = declared_type(hop, end);
    let declared = constraint.and_then(|it| shape_of_type(Type::of(it)));
    let provided =
        shape_in_schema(bench, finding, end).filter(|_| hop.need.aspect == end.need.aspect);
    let has_no_type = provided == Some(TypeKind::Dynamic) || hop.expr.as_call("try").is_some();
    let by_test = match hop.need.aspect {
        Aspect::Equals(_) | Aspect::StartsWith(_) => Some(TypeKind::Text),
        Aspect::Keys => Some(TypeKind::Map).filter(|_| has_no_type),
        _ => None,
    };
    let shape = provided.filter(|_| !has_no_type).or(declared).or(by_test);
    let raw = bench.editor.code(hop.expr);
    let typed = match (shape.and_then(conversion), constraint) {
        _ if !has_no_type => raw,
        (_, Some(constraint)) if bench.cli.has_assume_functions() => {
            Code::call("convert", format!("{raw}, {}", bench.editor.code(constraint)))
        }
        (Some(function), _) => Code::call(function, raw),
        (None, _) => raw,
    };
    UnknownValue { hop, aspects: vec![&hop.need.aspect], shape, typed }
}

/// The type constraint of a variable that the value is passed to as it is.
fn declared_type<'a>(hop: &Hop, end: &Hop<'a>) -> Option<&'a Expr> {
    let same_need = end.route().into_iter().filter(|it| it.need == hop.need);
    let mut constraints = same_need.filter_map(|it| match it.expr.reference()[..] {
        ["var", name] => it.scope.module().variable(name)?.value("type"),
        _ => None,
    });
    constraints.find(|it| !matches!(Type::of(it), Type::Any))
}

/// The type of the part of the resource at which the route ends.
fn shape_in_schema(bench: &Workbench, finding: &Finding, end: &Hop) -> Option<TypeKind> {
    let instance = finding.instance.as_ref()?;
    let block = instance.block?;
    // The path starts with the rest of the block's name, and the instance's key.
    let skipped = block.name().matches('.').count() + usize::from(block.repetition().is_some());
    let path = end.need.path.get(skipped..)?.iter().map(|step| match step {
        Step::Key(key) => Some(&**key),
        Step::Any | Step::Splat(_) | Step::Flattened => None,
    });
    let name = block.name();
    let (resource_type, _) = name.rsplit_once('.')?;
    let path: Vec<_> = path.collect();
    if let Some(schemas) = bench.schemas {
        return schemas.shape(resource_type, &path);
    }
    // The CLI's own provider is the same everywhere, and an object in state shows its strings.
    match (resource_type, &path[..]) {
        ("data.terraform_remote_state", _) => Some(TypeKind::Dynamic),
        ("terraform_data", [Some("id")]) => Some(TypeKind::Text),
        (_, [Some(name)]) => {
            instance.change.whole().before[name].is_string().then_some(TypeKind::Text)
        }
        _ => None,
    }
}

fn shape_of_type(declared: Type) -> Option<TypeKind> {
    match declared {
        Type::Text => Some(TypeKind::Text),
        Type::Number => Some(TypeKind::Number),
        Type::Bool => Some(TypeKind::Bool),
        Type::List(_) => Some(TypeKind::List),
        Type::Set(_) => Some(TypeKind::Set),
        Type::Map(_) => Some(TypeKind::Map),
        Type::Tuple(_) | Type::Object(_) => Some(TypeKind::Structure),
        Type::Any => None,
    }
}

fn conversion(shape: TypeKind) -> Option<&'static str> {
    match shape {
        TypeKind::Text => Some("tostring"),
        TypeKind::Number => Some("tonumber"),
        TypeKind::Bool => Some("tobool"),
        TypeKind::List => Some("tolist"),
        TypeKind::Set => Some("toset"),
        TypeKind::Map => Some("tomap"),
        TypeKind::Structure | TypeKind::Dynamic => None,
    }
}
