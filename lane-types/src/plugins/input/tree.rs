//! One tree for a TOML file and an embedded block, so that both get the same checks.

use std::{borrow::Cow, ops::Range};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Deeper than any valid input, and than the longest id written without its quotes.
const MAX_DEPTH: usize = 40;

/// A value with its place in the text. An embedded block has no text, so no spans.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Node<'a> {
    pub(super) span: Option<Range<usize>>,
    pub(super) value: Value<'a>,
}

/// One key of a table. Tables are lists, so that a repeated key survives to be reported.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Entry<'a> {
    pub(super) key: Cow<'a, str>,
    pub(super) key_span: Option<Range<usize>>,
    pub(super) node: Node<'a>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Value<'a> {
    Text(Cow<'a, str>),
    Flag(bool),
    Integer(i64),
    Float(f64),
    List(Vec<Node<'a>>),
    Table(Vec<Entry<'a>>),
    /// A value that no key takes, by its description.
    Other(&'static str),
}

impl<'a> Node<'a> {
    pub(super) fn from_toml(root: Spanned<DeTable<'a>>) -> Self {
        let root = Spanned::new(root.span(), DeValue::Table(root.into_inner()));
        Self::convert(root, 0)
    }

    fn convert(toml: Spanned<DeValue<'a>>, depth: usize) -> Self {
        let span = Some(toml.span());
        let child = |toml| Self::convert(toml, depth + 1);
        let value = match toml.into_inner() {
            _ if depth > MAX_DEPTH => Value::Other("a deeply nested value"),
            DeValue::String(text) => Value::Text(text),
            DeValue::Boolean(flag) => Value::Flag(flag),
            DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix())
                .map_or(Value::Other("a huge integer"), Value::Integer),
            DeValue::Float(_) => Value::Other("a float"),
            DeValue::Datetime(_) => Value::Other("a date"),
            DeValue::Array(items) => Value::List(items.into_iter().map(child).collect()),
            DeValue::Table(table) => {
                let entries = table.into_iter().map(|(key, toml)| Entry {
                    key_span: Some(key.span()),
                    key: key.into_inner(),
                    node: child(toml),
                });
                let mut entries: Vec<_> = entries.collect();
                // The table's own order depends on a feature of `toml` that any crate may turn on.
                entries.sort_by_key(|entry| entry.key_span.as_ref().map(|span| span.start));
                Value::Table(entries)
            }
        };
        Self { span, value }
    }
}

impl Value<'_> {
    pub(super) fn description(&self) -> &'static str {
        match self {
            Self::Text(_) => "a string",
            Self::Flag(_) => "a boolean",
            Self::Integer(_) => "an integer",
            Self::Float(_) => "a float",
            Self::List(_) => "a list",
            Self::Table(_) => "a table",
            Self::Other(description) => description,
        }
    }

    /// The fewest bytes that any text format could write this in.
    pub(super) fn size(&self) -> usize {
        let entry_size = |entry: &Entry<'_>| entry.key.len() + entry.node.value.size();
        1 + match self {
            Self::Text(text) => text.len(),
            Self::List(items) => items.iter().map(|item| item.value.size()).sum(),
            Self::Table(entries) => entries.iter().map(entry_size).sum(),
            _ => 0,
        }
    }
}
