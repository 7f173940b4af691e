//! What may be a name. Each also becomes a file name or a Rust identifier.

use heck::ToSnakeCase;

const MAX_LENGTH: usize = 100;

/// Checks the name of a type, function, attribute or parameter.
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

/// Checks the name of a provider. The CLI takes the part of a type's name before the first
/// underscore as its provider, so words are joined with hyphens here.
pub fn check_provider_name(name: &str) -> Result<(), String> {
    if name.contains('_') || check_name(&name.replace('-', "_")).is_err() {
        return Err(format!(
            "`{name}` is not a valid provider name; start with a letter, and use a to z, digits \
             and single hyphens"
        ));
    }
    // The CLI refuses a provider address whose name starts with `terraform-`.
    if name == "runtime" || name == "terraform" || name.starts_with("terraform-") {
        return Err(format!("`{name}` is reserved; choose another name for the provider"));
    }
    Ok(())
}

/// Checks the name of a resource type of any provider, such as `my-cloud_server`.
pub fn check_type_name(name: &str) -> Result<(), String> {
    match name.split_once('_') {
        Some((provider, rest)) if provider.contains('-') => {
            check_provider_name(provider)?;
            check_name(rest)
        }
        _ => check_name(name),
    }
}

fn is_lower_or_digit(letter: char) -> bool {
    letter.is_ascii_lowercase() || letter.is_ascii_digit()
}
