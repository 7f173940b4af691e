//! Argon2id hashes as PHC strings, which name their algorithm, cost and salt.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use argon2::password_hash::phc::{Output, ParamsString, Salt};
use argon2::password_hash::{Error, Result};
use argon2::{Algorithm, Argon2, Block, Params, PasswordHash, Version};

/// The memory for hashing.
///
/// Each hash fills 19 MiB, which the allocator would keep for every thread that had made one. So
/// hashes take turns with a few buffers.
static BUFFERS: [Mutex<Vec<Block>>; 4] = [const { Mutex::new(Vec::new()) }; 4];
static TURN: AtomicUsize = AtomicUsize::new(0);

pub fn of(secret: &str, salt: &[u8]) -> Result<String> {
    let hash = PasswordHash {
        algorithm: Algorithm::Argon2id.ident(),
        version: Some(Version::V0x13.into()),
        params: ParamsString::try_from(&Params::DEFAULT)?,
        salt: Some(Salt::new(salt)?),
        hash: Some(digest(secret, salt)?),
    };
    Ok(hash.to_string())
}

/// Whether this is the hash of the secret. It fails for a hash that [`of`] cannot have made.
pub fn matches(secret: &str, stored: &str) -> Result<bool> {
    let stored = PasswordHash::new(stored)?;
    let (Some(salt), Some(expected)) = (stored.salt, stored.hash) else {
        return Err(Error::EncodingInvalid);
    };
    let has_our_cost = stored.params == ParamsString::try_from(&Params::DEFAULT)?;
    if stored.algorithm != Algorithm::Argon2id.ident() || !has_our_cost {
        return Err(Error::ParamsInvalid);
    }
    Ok(digest(secret, &salt)? == expected)
}

fn digest(secret: &str, salt: &[u8]) -> Result<Output> {
    let turn = TURN.fetch_add(1, Ordering::Relaxed) % BUFFERS.len();
    let mut buffer = BUFFERS[turn].lock().unwrap_or_else(PoisonError::into_inner);
    buffer.resize(Params::DEFAULT.block_count(), Block::default());

    let argon2 = Argon2::new(Algorithm::Argon2id, Version::V0x13, Params::DEFAULT);
    let mut digest = [0; Params::DEFAULT_OUTPUT_LEN];
    argon2.hash_password_into_with_memory(secret.as_bytes(), salt, &mut digest, &mut *buffer)?;
    Ok(Output::new(&digest)?)
}

#[cfg(test)]
mod tests {
    use argon2::PasswordHasher;

    use super::*;

    /// Compares with the library's own hasher and its defaults, which made the stored hashes.
    #[test]
    fn a_hash_is_the_librarys_whatever_a_buffer_held_before() -> Result<()> {
        let salt = b"sixteen bytes ok";
        let stored = Argon2::default().hash_password_with_salt("é".as_bytes(), salt)?.to_string();
        for _ in &BUFFERS {
            assert!(!matches("e", &stored)?);
        }
        assert!(matches("é", &stored)?);
        assert_eq!(of("é", salt)?, stored);
        assert!(matches("é", &stored.replace("m=19456", "m=999999999")).is_err());
        Ok(())
    }
}
