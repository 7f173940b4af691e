//! The attributes of an object, from its fields in a create, an update and an answer.

use std::collections::{BTreeMap, BTreeSet};

use codegen::model::Kind;
use heck::ToSnakeCase;

use super::guess::{Guess, Guesses};
use super::shape::{Field, Fields, Shape};
use crate::new::yaml::{Mapping, NOT_DESCRIBED, indented};

/// The last word of the name of a field that is likely a secret.
const SECRET_ENDINGS: [&str; 10] = [
    "password",
    "passphrase",
    "secret",
    "token",
    "api_key",
    "private_key",
    "secret_key",
    "credentials",
    "authorization",
    "authorization_header",
];
/// The most choices that a `one_of` gets, which is the most that a list in a schema file may have.
const MAX_CHOICES: usize = 100;

/// One thing as the create, the update and the answer each have it, if they do.
#[derive(Clone, Copy)]
pub struct Sides<T> {
    pub create: Option<T>,
    pub update: Option<T>,
    pub answer: Option<T>,
}

/// Where an object stands.
#[derive(Clone, Default)]
pub struct Place {
    /// Its path, for the list of guesses.
    pub path: String,
    pub is_nested: bool,
    pub in_collection: bool,
    pub is_in_resource: bool,
}

#[derive(Default)]
pub struct Members {
    pub keys: Mapping,
    /// The lines that a configuration must have.
    pub example: String,
    /// The name of each attribute, by that of its field.
    pub names: BTreeMap<String, String>,
    taken: BTreeSet<String>,
    has_secret: bool,
    /// A required string by which the elements of a list can be told apart.
    label: Option<String>,
}

/// What one field comes to.
struct Member {
    keys: Mapping,
    is_required: bool,
    has_secret: bool,
    sample: String,
}

impl Members {
    /// Adds an argument that is in a path and in no body.
    pub fn add_parameter(&mut self, name: &str, forces_replacement: bool) {
        let mut keys = Mapping::default();
        keys.text("type", "string");
        keys.flag("required", true);
        keys.flag("forces_replacement", forces_replacement);
        keys.flag_unless("on_wire", false);
        keys.text("description", NOT_DESCRIBED);
        self.keys.nested(name, &keys);
        self.example += &format!("{name} = \"example\"\n");
        self.taken.insert(name.to_owned());
    }

    /// Adds an attribute for each field of an object. `key` is the field that identifies the object
    /// in its path.
    pub fn add_fields(
        &mut self,
        object: Sides<&Fields>,
        key: Option<&str>,
        place: &Place,
        guesses: &mut Guesses,
    ) {
        let all = [object.create, object.update, object.answer].into_iter().flatten();
        for wire_name in all.flat_map(Fields::keys).collect::<BTreeSet<_>>() {
            let place = Place { path: format!("{}.{wire_name}", place.path), ..place.clone() };
            let Some(name) = self.name_for(wire_name, &place, guesses) else { continue };
            let field = object.and_then(|fields| fields.get(wire_name));
            let mut member =
                match member(&name, field, object, key == Some(wire_name), &place, guesses) {
                    Ok(member) => member,
                    Err(guess) => {
                        guesses.add(guess, &place.path);
                        continue;
                    }
                };
            if name != *wire_name {
                member.keys.text("wire_name", wire_name);
            }
            if member.is_required {
                self.example += &format!("{name} = {}\n", member.sample);
                if matches!(name.as_str(), "id" | "name" | "key" | "username") {
                    self.label = Some(name.clone());
                }
            }
            self.has_secret |= member.has_secret;
            self.keys.nested(&name, &member.keys);
            self.names.insert(wire_name.clone(), name);
        }
    }

    fn name_for(
        &mut self,
        wire_name: &str,
        place: &Place,
        guesses: &mut Guesses,
    ) -> Option<String> {
        let mut name = wire_name.to_snake_case();
        let is_reserved =
            !place.is_nested && Kind::Resource.reserved_names().contains(&name.as_str());
        if is_reserved || self.taken.contains(&name) {
            guesses.add(Guess::Renamed, &place.path);
            name += "_value";
        }
        if codegen::check_name(&name).is_err() || !self.taken.insert(name.clone()) {
            guesses.add(Guess::UnusableName, &place.path);
            return None;
        }
        Some(name)
    }
}

impl<T: Copy> Sides<T> {
    pub fn and_then<U>(self, part: impl Fn(T) -> Option<U>) -> Sides<U> {
        Sides {
            create: self.create.and_then(&part),
            update: self.update.and_then(&part),
            answer: self.answer.and_then(&part),
        }
    }

    fn sent(self) -> Option<T> {
        self.create.or(self.update)
    }
}

