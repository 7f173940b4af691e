//! What `fix` has to know of an edit that changes instance keys, to write `moved` blocks for it.

use crate::address::Address;

#[derive(Clone, Debug, PartialEq)]
pub struct Rekeying {
    /// A file of the module in which the keys are made.
    pub beside: String,
    /// The blocks whose keys change, as seen from that module.
    pub blocks: Vec<Address>,
    /// The arguments of a `terraform_data` for that module whose `input` maps each new key to the
    /// old one. Missing if the keys are made inside a loop, where no resource can see them.
    pub probe: Option<Vec<(&'static str, String)>>,
}
