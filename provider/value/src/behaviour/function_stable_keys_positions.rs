use provider_runtime::{Attr, Function, Result};

use crate::generated::function_stable_keys_positions::{
    StableKeysPositions, StableKeysPositionsOutput,
};
use crate::generated::resource_stable_keys::StableKeys;
use crate::stable_keys::{Element, stored_keys};

impl Function for StableKeysPositions {
    fn call(self) -> Result<StableKeysPositionsOutput> {
        let unknown = StableKeysPositionsOutput { by_key: Attr::unknown() };
        let (Attr::Known(digests), Attr::Known(resource)) = (self.digests, self.resource) else {
            return Ok(unknown);
        };
        if resource.key_by_position.is_unknown() || resource.keys.is_unknown() {
            return Ok(unknown);
        }
        let resource = StableKeys {
            digests: resource.digests,
            keys: resource.keys,
            digest_by_position: resource.digest_by_position,
            key_by_position: resource.key_by_position,
            ..StableKeys::default()
        };
        let digests: Vec<_> = digests.iter().map(|it| it.known().map(String::as_str)).collect();

        let keys = if resource.given_digests().read()? == digests {
            resource.assigned_keys().read()?
        } else {
            // `-refresh-only` and `import` plan no resource, so it is as the last apply left it.
            let elements: Vec<_> =
                digests.into_iter().map(|digest| Element { digest, preferred_key: None }).collect();
            stored_keys(&resource.slots()?, &elements)
        };

        let keyed = (0_i64..).zip(keys).filter_map(|(at, key)| Some((key?.to_owned(), at.into())));
        Ok(StableKeysPositionsOutput { by_key: Attr::Known(keyed.collect()) })
    }
}
