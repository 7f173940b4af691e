//! Where a member stands, and what the schema language allows there.

use codegen::model::{Kind, Mode};

use super::gaps::{Gap, Gaps};
use super::listing::{Attribute, Nesting};

/// How deep members may be nested. Each level takes two of the 32 that a schema file may have.
const MAX_LEVELS: usize = 14;

/// What encloses a member, as far as that limits it.
#[derive(Clone)]
pub struct Place {
    pub kind: Kind,
    /// Its path, for the list of gaps.
    pub path: String,
    pub level: usize,
    pub in_collection: bool,
    pub in_set: bool,
    pub in_read_only: bool,
}

impl Place {
    pub fn top(kind: Kind, path: String) -> Self {
        Self { kind, path, level: 0, in_collection: false, in_set: false, in_read_only: false }
    }

    pub fn of(&self, name: &str) -> Self {
        Self { path: format!("{}.{name}", self.path), ..self.clone() }
    }

    pub fn within(&self, nesting: Nesting) -> Self {
        Self {
            level: self.level + 1,
            in_collection: self.in_collection || nesting.is_collection(),
            in_set: self.in_set || nesting == Nesting::Set,
            ..self.clone()
        }
    }

    pub fn check(&self, name: &str) -> Result<(), Gap> {
        let is_reserved = self.level == 0 && self.kind.reserved_names().contains(&name);
        if is_reserved || codegen::check_name(name).is_err() {
            return Err(Gap::Name);
        }
        if self.level > MAX_LEVELS { Err(Gap::TooDeep) } else { Ok(()) }
    }

    /// Who sets the attribute, as nearly as the schema language allows here.
    pub fn mode_of(&self, listed: &Attribute, gaps: &mut Gaps) -> Mode {
        let stated = match (listed.required, listed.optional, listed.computed) {
            (true, _, _) => Mode::Required,
            (false, true, true) => Mode::OptionalComputed,
            (false, false, true) => Mode::Computed,
            (false, _, false) => Mode::Optional,
        };
        let (gap, mode) = if self.in_read_only && stated != Mode::Computed {
            (Gap::ArgumentInReadOnly, Mode::Computed)
        } else if !self.kind.has_results() && stated.is_computed() {
            (Gap::ComputedSetting, Mode::Optional)
        } else {
            return stated;
        };
        gaps.add(gap, &self.path);
        mode
    }
}
