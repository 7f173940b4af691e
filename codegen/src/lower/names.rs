//! What may be a name. Each also becomes a file name or a Rust identifier.

use heck::ToSnakeCase;

const MAX_LENGTH: usize = 100;

/// For types, functions, attributes and parameters.
pub fn check_name(name: &str) -> Result<(), String> {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(is_lower_or_digit);
    if name.len() > MAX_LENGTH {
        return Err(format!("the name is longer than {MAX_LENGTH} characters; shorten it"));
    }
    if name.starts_with(|first: char| first.is_ascii_lowercase()) && name.split('_').all(is_word) {
        return Ok(());
    }
    let advice = match name.to_snake_case() {
        snake if snake != name && check_name(&snake).is_ok() => format!("did you mean `{snake}`?"),
        _ => "start with a letter, and use a to z, digits and single underscores".to_owned(),
    };
    Err(format!("`{name}` is not a valid name; {advice}"))
}

/// The CLI takes the part of a type's name before the first underscore as its provider.
pub fn check_provider_name(name: &str) -> Result<(), String> {
    if check_name(name).is_err() || name.contains('_') {
        return Err(format!(
            "`{name}` is not a valid provider name; start with a letter, and use a to z and digits"
        ));
    }
    if ["runtime", "terraform"].contains(&name) {
        return Err(format!("`{name}` is reserved; choose another name for the provider"));
    }
    Ok(())
}

fn is_lower_or_digit(letter: char) -> bool {
    letter.is_ascii_lowercase() || letter.is_ascii_digit()
}
