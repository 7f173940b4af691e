//! Whatever decodes must encode, and decode again to the same type.
#![no_main]

use provider_runtime::wire::type_json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(ty) = type_json::decode(bytes) {
        assert_eq!(type_json::decode(type_json::encode(&ty).as_bytes()), Ok(ty));
    }
});
