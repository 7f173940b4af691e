//! Whatever decodes must encode, and decode again to the same value.
#![no_main]

use provider_runtime::Type;
use provider_runtime::wire::json;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let schema = Type::object([("a", Type::set(Type::Number)), ("b", Type::map(Type::Dynamic))]);
    for ty in [Type::Dynamic, schema] {
        if let Ok(value) = json::decode(bytes, &ty) {
            let encoded = json::encode(&value, &ty).unwrap();
            assert_eq!(json::decode(encoded.as_bytes(), &ty), Ok(value));
        }
    }
});
