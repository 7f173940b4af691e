//! The rules of binary operators. A comparison with a constant needs less than the value.

use super::rules::Rules;
use super::{Aspect, Need, Written};
use crate::source::expr::{Expr, Operator};

impl<'a> Rules<'a> {
    pub fn binary(&mut self, left: &'a Expr, operator: Operator, right: &'a Expr) {
        if self.written(self.hop.expr).is_some() {
            return;
        }
        let of_left = compared(operator, self.written(right));
        let of_right = compared(mirrored(operator), self.written(left));
        self.need(left, Need::of(of_left));
        self.need(right, Need::of(of_right));
    }
}

/// What `x OPERATOR other` needs of `x`.
fn compared(operator: Operator, other: Option<Written>) -> Aspect {
    use Operator::{Eq, Greater, GreaterEq, Less, LessEq, NotEq};

    match (operator, other) {
        (Eq | NotEq, Some(Written::Null)) => Aspect::Null,
        (Eq | NotEq, Some(Written::Text(text))) => Aspect::Equals(text),
        (Eq | NotEq, Some(Written::List(0))) => Aspect::Elements,
        (Eq | NotEq, Some(Written::Map(keys))) if keys.is_empty() => Aspect::Elements,
        (Eq | NotEq | Greater | LessEq, Some(Written::Number(0.0)))
        | (GreaterEq | Less, Some(Written::Number(1.0))) => Aspect::Zero,
        _ => Aspect::Value,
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
