//! From a configuration and a prior state to the planned state.
//!
//! The CLI's proposed state is not used: it cannot tell a default from a value left over in state.

use super::pairing::{self, Counterparts};
use super::{rules, spelling};
use crate::schema::nested::{update_attributes, update_objects};
use crate::schema::{Attribute, Body, Mode};
use crate::value::{Object, Value};

/// The plan as defaults and rules make it, before behaviour has seen it.
///
/// In an update, what behaviour fills is unknown because it might change. That alone is neither a
/// change nor a reason to replace, so both are judged on the state *at rest*: the plan with those
/// attributes as they were.
pub struct Draft {
    pub planned: Object,
    /// The state at rest, or `None` if it is the same as `planned`.
    at_rest: Option<Object>,
}

impl Draft {
    pub fn new(body: &Body, prior: Option<&Object>, config: &Object) -> Self {
        Self::with_past(body, prior, prior, config)
    }

    /// Drafts a plan. `past` is the prior state as the rules are to see it.
    pub fn with_past(
        body: &Body,
        prior: Option<&Object>,
        past: Option<&Object>,
        config: &Object,
    ) -> Self {
        let mut planned = config.clone();
        reduce_to_arguments(body, &mut planned);
        if let Some(prior) = prior {
            spelling::keep(body, &mut planned, prior);
        }
        rules::plan(body, past, &mut planned);
        if !body.any(Attribute::is_filled_by_hand) {
            return Self { planned, at_rest: None };
        }

        let mut at_rest = planned.clone();
        carry_over(body, &mut at_rest, prior, Keep::All);
        if prior.is_none() || prior == Some(&at_rest) {
            return Self { planned: at_rest, at_rest: None };
        }
        carry_over(body, &mut planned, prior, Keep::Stable);
        Self { planned, at_rest: Some(at_rest) }
    }

    pub fn at_rest(&self) -> &Object {
        self.at_rest.as_ref().unwrap_or(&self.planned)
    }

    /// The state at rest, with the changes that behaviour made to this draft. `returned` is the
    /// plan as behaviour left it.
    pub fn at_rest_after(&self, body: &Body, returned: &Object) -> Object {
        let mut result = returned.clone();
        if let Some(at_rest) = &self.at_rest {
            rest_untouched(body, &mut result, &self.planned, at_rest);
        }
        result
    }
}

/// Keeps only the arguments that state stores, and fills in their defaults. Read-only and
/// write-only attributes become null.
pub fn reduce_to_arguments(body: &Body, object: &mut Object) {
    update_attributes(body, object, |attribute, value| {
        if attribute.write_only || attribute.mode == Mode::Computed {
            *value = Value::Null(attribute.ty());
        } else if value.is_null()
            && let Some(default) = &attribute.default
        {
            *value = default.clone();
        } else if let Some(body) = attribute.body() {
            update_objects(value, |_, object| reduce_to_arguments(body, object));
        }
    });
}

#[derive(Clone, Copy, PartialEq)]
enum Keep {
    All,
    Stable,
}

/// Gives each attribute that hand-written behaviour fills its prior value, or else an unknown.
fn carry_over(body: &Body, object: &mut Object, prior: Option<&Object>, keep: Keep) {
    update_attributes(body, object, |attribute, value| {
        let held = prior.map(|prior| &prior[attribute.name]);
        if attribute.is_filled_by_hand() && value.is_null() {
            *value = match held {
                Some(held) if keep == Keep::All || attribute.stable => held.clone(),
                _ => Value::unknown(attribute.ty()),
            };
        } else if let Some(body) = attribute.body() {
            let priors = match (held, keep) {
                (None, _) => Vec::new(),
                (Some(held), Keep::All) => pairing::in_place(attribute, value, held),
                (Some(held), Keep::Stable) => pairing::through_moves(attribute, value, held),
            };
            let mut priors = priors.into_iter();
            update_objects(value, |_, object| {
                carry_over(body, object, priors.next().flatten(), keep);
            });
        }
    });
}

