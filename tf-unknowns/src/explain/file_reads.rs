//! The files that a resource's arguments are made from.

use crate::address::Address;
use crate::source::{Configuration, Place};
use crate::walk::{Arrival, Breadth, Context, End, Hop, Need, Walk};

/// A call of `file`, `templatefile`, `fileset` or one of their kin.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileRead {
    pub place: Place,
    /// The function's name, such as `filesha256`.
    pub function: String,
}

/// The calls that reach the arguments of a resource through locals and modules, by place.
///
/// The CLI reads a file at plan and again at apply, and fails if the result differs.
pub fn file_reads(configuration: &Configuration, resource: &Address) -> Vec<FileRead> {
    let context = Context { configuration, plan: None, short_circuits: false };
    let (Some(block), scope) = context.block_at(resource) else { return Vec::new() };
    let mut walk = Walk::new(context, Breadth::Wide);
    for setting in block.settings() {
        walk.add(Hop::start(&setting.value, scope.clone(), Need::VALUE));
    }
    let read = |Arrival { end, hop }| match end {
        End::File(function) => {
            Some(FileRead { function, place: configuration.files.place(hop.expr.span) })
        }
        End::Resource(..) | End::Input(..) | End::Function(_) => None,
    };
    let mut reads: Vec<_> = walk.filter_map(read).collect();
    reads.sort();
    reads.dedup();
    reads
}
