//! Whatever decodes must encode, and decode again to the same value.
#![no_main]

use provider_runtime::Type;
use provider_runtime::wire::msgpack;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let fixed = Type::tuple([Type::set(Type::Number), Type::map(Type::Dynamic), Type::String]);
    for ty in [Type::Dynamic, fixed] {
        if let Ok(value) = msgpack::decode(bytes, &ty) {
            let encoded = msgpack::encode(&value, &ty).unwrap();
            assert_eq!(msgpack::decode(&encoded, &ty), Ok(value));
        }
    }
});
