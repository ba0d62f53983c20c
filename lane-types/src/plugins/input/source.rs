//! The text of a manifest or a policy, with the name that errors give it.

use std::{fs::File, io::Read, ops::Range, path::Path, sync::Arc};

use toml::de::DeTable;

use super::depth::too_deep;
use super::tree::Node;
use crate::plugins::diagnostics::{Findings, Problem, Site, quote};

const MAX_BYTES: usize = 1 << 20;

/// Why there is no text to parse.
type Fault = (Problem, String);

/// The TOML text of a manifest or a policy, with the name that errors give it.
///
/// Making a `Source` cannot fail. If a file cannot be read, loading reports that with its other errors.
/// So an unreadable manifest stops no other plugin, and a missing policy is never skipped.
#[derive(Debug, Clone)]
pub struct Source {
    pub(crate) file: Arc<str>,
    text: Result<String, Fault>,
}

impl Source {
    /// Reads a UTF-8 file, and stops reading once it is past the limit of 1 MiB.
    pub fn read(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        Self {
            file: path.to_string_lossy().into(),
            text: read_text(path),
        }
    }

    /// Takes a text that the host already has. Errors and refusals give `file` as its name.
    pub fn new(file: &str, text: impl Into<String>) -> Self {
        let text = text.into();
        Self {
            file: file.into(),
            text: check_size(text.len()).map(|()| text),
        }
    }

    /// The text that spans count from. An editor shows no byte-order mark, so columns skip it.
    pub(crate) fn text(&self) -> &str {
        let text = self.text.as_deref().unwrap_or_default();
        text.strip_prefix('\u{feff}').unwrap_or(text)
    }

    /// The tree, unless the syntax is broken: what a parser recovers would only mislead.
    pub(crate) fn parse(&self, findings: &mut Findings) -> Option<Node<'_>> {
        if let Err((problem, cause)) = &self.text {
            findings.add(Site::default(), *problem, cause);
            return None;
        }
        if let Some(span) = too_deep(self.text()) {
            let cause = "nested too deeply: the limit is 16 levels";
            findings.add(Site::in_text(Some(span)), Problem::OverLimit, cause);
            return None;
        }
        let (table, errors) = DeTable::parse_recoverable(self.text());
        for error in &errors {
            let lookalike = error.span().and_then(|span| lookalike(self.text(), span));
            let message = quote(lookalike.unwrap_or(error.message()));
            let cause = format!("invalid TOML: {message}");
            findings.add(Site::in_text(error.span()), Problem::Syntax, cause);
        }
        errors.is_empty().then(|| Node::from_toml(table))
    }
}

/// Names a pasted character that looks right in an excerpt, where the parser's words would puzzle.
fn lookalike(text: &str, span: Range<usize>) -> Option<&'static str> {
    // An empty span points at the character after it.
    let faulty_bytes = span.len().max(1);
    for (offset, character) in text.get(span.start..)?.char_indices() {
        if offset >= faulty_bytes {
            break;
        }
        match character {
            '\u{a0}' => return Some("a non-breaking space: type a plain one"),
            '“' | '”' | '‘' | '’' => return Some("a curly quote: type a straight one"),
            _ => {}
        }
    }
    None
}

fn read_text(path: &Path) -> Result<String, Fault> {
    let unreadable = |cause| (Problem::Unreadable, cause);
    // One byte past the limit is enough to know that the file is too large.
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(format!("cannot read the file: {error}")))?;
    check_size(bytes.len())?;
    let cause = "the file is not UTF-8, which TOML requires: save it as UTF-8";
    String::from_utf8(bytes).map_err(|_| unreadable(cause.into()))
}

pub(super) fn check_size(bytes: usize) -> Result<(), Fault> {
    if bytes > MAX_BYTES {
        return Err((Problem::OverLimit, "too large: the limit is 1 MiB".into()));
    }
    Ok(())
}
