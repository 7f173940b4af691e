//! JSON that travels in a string attribute.

use std::fmt::Write;

/// The same JSON with every character outside ASCII as an escape.
///
/// The CLI normalises each string, and would join the `n` of a `\n` with an accent that follows it.
pub fn in_ascii(json: String) -> String {
    if json.is_ascii() {
        return json;
    }
    let mut ascii = String::new();
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => ascii.push(byte.into()),
            _ => write!(ascii, "\\u{unit:04x}").expect("a string takes any text"),
        }
    }
    ascii
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_text_reads_back_as_it_was() {
        let text = "plain \n\u{301} é \u{1f600} \\é";
        let json = super::in_ascii(serde_json::to_string(text).unwrap());
        assert!(json.is_ascii());
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
    }
}
