//! The bytes that carry an answer, in a file or in the plan: `{"version":1,"answer":true}`.

use serde::{Deserialize, Serialize};

use super::{Answer, Received};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    answer: Option<bool>,
}

pub fn encode(answer: Answer) -> Vec<u8> {
    let answer = match answer {
        Answer::Told(answer) => Some(answer),
        Answer::CouldNotTell => None,
    };
    serde_json::to_vec(&Record { version: VERSION, answer }).expect("a record is plain data")
}

/// `subject` names the record, for the sentence about one that cannot be read.
pub fn decode(bytes: &[u8], subject: &str) -> Received {
    match serde_json::from_slice(bytes) {
        Ok(Record { version: VERSION, answer }) => {
            Received::Answer(answer.map_or(Answer::CouldNotTell, Answer::Told))
        }
        Ok(_) => {
            let why = format!("{subject} was written by another version of the provider");
            Received::Nothing { why }
        }
        Err(_) => Received::Nothing { why: format!("{subject} is damaged") },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_is_read_and_written() {
        for (stored, answer) in [
            ("true", Answer::Told(true)),
            ("false", Answer::Told(false)),
            ("null", Answer::CouldNotTell),
        ] {
            let stored = format!(r#"{{"version":1,"answer":{stored}}}"#).into_bytes();
            assert_eq!(decode(&stored, "it"), Received::Answer(answer));
            assert_eq!(encode(answer), stored);
        }
    }

    #[test]
    fn a_cut_or_newer_record_gives_no_answer() {
        let whole = encode(Answer::Told(true));
        let damaged = Received::Nothing { why: "it is damaged".to_owned() };
        assert!((0..whole.len()).all(|length| decode(&whole[..length], "it") == damaged));
        assert!(matches!(
            decode(br#"{"version":2,"answer":true}"#, "it"),
            Received::Nothing { .. }
        ));
    }
}
