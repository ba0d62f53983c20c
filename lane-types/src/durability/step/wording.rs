//! Says what is wrong with a step by paths and kinds. Its contents are private, and errors end up in logs.

use std::fmt::Write;

use serde_json::error::Category;
use serde_path_to_error::{Path, Segment};

/// A map's key is shown only if it could be a field's name. Longer ones are data, such as tokens.
const LONGEST_NAME: usize = 32;

/// How serde starts to describe a value that it did not expect, and what is said in place of that.
const KINDS: [(&str, &str); 10] = [
    ("boolean", "a boolean"),
    ("integer", "an integer"),
    ("floating point", "a float"),
    ("number", "a number"),
    ("character", "a character"),
    ("string", "a string"),
    ("null", "null"),
    ("unit value", "null"),
    ("sequence", "a sequence"),
    ("map", "a map"),
];

/// serde's messages that quote nothing but the type's own names.
const HARMLESS: [&str; 4] = [
    "missing field `",
    "duplicate field `",
    "invalid length ",
    "data did not match any variant of untagged enum ",
];

pub(super) fn push_name(path: &mut String, name: &str) {
    let is_in_a_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-');
    let is_a_name = name.len() <= LONGEST_NAME && name.chars().all(is_in_a_name);
    path.push('.');
    path.push_str(if is_a_name { name } else { "<key>" });
}

pub(super) fn push_index(path: &mut String, index: usize) {
    let _ = write!(path, "[{index}]");
}

/// The path at which a second, slower try failed. It is empty if that one did not fail.
pub(super) fn path_of<T, E>(second_try: Result<T, serde_path_to_error::Error<E>>) -> String {
    match second_try {
        Ok(_) => String::new(),
        Err(error) => written(error.path()),
    }
}

fn written(segments: &Path) -> String {
    let mut path = String::new();
    for segment in segments {
        match segment {
            Segment::Seq { index } => push_index(&mut path, *index),
            Segment::Map { key: name } | Segment::Enum { variant: name } => {
                push_name(&mut path, name);
            }
            Segment::Unknown => path.push_str(".<key>"),
        }
    }
    path
}

/// What serde said, without any value that it quoted, and without its position: that counts from
/// the piece that it was given, not from the start of the file.
pub(crate) fn cause_of(error: &serde_json::Error) -> String {
    let position = format!(" at line {} column {}", error.line(), error.column());
    let whole = error.to_string();
    let message = whole.strip_suffix(&position).unwrap_or(&whole);
    let is_harmless = HARMLESS.iter().any(|start| message.starts_with(start));
    if is_harmless || error.classify() != Category::Data {
        return message.into();
    }

    // The quoted value comes first and may itself contain ", expected ". Only the last is serde's.
    let expected = match message.rsplit_once(", expected ") {
        Some((_, expected)) if !has_no_choices(message) => {
            format!(", expected {expected}")
        }
        _ => String::new(),
    };
    if let Some(found) = message.strip_prefix("invalid type: ") {
        format!("found {}{expected}", kind_of(found))
    } else if let Some(found) = message.strip_prefix("invalid value: ") {
        format!("found {} that does not fit{expected}", kind_of(found))
    } else if message.starts_with("unknown variant `") {
        format!("found an unknown variant{expected}")
    } else if message.starts_with("unknown field `") {
        format!("found an unknown field{expected}")
    } else {
        "its type refused it, with a message that is left out since it may quote the step".into()
    }
}

/// For an empty enum or struct serde writes no ", expected ", so any in the message is from the value.
fn has_no_choices(message: &str) -> bool {
    message.ends_with("`, there are no variants") || message.ends_with("`, there are no fields")
}

fn kind_of(found: &str) -> &'static str {
    let known = KINDS.iter().find(|(start, _)| found.starts_with(start));
    known.map_or("a value", |(_, kind)| kind)
}
