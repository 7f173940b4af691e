//! How a constraint names another attribute: `size`, `disk.size` or `../name`.

const UP: &str = "../";

/// The way from one object to an attribute.
pub struct Reference<'a> {
    /// How many enclosing objects to go out to first.
    pub levels_up: usize,
    /// The names to follow from there.
    pub names: Vec<&'a str>,
}

impl<'a> Reference<'a> {
    pub fn parse(text: &'a str) -> Self {
        let downward = text.trim_start_matches(UP);
        let levels_up = (text.len() - downward.len()) / UP.len();
        Self { levels_up, names: downward.split('.').collect() }
    }

    pub fn is_sibling(&self) -> bool {
        self.levels_up == 0 && self.names.len() == 1
    }
}
