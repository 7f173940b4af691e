//! The way from the expression that makes the keys to the `for_each` that takes them.

use super::readers::{Readers, keeps_keys};
use crate::address::Address;
use crate::explain::Problem;
use crate::explain::ProblemKind;
use crate::remedy::edit::{Code, Editor, TextChange, names};
use crate::remedy::evaluation::{is_pure, stands_alone, words_of};
use crate::source::expr::{Expr, Kind};
use crate::source::{Block, BlockKind, Span, Type};
use crate::walk::{Aspect, Context, Hop, Scope};

pub struct KeyFlow<'h, 'a> {
    /// The block with the `for_each`.
    pub block: &'a Block,
    /// The expression that makes the keys: a `toset`, or a map with computed keys. They reach the
    /// `for_each` unchanged.
    pub maker: &'h Hop<'a>,
}

/// What comes of putting a new map in the maker's place.
pub struct Placed {
    pub changes: Vec<TextChange>,
    /// The blocks whose keys change, as seen from the maker's module.
    pub blocks: Vec<Address>,
    /// What reads the keys, and is not mended by the changes.
    pub other_readers: Vec<Span>,
}

impl<'h, 'a> KeyFlow<'h, 'a> {
    /// The flow on the problem's first route that passes a maker, if that maker is the user's code.
    pub fn of(problem: &'h Problem<'a>, editor: Editor) -> Option<Self> {
        let (block, _) =
            problem.subject.as_ref().filter(|_| problem.kind == ProblemKind::ForEach)?;
        let mut ends = problem.findings.iter().flat_map(|finding| &finding.routes);
        let maker = ends.find_map(|end| maker_before(end))?;
        (block.kind != BlockKind::Import && editor.can_edit_at(maker))
            .then_some(Self { block, maker })
    }

    /// Whether the cause at the end of this route is one that new keys do away with.
    pub fn covers(&self, end: &Hop<'a>) -> bool {
        maker_before(end).is_some_and(|maker| maker.expr.id == self.maker.expr.id)
    }

    /// Whether a loop gives this name a meaning at the maker, or anywhere in the block.
    pub fn is_bound(&self, name: &str) -> bool {
        let mut inside = self.block.arguments.iter().flat_map(|it| it.value.descendants());
        self.maker.scope.binds(name)
            || inside
                .any(|it| matches!(&it.kind, Kind::Loop(it) if names::declares(&it.names, name)))
    }

