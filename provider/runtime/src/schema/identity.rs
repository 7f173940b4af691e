use super::{Attribute, Body, Mode};

/// The attributes that identify an instance of a resource.
#[derive(Clone, Debug)]
pub struct Identity {
    pub version: i64,
    /// Copies of the resource's attributes. The mode of each says whether an import must give it.
    pub body: Body,
}

impl Identity {
    pub fn new(resource: &Body, version: i64, required: &[&str], optional: &[&str]) -> Self {
        let mut attributes = Vec::new();
        for (names, mode) in [(required, Mode::Required), (optional, Mode::Optional)] {
            let named = names.iter().filter_map(|name| resource.find(name));
            attributes.extend(named.map(|own| Attribute { mode, ..own.clone() }));
        }
        Self { version, body: Body::new(attributes) }
    }
}
