//! Where in a file a problem is, as a span and as a key path.

use std::ops::Range;

use super::quote;

/// Where in a file a problem is. The default is the file as a whole.
#[derive(Debug, Clone, Default)]
pub(crate) struct Site {
    pub(crate) span: Option<Range<usize>>,
    pub(crate) key_path: Option<String>,
}

impl Site {
    /// A place in a text that has no tree, so no keys.
    pub(crate) fn in_text(span: Option<Range<usize>>) -> Self {
        let key_path = None;
        Self { span, key_path }
    }

    /// The entry `name` of the table at `path`.
    pub(crate) fn named(path: &str, name: &str, span: Option<Range<usize>>) -> Self {
        let key_path = Some(join(path, name));
        Self { span, key_path }
    }
}

/// Adds a key to a path, in quotes where TOML needs them.
pub(crate) fn join(path: &str, key: &str) -> String {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    let dot = if path.is_empty() { "" } else { "." };
    let key = quote(key);
    if !key.is_empty() && key.chars().all(is_bare) {
        format!("{path}{dot}{key}")
    } else {
        format!("{path}{dot}\"{key}\"")
    }
}