/// Gives each part of `returned` that is still as in `draft` its value at rest. An unknown that
/// was only refined counts as untouched.
fn rest_untouched(body: &Body, returned: &mut Object, draft: &Object, at_rest: &Object) {
    update_attributes(body, returned, |attribute, value| {
        let drafted = &draft[attribute.name];
        let resting = &at_rest[attribute.name];
        let is_still_unknown = !value.is_known() && !drafted.is_known();
        if is_still_unknown || value == drafted {
            *value = resting.clone();
        } else if let Some(body) = attribute.body() {
            let drafted = Counterparts::within(attribute, drafted);
            let resting = Counterparts::within(attribute, resting);
            update_objects(value, |step, object| {
                if let Some(draft) = drafted.of(step.as_ref(), object)
                    && let Some(at_rest) = resting.of(step.as_ref(), object)
                {
                    rest_untouched(body, object, draft, at_rest);
                }
            });
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lifecycle::{replace, unknowns};
    use crate::schema::{Nesting, Replace};
    use crate::value::Type;

    const NESTINGS: [Nesting; 4] = [Nesting::Single, Nesting::List, Nesting::Set, Nesting::Map];

    /// A body whose `disk` forces replacement as a whole, and has two attributes that behaviour
    /// fills.
    fn body(nesting: Nesting) -> Body {
        let disk = Body::new([
            Attribute::new("name", Mode::Required, Type::String),
            Attribute::new("id", Mode::Computed, Type::String),
            Attribute::new("snapshot", Mode::Computed, Type::String).stable(),
        ]);
        Body::new([
            Attribute::new("note", Mode::Optional, Type::String),
            Attribute::nested("disk", Mode::Optional, nesting, disk)
                .forces_replacement(Replace::OnChange),
        ])
    }

    fn state(nesting: Nesting, note: &str, id: Value) -> Object {
        let snapshot = Value::Null(Type::String);
        let disk = Value::object([("name", "a".into()), ("id", id), ("snapshot", snapshot)]);
        let disk = match nesting {
            Nesting::Single | Nesting::Group => disk,
            Nesting::List => Value::list(disk.ty(), [disk]),
            Nesting::Set => Value::set(disk.ty(), [disk]),
            Nesting::Map => Value::map(disk.ty(), [("k", disk)]),
        };
        Object::from([("note".to_owned(), note.into()), ("disk".to_owned(), disk)])
    }

    #[test]
    fn in_every_nesting_only_what_behaviour_changed_forces_replacement() {
        let mut refined = Value::unknown(Type::String);
        if let Value::Unknown(_, refinements) = &mut refined {
            refinements.is_null = Some(false);
        }
        for nesting in NESTINGS {
            let body = body(nesting);
            let prior = state(nesting, "old", "1".into());
            let config = state(nesting, "new", Value::Null(Type::String));
            let draft = Draft::new(&body, Some(&prior), &config);
            // The null `snapshot` is stable, so it stays null.
            assert_eq!(draft.planned, state(nesting, "new", Value::unknown(Type::String)));

            for (id, replaces) in [
                (Value::unknown(Type::String), false),
                (refined.clone(), false),
                ("1".into(), false),
                ("2".into(), true),
                (Value::Null(Type::String), true),
            ] {
                let at_rest = draft.at_rest_after(&body, &state(nesting, "new", id.clone()));
                let paths = replace::paths(&body, &prior, &at_rest);
                assert_eq!(!paths.is_empty(), replaces, "{id:?} in {nesting:?}");
            }
        }
    }

    #[test]
    fn in_every_nesting_an_unknown_leaf_becomes_null_alone() {
        for nesting in NESTINGS {
            let mut left = Value::Object(state(nesting, "a", Value::unknown(Type::String)));
            assert!(unknowns::first(&left).is_some_and(|path| path.to_string().ends_with(".id")));
            unknowns::make_null(&mut left);
            assert_eq!(left, Value::Object(state(nesting, "a", Value::Null(Type::String))));
        }
    }
}
