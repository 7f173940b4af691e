//! The keys about state that comes from elsewhere: older versions, imports and other types.

use super::*;
use crate::model::Upgrade;

pub static RENAME: Record = Record { name: "rename", tables: &[&rename::KEYS] };
static IMPORT_RECORD: Record =
    Record { name: "import", tables: &[&import::KEYS, &api::import::KEYS] };
static IDENTITY_RECORD: Record = Record { name: "identity", tables: &[&identity::KEYS] };
static MOVE: Record = Record { name: "move", tables: &[&move_source::KEYS] };
static MOVED_ATTRIBUTE: Record =
    Record { name: "moved-attribute", tables: &[&moved_attribute::KEYS] };

pub static UPGRADES: Words<Upgrade> =
    Words(&[("automatic", Upgrade::Automatic), ("hand_written", Upgrade::HandWritten)]);

keys! {
    pub mod stored {
        /// The schema version that is stored with its state. 0 if left out.
        Optional VERSION = "version": Count;
        /// How state of an older version is opened. By default attributes are matched by name;
        /// `hand_written` passes the state to the `Upgrade` trait.
        Optional UPGRADE = "upgrade": Word(&UPGRADES);
        /// Lets the resource be imported by an id.
        Optional IMPORT = "import": Form::Record(&IMPORT_RECORD);
        /// What identifies an instance. It can then be imported by that.
        Optional IDENTITY = "identity": Form::Record(&IDENTITY_RECORD);
        /// Other resource types that a `moved` block may turn into this one.
        Optional MOVED_FROM = "moved_from": List(&Form::Record(&MOVE));
    }

    pub mod rename {
        /// The former name.
        Required FROM = "from": Text;
        /// The first schema version without that name.
        Required IN_VERSION = "in_version": Count;
    }

    pub mod import {
        /// The attribute that takes the id: a string as it is, and any other type from JSON.
        /// Without it, the id goes to the `Import` trait.
        Optional INTO = "into": Text;
        /// Arguments that an import leaves null. The first update that sets one is no change to
        /// the rules, and forces no replacement.
        Optional ADOPTS = "adopts": NAMES;
        /// An id to show on the page.
        Required EXAMPLE_ID = "example_id": Text;
    }

    pub mod identity {
        /// The attributes that an import must give.
        Optional REQUIRED = "required": NAMES;
        /// Those that it may leave out.
        Optional OPTIONAL = "optional": NAMES;
        /// Raise it when they change. 0 if left out.
        Optional VERSION = "version": Count;
    }

    pub mod move_source {
        /// The other resource type.
        Required TYPE = "type": Text;
        /// Its newest schema version that this entry is right for. 0 if left out.
        Optional VERSION = "version": Count;
        /// Where each of our attributes comes from, by our name. Without it, the state goes to the
        /// `MoveState` trait.
        Optional ATTRIBUTES = "attributes": Map(&Form::Record(&MOVED_ATTRIBUTE));
        /// Attributes or blocks of that type that would be lost. If one is set, the move is refused.
        Optional UNLESS_SET = "unless_set": NAMES;
    }

    pub mod moved_attribute {
        /// The other type's attribute.
        Required FROM = "from": Text;
        /// The type that it has there.
        Required TYPE = "type": Text;
    }
}
