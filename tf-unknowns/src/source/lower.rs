//! From the parser's expressions to ours.

use std::ops::Range;

use hcl_edit::Span as _;
use hcl_edit::expr::{self as hcl, Expression, ObjectKey, TraversalOperator, UnaryOperator};
use hcl_edit::template::{Directive, Element, Template};
use hcl_edit::{Decorated, Ident};

use super::expr::{Access, Call, Conditional, Entry, Expr, Kind, Loop, LoopNames, Numbering};
use super::files::Span;
use super::respelling::{Original, Originals};

/// Turns what was parsed of one text into [`Expr`]s.
pub struct Lowering<'a> {
    pub file: usize,
    pub numbering: &'a mut Numbering,
    /// For text that was decoded from a JSON string: where in the file each of its bytes is.
    pub positions: Option<&'a [usize]>,
    pub originals: &'a Originals,
}

impl Lowering<'_> {
    pub fn span(&self, range: Option<Range<usize>>) -> Span {
        let Range { start, end } = range.unwrap_or_default();
        Span { file: self.file, start: self.in_file(start), end: self.in_file(end) }
    }

    pub fn expr(&mut self, expr: &Expression) -> Expr {
        let span = self.span(expr.span());
        let kind = match expr {
            Expression::Parenthesis(inner) => return self.expr(inner.inner()),
            Expression::StringTemplate(template) => return self.template(template, span),
            Expression::HeredocTemplate(heredoc) => return self.template(&heredoc.template, span),
            Expression::Traversal(traversal) => return self.traversal(traversal, span),
            Expression::Null(_) => Kind::Null,
            Expression::Bool(value) => Kind::Bool(*value.value()),
            Expression::Number(number) => Kind::Number(number.as_f64().unwrap_or(f64::NAN)),
            Expression::String(text) => match self.restored(expr.span()) {
                Some(original) => return original,
                None => Kind::Text(text.as_str().into()),
            },
            Expression::Variable(name) => Kind::Name(name.as_str().into()),
            Expression::Array(items) => Kind::Tuple(items.iter().map(|it| self.expr(it)).collect()),
            Expression::Object(object) => self.object(object),
            Expression::Conditional(it) => Kind::Conditional(Box::new(Conditional {
                condition: self.expr(&it.cond_expr),
                then: self.expr(&it.true_expr),
                otherwise: self.expr(&it.false_expr),
            })),
            Expression::FuncCall(call) => self.call(call),
            Expression::UnaryOp(it) => match it.operator.value() {
                UnaryOperator::Not => Kind::Not(Box::new(self.expr(&it.expr))),
                UnaryOperator::Neg => Kind::Negative(Box::new(self.expr(&it.expr))),
            },
            Expression::BinaryOp(it) => {
                let (left, right) = (self.expr(&it.lhs_expr), self.expr(&it.rhs_expr));
                Kind::Binary(Box::new(left), *it.operator.value(), Box::new(right))
            }
            Expression::ForExpr(it) => Kind::Loop(Box::new(Loop {
                names: loop_names(it.intro.key_var.as_ref(), &it.intro.value_var),
                collection: self.expr(&it.intro.collection_expr),
                key: it.key_expr.as_ref().map(|key| self.expr(key)),
                value: self.expr(&it.value_expr),
                is_grouping: it.grouping,
                filter: it.cond.as_ref().map(|filter| self.expr(&filter.expr)),
            })),
        };
        self.numbering.expr(span, kind)
    }

    pub fn template(&mut self, template: &Template, span: Span) -> Expr {
        let elements: Vec<_> = template.iter().collect();
        let kind = match elements[..] {
            // "${x}" is x itself, of whatever type.
            [Element::Interpolation(only)] => return self.expr(&only.expr),
            [Element::Literal(only)] => Kind::Text(only.as_str().into()),
            [] => Kind::Text("".into()),
            _ => Kind::Template(elements.iter().map(|it| self.template_part(it, span)).collect()),
        };
        self.numbering.expr(span, kind)
    }

    fn template_part(&mut self, element: &Element, span: Span) -> Expr {
        let kind = match element {
            Element::Interpolation(interpolation) => return self.expr(&interpolation.expr),
            Element::Literal(text) => Kind::Text(text.as_str().into()),
            Element::Directive(directive) => match &**directive {
                Directive::If(it) => {
                    let nothing = Template::new();
                    let otherwise = it.else_expr.as_ref().map_or(&nothing, |it| &it.template);
                    Kind::Conditional(Box::new(Conditional {
                        condition: self.expr(&it.if_expr.cond_expr),
                        then: self.template(&it.if_expr.template, span),
                        otherwise: self.template(otherwise, span),
                    }))
                }
                Directive::For(it) => Kind::Loop(Box::new(Loop {
                    names: loop_names(it.for_expr.key_var.as_ref(), &it.for_expr.value_var),
                    collection: self.expr(&it.for_expr.collection_expr),
                    key: None,
                    value: self.template(&it.for_expr.template, span),
                    is_grouping: false,
                    filter: None,
                })),
            },
        };
        self.numbering.expr(span, kind)
    }

    fn object(&mut self, object: &hcl::Object) -> Kind {
        let entries = object.iter().map(|(key, value)| {
            let key = match key {
                ObjectKey::Ident(name) => match self.restored(name.span()) {
                    Some(original) => original,
                    None => self.word(name, self.span(name.span())),
                },
                ObjectKey::Expression(key) => self.expr(key),
            };
            Entry { key, value: self.expr(value.expr()) }
        });
        Kind::Object(entries.collect())
    }

    fn call(&mut self, call: &hcl::FuncCall) -> Kind {
        let words = call.name.namespace.iter().chain([&call.name.name]);
        let name = words.map(|word| word.as_str()).collect::<Vec<_>>().join("::");
        Kind::Call(Call {
            name: name.trim_start_matches("core::").to_owned(),
            arguments: call.args.iter().map(|argument| self.expr(argument)).collect(),
            spreads_last: call.args.expand_final(),
        })
    }

    fn traversal(&mut self, traversal: &hcl::Traversal, span: Span) -> Expr {
        let mut base = self.expr(&traversal.expr);
        let mut accesses = Vec::new();
        let mut is_in_old_splat = false;
        for operator in &traversal.operators {
            let access = match operator.value() {
                TraversalOperator::GetAttr(name) => Access::Index(self.word(name, span)),
                TraversalOperator::LegacyIndex(index) => {
                    Access::Index(self.word(&index.value().to_string(), span))
                }
                TraversalOperator::AttrSplat(_) => {
                    is_in_old_splat = true;
                    Access::Splat
                }
                TraversalOperator::FullSplat(_) => Access::Splat,
                TraversalOperator::Index(key) => {
                    // In `a.*.b[0]`, unlike `a[*].b[0]`, the index applies to the whole list.
                    if std::mem::take(&mut is_in_old_splat) {
                        let list = Kind::Traversal(Box::new(base), std::mem::take(&mut accesses));
                        base = self.numbering.expr(span, list);
                    }
                    Access::Index(self.expr(key))
                }
            };
            accesses.push(access);
        }
        self.numbering.expr(span, Kind::Traversal(Box::new(base), accesses))
    }

    /// What the file has in this range, if the parser was shown something else.
    fn restored(&mut self, range: Option<Range<usize>>) -> Option<Expr> {
        let (span, range) = (self.span(range.clone()), range?);
        Some(match self.originals.get(&range)? {
            Original::EmptyText => self.word("", span),
            Original::Key(Expression::Variable(name)) => self.word(name, span),
            Original::Key(key) => {
                let positions = (range.start..=range.end).map(|position| self.in_file(position));
                let positions: Vec<_> = positions.collect();
                let mut lowering = Lowering {
                    file: self.file,
                    numbering: self.numbering,
                    positions: Some(&positions),
                    originals: &Originals::new(),
                };
                lowering.expr(key)
            }
        })
    }

    fn in_file(&self, position: usize) -> usize {
        self.positions.map_or(position, |all| all[position])
    }

    fn word(&mut self, word: &str, span: Span) -> Expr {
        self.numbering.expr(span, Kind::Text(word.into()))
    }
}

fn loop_names(key: Option<&Decorated<Ident>>, value: &Ident) -> LoopNames {
    LoopNames::Variables { key: key.map(|key| key.as_str().into()), value: value.as_str().into() }
}
