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
        /// The default limit of a resource's create.
        Optional CREATE = "create": Text;
        /// The default limit of a data source's read, and of a resource's refresh and import.
        Optional READ = "read": Text;
        /// The default limit of a resource's update.
        Optional UPDATE = "update": Text;
        /// The default limit of a resource's delete.
        Optional DELETE = "delete": Text;
        /// The default limit of an ephemeral resource's opening.
        Optional OPEN = "open": Text;
        /// The default limit of a list resource's query.
        Optional LIST = "list": Text;
        /// The default limit of an action.
        Optional INVOKE = "invoke": Text;
    }
}
