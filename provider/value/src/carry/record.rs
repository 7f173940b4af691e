//! The bytes that carry an answer, in a file or in the plan: `{"version":1,"answer":true}`.

use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Told(bool),
    /// The plan had no answer. This is sent too, to replace the answer of an older plan.
    CouldNotTell,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub answer: Answer,
    /// Whether the answer counts only in a run that has applied a `value_unknown_proposer`.
    pub awaits_proposer: bool,
}

/// What was found where a record should be.
#[derive(Clone, Debug, PartialEq)]
pub enum Found {
    Record(Record),
    /// There is no record to use. `why` is part of a sentence.
    Nothing {
        why: String,
    },
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    answer: Option<bool>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    awaits_proposer: bool,
}

pub fn encode(record: Record) -> Vec<u8> {
    let answer = match record.answer {
        Answer::Told(answer) => Some(answer),
        Answer::CouldNotTell => None,
    };
    let stored = Stored { version: VERSION, answer, awaits_proposer: record.awaits_proposer };
    serde_json::to_vec(&stored).expect("a record is plain data")
}

/// Reads a record. `subject` names it, for the sentence about one that cannot be read.
pub fn decode(bytes: &[u8], subject: &str) -> Found {
    match serde_json::from_slice(bytes) {
        Ok(Stored { version: VERSION, answer, awaits_proposer }) => {
            let answer = answer.map_or(Answer::CouldNotTell, Answer::Told);
            Found::Record(Record { answer, awaits_proposer })
        }
        Ok(_) => {
            let why = format!("{subject} was written by another version of the provider");
            Found::Nothing { why }
        }
        Err(_) => Found::Nothing { why: format!("{subject} is damaged") },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_is_read_and_written() {
        for (stored, answer, awaits_proposer) in [
            ("true", Answer::Told(true), false),
            ("false", Answer::Told(false), false),
            ("null", Answer::CouldNotTell, false),
            (r#"true,"awaits_proposer":true"#, Answer::Told(true), true),
        ] {
            let stored = format!(r#"{{"version":1,"answer":{stored}}}"#).into_bytes();
            let record = Record { answer, awaits_proposer };
            assert_eq!(decode(&stored, "it"), Found::Record(record));
            assert_eq!(encode(record), stored);
        }
    }

    #[test]
    fn a_cut_or_newer_record_gives_no_answer() {
        let whole = encode(Record { answer: Answer::Told(true), awaits_proposer: true });
        let damaged = Found::Nothing { why: "it is damaged".to_owned() };
        assert!((0..whole.len()).all(|length| decode(&whole[..length], "it") == damaged));
        assert!(matches!(decode(br#"{"version":2,"answer":true}"#, "it"), Found::Nothing { .. }));
    }
}
