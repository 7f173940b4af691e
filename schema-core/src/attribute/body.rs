//! The attributes and blocks of one object.

use super::{Attribute, Shape};
use crate::value::Type;
use crate::{Group, Quota};

#[derive(Clone, Debug)]
#[must_use]
pub struct Body {
    /// The attributes and blocks, which the generator sorts by name.
    pub attributes: Vec<Attribute>,
    pub groups: Vec<Group>,
    /// The type of the object, which [`Body::new`] works out once.
    pub ty: Type,
}

impl Body {
    pub fn new(attributes: impl IntoIterator<Item = Attribute>) -> Self {
        Self::of(attributes.into_iter().collect())
    }

    pub fn exactly_one_of(mut self, names: &'static [&'static str]) -> Self {
        self.groups.push(Group { quota: Quota::ExactlyOne, names: names.to_vec() });
        self
    }

    pub fn at_least_one_of(mut self, names: &'static [&'static str]) -> Self {
        self.groups.push(Group { quota: Quota::AtLeastOne, names: names.to_vec() });
        self
    }

    pub fn find(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    /// Whether an attribute at any depth passes the test.
    pub fn any(&self, test: fn(&Attribute) -> bool) -> bool {
        self.attributes.iter().any(|attribute| attribute.any(test))
    }

    /// The body of a nested attribute or a block.
    ///
    /// # Panics
    ///
    /// Unless it has a nested attribute or a block of that name.
    pub fn into_inner(self, name: &str) -> Self {
        let found = self.attributes.into_iter().find(|attribute| attribute.name == name);
        match found.map(|attribute| attribute.shape) {
            Some(Shape::Attributes(_, body) | Shape::Block(_, body)) => body,
            Some(Shape::Plain(_)) | None => panic!("`{name}` is not nested"),
        }
    }

    /// Makes a body. It is not generic, so that a provider holds its code once and not for each
    /// length of array.
    fn of(attributes: Vec<Attribute>) -> Self {
        let ty = Type::object(attributes.iter().map(|attribute| (attribute.name, attribute.ty())));
        Self { attributes, groups: Vec::new(), ty }
    }
}

impl Default for Body {
    fn default() -> Self {
        Self::of(Vec::new())
    }
}
