//! The bytes that carry an answer, in a file or in the plan: `{"version":1,"answer":true}`.

use serde::{Deserialize, Serialize};

use super::Answer;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    answer: Answer,
}

pub fn encode(answer: Answer) -> Vec<u8> {
    serde_json::to_vec(&Record { version: VERSION, answer }).expect("a record is plain data")
}

/// The error ends a sentence about the record.
pub fn decode(bytes: &[u8]) -> Result<Answer, &'static str> {
    match serde_json::from_slice(bytes) {
        Ok(Record { version: VERSION, answer }) => Ok(answer),
        Ok(_) => Err("was written by another version of the provider"),
        Err(_) => Err("is damaged"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_is_read_and_written() {
        for (stored, answer) in [("true", Some(true)), ("false", Some(false)), ("null", None)] {
            let stored = format!(r#"{{"version":1,"answer":{stored}}}"#).into_bytes();
            assert_eq!((decode(&stored), encode(answer)), (Ok(answer), stored));
        }
    }

    #[test]
    fn a_cut_or_newer_record_gives_no_answer() {
        let whole = encode(Some(true));
        assert!((0..whole.len()).all(|length| decode(&whole[..length]) == Err("is damaged")));
        assert!(decode(br#"{"version":2,"answer":true}"#).is_err());
    }
}
