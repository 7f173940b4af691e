//! The rules of operators. A comparison with a constant needs less than the value.

use super::hop::Hop;
use super::need::{Aspect, Need};
use super::rules::Rules;
use super::shape::Shape;
use super::written::Written;
use crate::source::expr::{Conditional, Expr, Kind, Operator};

impl<'a> Rules<'a> {
    pub fn binary(&mut self, left: &'a Expr, operator: Operator, right: &'a Expr) {
        use Operator::{
            And, Div, Eq, Greater, GreaterEq, Less, LessEq, Minus, Mod, Mul, NotEq, Or, Plus,
        };

        if self.written(self.hop.expr).is_some() {
            return;
        }
        match operator {
            And | Or if self.context.short_circuits => self.short_circuit(operator),
            And | Or | Div | Minus | Mod | Mul | Plus => self.need_values([left, right]),
            Eq | NotEq | Greater | GreaterEq | Less | LessEq => {
                self.compared(left, operator, right);
                self.compared(right, mirrored(operator), left);
            }
        }
    }

    pub fn conditional(&mut self, it: &'a Conditional, need: &Need) {
        match self.written(&it.condition).and_then(|condition| condition.as_bool()) {
            Some(true) => _ = self.need(&it.then, need.clone()),
            Some(false) => _ = self.need(&it.otherwise, need.clone()),
            None => {
                let is_certain = !self.may_agree(it, need);
                self.need(&it.condition, Need::VALUE).exact_if(is_certain);
                self.need(&it.then, need.clone()).exact_if(false);
                self.need(&it.otherwise, need.clone()).exact_if(false);
            }
        }
    }

    /// Whether what both branches have in common may meet the need, whichever is taken.
    fn may_agree(&self, it: &'a Conditional, need: &Need) -> bool {
        let branches = [&it.then, &it.otherwise].map(|branch| self.written(branch));
        let differ_in = |test: fn(&Written) -> Option<usize>| match &branches {
            [Some(then), Some(otherwise)] => test(then) != test(otherwise),
            _ => false,
        };
        match need.own() {
            Some(Aspect::Null) => !branches.contains(&Some(Written::Null)),
            Some(Aspect::Zero) => !differ_in(|it| it.as_number().map(|it| usize::from(it == 0.0))),
            Some(Aspect::Empty) => !differ_in(|it| it.keys().map(|keys| keys.len().min(1))),
            Some(Aspect::Keys | Aspect::Length | Aspect::Elements) => {
                !differ_in(|it| it.keys().map(|keys| keys.len()))
            }
            Some(Aspect::Value | Aspect::Equals(_) | Aspect::StartsWith(_) | Aspect::Way) => false,
            None => need.is_about_size(),
        }
    }

    /// The rule of a chain of `&&` or `||`, where the CLI short-circuits. In `a && b && c`, one
    /// operand that is known to be false settles it. So an unknown one surely counts only if each
    /// of the others is spelled out, or is unknown too.
    fn short_circuit(&mut self, operator: Operator) {
        let (mut operands, mut waiting) = (Vec::new(), vec![self.hop.expr]);
        while let Some(expr) = waiting.pop() {
            match &expr.kind {
                Kind::Binary(left, inner, right) if *inner == operator => {
                    waiting.extend([&**right, &**left]);
                }
                _ if self.written(expr).is_some() => {}
                _ => operands.push(expr),
            }
        }
        if operands.len() > 1 {
            let start = |operand| Hop::start(operand, self.hop.scope.clone(), Need::VALUE);
            self.provisos = operands.iter().copied().map(start).collect();
        }
        self.need_values(operands);
    }

    /// What `operand OPERATOR other` needs of the operand.
    fn compared(&mut self, operand: &'a Expr, operator: Operator, other: &'a Expr) {
        use Operator::{Eq, Greater, LessEq, NotEq};

        let constant = self.written(other);
        let aspect = match (operator, &constant) {
            (Eq | NotEq, Some(Written::Null)) => {
                self.need(operand, Need::of(Aspect::Null));
                return;
            }
            (Eq | NotEq, Some(Written::Text(text))) => Aspect::Equals(text.clone()),
            (Eq | NotEq, Some(Written::List(0))) => Aspect::Elements,
            (Eq | NotEq, Some(Written::Map(keys))) if keys.is_empty() => Aspect::Elements,
            // `>= 1` is not among these: the CLI asks whether it is greater, and whether equal.
            (Eq | NotEq | Greater | LessEq, Some(Written::Number(0.0))) => Aspect::Zero,
            _ => Aspect::Value,
        };
        let shape = self.shape(operand);
        let is_settled_by_type =
            matches!(operator, Eq | NotEq) && may_differ_in_type(shape, self.shape(other));
        let is_positive = constant.and_then(|it| it.as_number()).is_some_and(|it| it > 0.0);
        let is_settled_by_range =
            aspect == Aspect::Value && (shape.may_be_bounded || shape.is_length && !is_positive);
        self.need(operand, Need::of(aspect)).exact_if(!is_settled_by_type && !is_settled_by_range);
    }
}

/// Whether two values may differ in type, in which case the CLI knows that they are unequal. A
/// list's type is not a tuple's.
fn may_differ_in_type(one: Shape, other: Shape) -> bool {
    match (one.of, other.of) {
        (Some(one), Some(other)) => one != other || !one.is_scalar(),
        (Some(only), None) | (None, Some(only)) => !only.is_scalar(),
        (None, None) => false,
    }
}

fn mirrored(operator: Operator) -> Operator {
    match operator {
        Operator::Less => Operator::Greater,
        Operator::Greater => Operator::Less,
        Operator::LessEq => Operator::GreaterEq,
        Operator::GreaterEq => Operator::LessEq,
        other => other,
    }
}