fn member(
    name: &str,
    field: Sides<&Field>,
    object: Sides<&Fields>,
    is_key: bool,
    place: &Place,
    guesses: &mut Guesses,
) -> Result<Member, Guess> {
    let main = field.sent().or(field.answer).ok_or(Guess::UnusableType)?;
    let field = field.and_then(|own| main.shape.is_like(&own.shape).then_some(own));
    let mut member = typed(&main.shape, field.and_then(|own| Some(&own.shape)), place, guesses)?;
    let keys = &mut member.keys;

    let is_argument = field.sent().is_some();
    let is_returned = field.answer.is_some();
    member.is_required = field.create.is_some_and(|own| own.is_required || is_key && !is_returned)
        || field.update.is_some_and(|own| own.is_required && !is_returned);
    let is_computed = is_returned && !member.is_required;
    keys.flag("required", member.is_required);
    keys.flag("optional", is_argument && !member.is_required);
    keys.flag("computed", is_computed);
    keys.flag("stable", is_computed && (is_argument || is_key) && !place.in_collection);
    if is_argument && is_computed {
        guesses.add(Guess::ServerDefault, &place.path);
    }

    // What holds for the object around it is not said again.
    let can_be_updated = object.update.is_some() || !place.is_nested;
    if field.create.is_some() && field.update.is_none() && can_be_updated {
        guesses.add(Guess::CreateOnly, &place.path);
        keys.flag("forces_replacement", true);
        keys.text("sent", "create");
    } else if field.update.is_some() && field.create.is_none() && object.create.is_some() {
        keys.text("sent", "update");
    }
    if !is_returned && object.answer.is_some() {
        guesses.add(Guess::NeverReturned, &place.path);
        keys.flag_unless("read_back", false);
        member.has_secret = true;
    }

    let is_text = matches!(main.shape, Shape::Primitive("string"));
    let is_named_a_secret =
        SECRET_ENDINGS.iter().any(|ending| format!("_{name}").ends_with(&format!("_{ending}")));
    if is_text && (is_named_a_secret || main.format.as_deref() == Some("password")) {
        guesses.add(Guess::Secret, &place.path);
        keys.flag("sensitive", true);
        member.has_secret = true;
    }
    if is_text && is_argument {
        if main.format.as_deref() == Some("date-time") {
            keys.text("format", "rfc3339");
        } else if (1..=MAX_CHOICES).contains(&main.choices.len()) {
            keys.words("one_of", main.choices.iter().map(String::as_str));
            member.sample = quoted(&main.choices[0]);
        }
    }
    let mut descriptions =
        [Some(main), field.answer].into_iter().flatten().map(|own| own.description.as_str());
    keys.prose(
        "description",
        descriptions.find(|text| !text.is_empty()).unwrap_or_default(),
        NOT_DESCRIBED,
    );
    Ok(member)
}

/// A member that has its `type`, or its nested attributes.
fn typed(
    main: &Shape,
    shapes: Sides<&Shape>,
    place: &Place,
    guesses: &mut Guesses,
) -> Result<Member, Guess> {
    let mut keys = Mapping::default();
    let (nesting, sample) = match main {
        Shape::Object(_) => ("single", None),
        Shape::List(element) if element.fields().is_some() => ("list", Some("[]")),
        Shape::Map(element) if element.fields().is_some() => ("map", Some("{}")),
        _ => {
            let has_any_type = !place.in_collection && !matches!(main, Shape::Endless);
            let ty = type_name(main).or(has_any_type.then(|| "dynamic".to_owned()));
            keys.text("type", &ty.ok_or(Guess::UnusableType)?);
            return Ok(Member {
                keys,
                is_required: false,
                has_secret: false,
                sample: sample_of(main).to_owned(),
            });
        }
    };
    let objects = shapes.and_then(|shape| match shape {
        Shape::List(element) | Shape::Map(element) => element.fields(),
        other => other.fields(),
    });
    let inside = Place {
        is_nested: true,
        in_collection: place.in_collection || nesting != "single",
        ..place.clone()
    };
    let mut members = Members::default();
    members.add_fields(objects, None, &inside, guesses);
    if members.keys.is_empty() {
        return Err(Guess::UnusableType);
    }
    keys.text("nesting", nesting);
    if nesting == "list" && members.has_secret && place.is_in_resource {
        keys.text("matched_by", members.label.as_deref().ok_or(Guess::UnmatchedSecret)?);
    }
    keys.nested("attributes", &members.keys);
    let sample =
        sample.map_or_else(|| format!("{{\n{}}}", indented(&members.example)), str::to_owned);
    Ok(Member { keys, is_required: false, has_secret: members.has_secret, sample })
}

fn type_name(shape: &Shape) -> Option<String> {
    match shape {
        Shape::Primitive(name) => Some((*name).to_owned()),
        Shape::List(element) => Some(format!("list({})", type_name(element)?)),
        Shape::Map(element) => Some(format!("map({})", type_name(element)?)),
        Shape::Object(_) | Shape::Any | Shape::Endless => None,
    }
}

fn sample_of(shape: &Shape) -> &'static str {
    match shape {
        Shape::Primitive("string") => "\"example\"",
        Shape::Primitive("bool") => "true",
        Shape::Primitive(_) => "1",
        Shape::List(_) => "[]",
        Shape::Map(_) | Shape::Object(_) | Shape::Any | Shape::Endless => "{}",
    }
}

/// The text as a string of HCL, escaped so that it starts no template.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace("${", "$${").replace("%{", "%%{")
}
