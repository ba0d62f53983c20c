//! Turns a file, or an excerpt of one, into syntax.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree, token_stream};
use syn::parse::Parse;

use super::bodies::Bodies;
use super::{Excerpt, ScopeId, Source, Unread};

/// A syntax tree takes some fifty times the memory of its text.
const MAX_FILE_BYTES: u64 = 8 << 20;

/// syn recurses on what it parses, so this bounds the stack. See `too_deep` for its unit.
pub(crate) const MAX_NESTING: usize = 5000;

/// Why a file has no syntax tree.
pub(super) struct Refusal {
    pub(super) line: usize,
    pub(super) reason: String,
}

pub(super) struct Parsed {
    /// Its functions' bodies are empty.
    pub(super) syntax: syn::File,
    pub(super) bodies: Bodies,
    /// The bytes of a byte order mark and a shebang, which spans do not count.
    pub(super) skipped: usize,
}

pub(super) fn file(path: &Path) -> Result<Parsed, Refusal> {
    let text = read(path)?;
    let code = without_preamble(&text);
    let tokens: TokenStream = code.parse().map_err(|error: proc_macro2::LexError| {
        let reason = "it does not parse: a bracket, a quote or a comment is not closed, or a \
            character is not Rust";
        Refusal::at(error.span(), reason.to_owned())
    })?;
    if let Some(span) = too_deep(&tokens) {
        let reason = format!("it is nested or chained more than {MAX_NESTING} tokens deep");
        return Err(Refusal::at(span, reason));
    }
    let mut bodies = Bodies::default();
    let syntax = syn::parse2(bodies.take_from(tokens))?;
    let skipped = text.len() - code.len();
    Ok(Parsed {
        syntax,
        bodies,
        skipped,
    })
}

impl Source {
    /// Parses an excerpt of a scope's file. Its spans count lines from the excerpt's first.
    pub(crate) fn parse<T: Parse>(&self, scope: ScopeId, excerpt: &Excerpt) -> Result<T, Unread> {
        Ok(self.parse_with_text(scope, excerpt)?.0)
    }

    pub(crate) fn parse_with_text<T: Parse>(
        &self,
        scope: ScopeId,
        excerpt: &Excerpt,
    ) -> Result<(T, String), Unread> {
        let first_line = excerpt.line as usize;
        let text = self.text(scope, excerpt).map_err(|error| Unread {
            place: self.place(scope, first_line),
            reason: format!("it could not be read a second time: {error}"),
        })?;
        let syntax = syn::parse_str(&text).map_err(|error| {
            let Refusal { line, reason } = error.into();
            let place = self.place(scope, first_line + line - 1);
            Unread { place, reason }
        })?;
        Ok((syntax, text))
    }

    fn text(&self, scope: ScopeId, excerpt: &Excerpt) -> io::Result<String> {
        let mut file = File::open(&self.file_of(scope).path)?;
        file.seek(SeekFrom::Start(excerpt.bytes.start.into()))?;
        let mut bytes = vec![0; excerpt.bytes.len()];
        file.read_exact(&mut bytes)?;
        String::from_utf8(bytes).map_err(io::Error::other)
    }
}

impl From<syn::Error> for Refusal {
    fn from(error: syn::Error) -> Self {
        Self::at(error.span(), format!("it does not parse: {error}"))
    }
}

impl Refusal {
    fn at(span: Span, reason: String) -> Self {
        let line = span.start().line.max(1);
        Self { line, reason }
    }
}

fn read(path: &Path) -> Result<String, Refusal> {
    let refusal = |reason| Refusal { line: 1, reason };
    let unreadable = |error: io::Error| refusal(format!("it cannot be read: {error}"));
    if fs::metadata(path).map_err(unreadable)?.len() > MAX_FILE_BYTES {
        let megabytes = MAX_FILE_BYTES >> 20;
        return Err(refusal(format!("it is larger than {megabytes} MiB")));
    }
    String::from_utf8(fs::read(path).map_err(unreadable)?).map_err(|error| {
        let sound = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        Refusal {
            line: sound.split(|byte| *byte == b'\n').count(),
            reason: "it is not UTF-8, as Rust source must be".to_owned(),
        }
    })
}

