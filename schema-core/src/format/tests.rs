use super::Format;

/// Checks that the spellings in each row of `values` share a meaning that no other row has, and
/// that the `invalid` texts have none.
#[track_caller]
fn check(format: Format, values: &[&[&str]], invalid: &[&str]) {
    let mut seen = Vec::new();
    for spellings in values {
        let meaning = format.meaning(spellings[0]).expect(spellings[0]);
        for spelling in *spellings {
            assert_eq!(format.meaning(spelling).as_ref(), Some(&meaning), "{spelling}");
        }
        assert!(!seen.contains(&meaning), "{spellings:?} is taken for an earlier value");
        seen.push(meaning);
    }
    for text in invalid {
        assert_eq!(format.meaning(text), None, "{text}");
    }
}

#[test]
fn json_is_compared_by_its_values_with_every_digit() {
    let deep = "[".repeat(10_000) + &"]".repeat(10_000);
    check(
        Format::JSON,
        &[
            &[r#"{"a":1,"b":["é",null]}"#, "\r\n{ \"b\": [\"\\u00e9\", null],\n \"a\": 1.0 } "],
            &["[1,2]"],
            &["[2,1]"],
            &["100", "1e2", "100.00", "0.1E+3"],
            &[r#""100""#],
            &["0", "-0", "0.0e7"],
            &["9007199254740993"],
            &["9007199254740992"],
            &["1e999999999", "10e999999998"],
            &["10e9223372036854775807"],
            &["{}"],
            &[r#"{"a":null}"#],
            &[&deep],
        ],
        &["", "{", "{'a':1}", "[1,]", "1 2", "NaN", "// no\n{}"],
    );
}

#[test]
fn a_timestamp_is_compared_by_its_instant() {
    check(
        Format::RFC3339,
        &[
            &["2030-01-01T00:00:00Z", "2030-01-01T00:00:00.000+00:00", "2029-12-31T18:30:00-05:30"],
            &["2030-01-01T00:00:00.000000001Z"],
            &["2028-02-29T00:00:00Z"],
        ],
        &["2030-01-01", "2030-01-01T00:00:00", "2030-01-01 00:00:00Z", "2030-02-29T00:00:00Z", "é"],
    );
}

#[test]
fn a_duration_is_compared_by_its_length() {
    check(
        Format::DURATION,
        &[
            &["1h30m", "90m", "1.5h", "30m1h", "5400s", "5400.s"],
            &["0", "0s", "0.0000000000000000000000001h"],
            &["1500ns", "1.5us", "1.5\u{b5}s", ".0015ms"],
        ],
        &["", "1", "s", ".s", "1.2.3s", "-1s", "1d", "1 s", "1h30", "9999999999999999999h"],
    );
}
