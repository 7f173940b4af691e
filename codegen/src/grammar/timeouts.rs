//! The key that gives a type its `timeouts` block.

use super::*;
use crate::model::Operation;

static TIMEOUTS_RECORD: Record = Record { name: "timeouts", tables: &[&operation::KEYS] };

pub const OPERATIONS: [(Key, Operation); 7] = [
    (operation::CREATE, Operation::Create),
    (operation::READ, Operation::Read),
    (operation::UPDATE, Operation::Update),
    (operation::DELETE, Operation::Delete),
    (operation::OPEN, Operation::Open),
    (operation::LIST, Operation::List),
    (operation::INVOKE, Operation::Invoke),
];

keys! {
    pub mod limited {
        /// How long its hooks may take, such as `{ create: 20m }`. It adds a `timeouts` block.
        Optional TIMEOUTS = "timeouts": Form::Record(&TIMEOUTS_RECORD);
    }

    pub mod operation {
        /// For a resource.
        Optional CREATE = "create": Text;
        /// For a data source, and for a resource's refresh and import.
        Optional READ = "read": Text;
        /// For a resource.
        Optional UPDATE = "update": Text;
        /// For a resource.
        Optional DELETE = "delete": Text;
        /// For an ephemeral resource.
        Optional OPEN = "open": Text;
        /// For a list resource.
        Optional LIST = "list": Text;
        /// For an action.
        Optional INVOKE = "invoke": Text;
    }
}
