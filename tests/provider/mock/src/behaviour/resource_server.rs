use provider_rest::{ApiResource, Request, Verb, resource};
use provider_runtime::{ContextOf, Result};

use crate::generated::resource_server::Server;

impl ApiResource for Server {
    /// The API deletes only a server that has been stopped.
    fn delete(self, context: &mut ContextOf<Self>) -> Result<()> {
        Request::new(Verb::Post, "/servers/{id}/stop", &self)?.find(context)?;
        resource::delete(self, context)
    }
}
