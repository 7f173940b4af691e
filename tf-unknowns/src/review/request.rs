//! What is to be reviewed, and how.

use crate::source::Configuration;
use crate::terraform::{Cli, Options};

pub struct Request<'a> {
    pub cli: &'a Cli,
    pub configuration: &'a Configuration,
    /// The options with which the plan was made.
    pub options: &'a Options,
    /// Whether a trial may read data sources that the plan itself does not read.
    pub reads_early: bool,
    /// The user's own types of data source that run something.
    pub never_read: &'a [String],
    /// Whether the old values of certain changes will be printed too.
    pub prints_all_values: bool,
}
