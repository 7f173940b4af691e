//! bcrypt hashes in the form that hashicorp/random stores. Only a password's first 72 bytes count.

use bcrypt::Version;

/// The cost of a bcrypt hash, as Go has it by default.
const COST: u32 = 10;

pub fn of(password: &str) -> String {
    let hash = bcrypt::hash_with_result(password, COST);
    hash.expect("the cost is valid, and the system can draw a salt")
        .format_for_version(Version::TwoA)
}

pub fn matches(hash: &str, password: &str) -> bool {
    bcrypt::verify(password, hash).unwrap_or(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_has_gos_form_and_covers_72_bytes() {
        let hash = of(&"a".repeat(100));
        assert!(hash.starts_with("$2a$10$"), "{hash}");
        assert!(matches(&hash, &"a".repeat(72)));
        assert!(!matches(&hash, &"a".repeat(71)));
        assert!(!matches("not a hash", "a"));
    }
}
