//! Finds the line, the column and the surrounding text of a span.

use std::ops::Range;

use crate::printable::Printable;

/// How many characters an excerpt shows before, of and after the span. A whole file may be one line.
const REACH: usize = 60;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) line: usize,
    pub(super) column: usize,
    /// The printable part of the line that is near the span.
    pub(super) excerpt: String,
    /// The span within `excerpt`.
    pub(super) marked: Range<usize>,
}

/// Passes over a text once, however many spans it is asked for.
pub(super) struct Sweep<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            text,
            offset: 0,
            line: 1,
            column: 1,
        }
    }

    /// Spans must come in the order of their starts.
    pub(super) fn locate(&mut self, span: &Range<usize>) -> Position {
        self.advance_to(span.start);
        let (before, rest) = self.text.split_at(self.offset);
        let before = &before[before.len() - reach(before.chars().rev())..];
        let in_span = rest.char_indices().take_while(|&(at, _)| at < span.len());
        let marked_len = reach(in_span.map(|(_, character)| character));
        let (marked, after) = rest.split_at(marked_len);
        let after = &after[..reach(after.chars())];

        let [before, marked, after] = [before, marked, after].map(printable);
        Position {
            line: self.line,
            column: self.column,
            marked: before.len()..before.len() + marked.len(),
            excerpt: before + &marked + &after,
        }
    }

    fn advance_to(&mut self, offset: usize) {
        for character in self.text[self.offset..].chars() {
            if self.offset >= offset {
                break;
            }
            self.offset += character.len_utf8();
            if character == '\n' {
                self.line += 1;
                self.column = 1;
            } else {
                self.column += 1;
            }
        }
    }
}

/// The length in bytes of the characters that are on this line and within reach.
fn reach(chars: impl Iterator<Item = char>) -> usize {
    let on_line = chars.take_while(|c| !matches!(c, '\n' | '\r'));
    on_line.take(REACH).map(char::len_utf8).sum()
}

fn printable(text: &str) -> String {
    Printable(&text.replace('\t', " ")).to_string()
}