/// Keeps the line break after a shebang, so that lines keep their numbers.
fn without_preamble(text: &str) -> &str {
    let text = text.trim_start_matches('\u{feff}');
    match text.strip_prefix("#!") {
        Some(rest) if !rest.trim_start().starts_with('[') => {
            &text[text.find('\n').unwrap_or(text.len())..]
        }
        _ => text,
    }
}

/// Where the syntax tree could first be deeper than the limit.
///
/// Brackets are not all that nests: so do `a + b + …`, `!!…` and `A<B<…>>`. So the depth at a token
/// is taken as the number of tokens in the statement or list entry that holds it, up to there,
/// added over all the brackets around it.
fn too_deep(tokens: &TokenStream) -> Option<Span> {
    let mut levels = vec![Level::new(tokens.clone(), 0)];
    while let Some(level) = levels.last_mut() {
        let Some(token) = level.tokens.next() else {
            levels.pop();
            continue;
        };
        level.count(&token);
        let depth = level.outer_depth + level.length;
        if depth > MAX_NESTING {
            return Some(token.span());
        }
        if let TokenTree::Group(group) = token {
            levels.push(Level::new(group.stream(), depth + 1));
        }
    }
    None
}

/// The tokens between one pair of brackets.
struct Level {
    tokens: token_stream::IntoIter,
    outer_depth: usize,
    /// Of the statement or the entry so far.
    length: usize,
    /// A comma ends no entry while one of these is open.
    open_angles: usize,
    is_between_bars: bool,
    previous: Previous,
}

#[derive(Clone, Copy, PartialEq)]
enum Previous {
    Braces,
    /// The `#` or `#!` of an attribute.
    Hash,
    /// The first character of an operator such as `=>`.
    Joint(char),
    Other,
}

impl Level {
    fn new(tokens: TokenStream, outer_depth: usize) -> Self {
        Self {
            tokens: tokens.into_iter(),
            outer_depth,
            length: 0,
            open_angles: 0,
            is_between_bars: false,
            previous: Previous::Other,
        }
    }

    fn count(&mut self, token: &TokenTree) {
        let previous = std::mem::replace(&mut self.previous, Previous::Other);
        match token {
            TokenTree::Punct(punct) => match (previous, punct.as_char()) {
                (Previous::Braces, '#') => {
                    self.start_again();
                    self.previous = Previous::Hash;
                }
                (_, '#') | (Previous::Hash, '!') => self.previous = Previous::Hash,
                (_, ';') | (Previous::Joint('='), '>') => self.start_again(),
                (_, ',') if self.open_angles == 0 && !self.is_between_bars => self.start_again(),
                (_, character) => self.count_operator(previous, character, punct.spacing()),
            },
            TokenTree::Group(_) if previous == Previous::Hash => {}
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                self.length += 1;
                self.previous = Previous::Braces;
            }
            TokenTree::Ident(word)
                if previous == Previous::Braces && word != "else" && word != "as" =>
            {
                self.start_again();
            }
            _ => self.length += 1,
        }
    }

    fn count_operator(&mut self, previous: Previous, character: char, spacing: Spacing) {
        self.length += 1;
        match (previous, character) {
            (Previous::Joint('-'), '>') => {}
            // The second half of `<<` or `<=` shows that the first opened nothing.
            (_, '>') | (Previous::Joint('<'), '<' | '=') => {
                self.open_angles = self.open_angles.saturating_sub(1);
            }
            (_, '<') => self.open_angles += 1,
            (_, '|') => self.is_between_bars = !self.is_between_bars,
            _ => {}
        }
        if spacing == Spacing::Joint {
            self.previous = Previous::Joint(character);
        }
    }

    fn start_again(&mut self) {
        self.length = 0;
        self.open_angles = 0;
        self.is_between_bars = false;
    }
}
