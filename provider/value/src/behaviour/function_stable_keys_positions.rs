use provider_runtime::{Attr, Function, Result};

use crate::generated::function_stable_keys_positions::{
    StableKeysPositions, StableKeysPositionsOutput,
};
use crate::stable_keys::assign::{Element, stored_keys};
use crate::stable_keys::lists;

impl Function for StableKeysPositions {
    fn call(self) -> Result<StableKeysPositionsOutput> {
        let Attr::Known(resource) = self.resource else {
            return Ok(StableKeysPositionsOutput { keys: Attr::unknown() });
        };
        let keys = match (&resource.digests, &resource.keys) {
            // `-refresh-only` and `import` plan no resource, so it is as the last apply left it.
            (Attr::Known(stored), Attr::Known(keys)) if *stored != self.digests_now => {
                let keys = lists::split_keys(keys)?;
                let elements: Vec<_> = lists::split_digests(&self.digests_now)
                    .map(|digest| Element { digest, preferred_key: None })
                    .collect();
                lists::join_keys(&stored_keys(&lists::slots(stored, &keys), &elements)).into()
            }
            _ => resource.keys,
        };
        Ok(StableKeysPositionsOutput { keys })
    }
}