    /// Whether the state has any instance of the block. If the maker is in the block's module,
    /// every call of that module counts.
    pub fn has_instances(&self, context: Context<'a>) -> bool {
        let gate = self.maker.route()[0].scope.top();
        let is_affected = |scope: &Scope<'a>| match self.is_beside_gate() {
            true => std::ptr::eq(scope.module(), gate.module()),
            false => scope == gate,
        };
        let stored = context.plan.map_or(&[][..], |plan| &plan.stored);
        !stored.is_empty()
            && context.modules().into_iter().filter(is_affected).any(|scope| {
                let block = scope.address(&self.block.name());
                stored.iter().any(|it| block.contains(&it.address))
            })
    }

    /// Makes the changes by which `map` gives the keys in place of the maker. `old_key` is what
    /// each `each.key` becomes, in the blocks beside the maker.
    pub fn put_in_place(
        &self,
        editor: Editor,
        map: &Code,
        old_key: Option<&Code>,
    ) -> Option<Placed> {
        let route = self.maker.route();
        let (mut changes, carriers) = match self.can_move_to_gate(editor) {
            true => (vec![editor.replace(route[0].expr, map)], &route[..1]),
            false => (self.at_maker(editor, map)?, &route[..]),
        };
        let (mut blocks, mut other_readers) = (Vec::new(), Vec::new());
        for (scope, path) in self.modules()? {
            let in_module = carriers.iter().filter(|hop| *hop.scope.top() == scope);
            let mut carriers: Vec<_> = (in_module.filter(|hop| hop.is_reference()))
                .filter(|hop| hop.expr.id != route[0].expr.id || carriers.len() > 1)
                .map(|hop| hop.expr.reference().join("."))
                .collect();
            let gate = (scope == *route[0].scope.top()).then_some(self.block);
            carriers.extend(gate.map(Block::name));
            let readers = Readers::of(scope.module(), carriers, gate);
            blocks.extend(readers.blocks.iter().map(|block| path.join(&block.name(), None)));
            other_readers.extend(readers.others);
            for (block, key) in readers.each_keys {
                let is_fed_directly = self.is_beside_gate() && std::ptr::eq(block, self.block);
                match old_key.filter(|_| is_fed_directly && self.keeps_values()) {
                    Some(old_key) if editor.can_edit(key) => {
                        changes.push(editor.replace(key, old_key))
                    }
                    _ => other_readers.push(key.span),
                }
            }
        }
        other_readers.sort_unstable();
        other_readers.dedup_by_key(|span| editor.files.place(*span));
        Some(Placed { changes, blocks, other_readers })
    }

    fn is_beside_gate(&self) -> bool {
        self.maker.route().iter().all(|hop| hop.scope.top() == self.maker.scope.top())
    }

    /// Whether `each.value` is the maker's value, which a loop on the way could have changed.
    fn keeps_values(&self) -> bool {
        self.before_maker().iter().all(|hop| !matches!(hop.expr.kind, Kind::Loop(_)))
    }

    /// Whether the new map can be written in the `for_each` itself. That leaves a local on the way
    /// as it is, for any other readers.
    fn can_move_to_gate(&self, editor: Editor) -> bool {
        let only_names = |hop: &&Hop| match hop.expr.kind {
            Kind::Name(_) | Kind::Object(_) => true,
            _ => words_of(hop.expr).is_some(),
        };
        let Hop { expr, scope, .. } = self.maker;
        self.is_beside_gate()
            && self.before_maker().iter().all(only_names)
            && stands_alone(expr, scope)
            && (is_pure(expr) || self.before_maker().is_empty())
            && editor.can_edit(self.maker.route()[0].expr)
    }

    /// The changes that put the map where the maker stands. The other branch of a conditional on
    /// the way has to be empty, and becomes an empty map.
    fn at_maker(&self, editor: Editor, map: &Code) -> Option<Vec<TextChange>> {
        let route = self.maker.route();
        if self.maker.expr.as_call("toset").is_some() && !self.can_become_a_map() {
            return None;
        }
        let mut changes = vec![editor.replace(self.maker.expr, map)];
        for pair in route.windows(2) {
            let Kind::Conditional(it) = &pair[0].expr.kind else { continue };
            let other = if it.then.id == pair[1].expr.id { &it.otherwise } else { &it.then };
            match &list_in_set(other).unwrap_or(other).kind {
                Kind::Object(entries) if entries.is_empty() => {}
                Kind::Tuple(items) if items.is_empty() && editor.can_edit(pair[0].expr) => {
                    changes.push(editor.replace(other, &Code::term("{}")));
                }
                _ => return None,
            }
        }
        Some(changes)
    }

    /// Whether a map can take the place of the maker's set. It cannot if a local holds the set for
    /// others, or a variable's type asks for one.
    fn can_become_a_map(&self) -> bool {
        self.before_maker().iter().all(|hop| match hop.expr.reference()[..] {
            ["var", name, ..] => matches!(hop.scope.module().type_of_variable(name), Type::Any),
            ["local", ..] => false,
            _ => true,
        })
    }

    /// The modules from the maker's down to the block's, each with its address from the maker's.
    /// `None` if the keys come out of a module, whose other callers would get the new ones too.
    fn modules(&self) -> Option<Vec<(Scope<'a>, Address)>> {
        let mut scope = self.maker.route()[0].scope.top().clone();
        let mut calls = Vec::new();
        while scope != *self.maker.scope.top() {
            let (call, outside) = scope.caller()?;
            calls.push((call, std::mem::replace(&mut scope, outside.top().clone())));
        }
        let mut modules = vec![(scope, Address::ROOT)];
        let mut path = Address::ROOT;
        for (call, inside) in calls.into_iter().rev() {
            path = path.join(&call.name(), None);
            modules.push((inside, path.clone()));
        }
        Some(modules)
    }

    fn before_maker(&self) -> Vec<&'h Hop<'a>> {
        self.maker.from.as_deref().map(Hop::route).unwrap_or_default()
    }
}

/// The argument of a `toset`, without the functions that a set makes needless.
pub fn list_in_set(set: &Expr) -> Option<&Expr> {
    let mut list = set.as_call("toset")?.first()?;
    while let Some([inner]) =
        ["distinct", "sort", "tolist"].iter().find_map(|name| list.as_call(name))
    {
        list = inner;
    }
    Some(list)
}

fn maker_before<'h, 'a>(end: &'h Hop<'a>) -> Option<&'h Hop<'a>> {
    let route = end.route();
    let position = route.windows(2).position(|pair| !passes_keys_on(pair[0], pair[1].expr))?;
    let (hop, next) = (route[position], route[position + 1].expr.id);
    let makes_keys = match &hop.expr.kind {
        Kind::Call(call) => call.name == "toset",
        Kind::Loop(it) => it.key.as_ref().is_some_and(|key| key.id == next),
        Kind::Object(entries) => entries.iter().any(|entry| entry.key.id == next),
        _ => false,
    };
    (makes_keys && matches!(hop.need.own(), Some(Aspect::Keys | Aspect::Elements))).then_some(hop)
}

/// Whether the keys that the hop is asked for are those of the next expression, or inside it.
fn passes_keys_on(hop: &Hop, next: &Expr) -> bool {
    match &hop.expr.kind {
        Kind::Name(_) => true,
        Kind::Traversal(base, _) => base.id == next.id,
        Kind::Conditional(it) => it.condition.id != next.id,
        Kind::Call(call) => call.name == "tomap",
        Kind::Loop(it) => {
            keeps_keys(it)
                && (it.collection.id == next.id
                    || it.key.as_ref().is_some_and(|it| it.id == next.id))
        }
        Kind::Object(entries) => {
            hop.need.own().is_none() && entries.iter().any(|entry| entry.value.id == next.id)
        }
        _ => false,
    }
}
