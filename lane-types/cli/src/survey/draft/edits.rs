//! Changes a few places in source text, and leaves its comments and layout as they are.

use std::ops::Range;

use proc_macro2::Span;

#[derive(Default)]
pub(super) struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub(super) fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    pub(super) fn insert_before(&mut self, span: Span, text: impl Into<String>) {
        let start = span.byte_range().start;
        self.replace(start..start, text);
    }

    pub(super) fn insert_after(&mut self, span: Span, text: impl Into<String>) {
        let end = span.byte_range().end;
        self.replace(end..end, text);
    }

    /// A part of `text`, with the edits that fall within it. An edit inside another is dropped.
    pub(super) fn apply(&mut self, text: &str, part: Range<usize>) -> String {
        self.0.sort_by_key(|(range, _)| (range.start, range.end));
        let mut result = String::new();
        let mut copied = part.start;
        for (range, replacement) in &self.0 {
            if range.start >= copied && range.end <= part.end {
                result += &text[copied..range.start];
                result += replacement;
                copied = range.end;
            }
        }
        result + &text[copied..part.end]
    }
}
