//! A node of the tree with the way to it, which becomes a key path only if it is at fault.

use std::ops::Range;

use super::tree::{Node, Value};
use crate::plugins::diagnostics::{Site, join};

#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    parent: Option<&'a Place<'a>>,
    step: Step<'a>,
    node: &'a Node<'a>,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Root,
    Key(&'a str, Option<&'a Range<usize>>),
    Index(usize),
}

impl<'a> Place<'a> {
    /// The top of a file.
    pub(crate) fn root(node: &'a Node<'a>) -> Self {
        Self {
            parent: None,
            step: Step::Root,
            node,
        }
    }

    /// The top of a block that the host's manifest holds under `key`.
    pub(crate) fn block(key: &'a str, node: &'a Node<'a>) -> Self {
        Self {
            parent: None,
            step: Step::Key(key, None),
            node,
        }
    }

    pub(crate) fn value(&self) -> &'a Value<'a> {
        &self.node.value
    }

    /// The key as written, without the spaces around it.
    pub(crate) fn key(&self) -> &'a str {
        match self.step {
            Step::Key(key, _) => key.trim(),
            Step::Root | Step::Index(_) => "",
        }
    }

    pub(super) fn is_table(&self) -> bool {
        matches!(self.value(), Value::Table(_))
    }

    /// The entries of a table. Any other value has none.
    pub(crate) fn entries(&self) -> impl ExactSizeIterator<Item = Place<'_>> {
        let entries = match self.value() {
            Value::Table(entries) => entries.as_slice(),
            _ => &[],
        };
        entries.iter().map(|entry| {
            let step = Step::Key(&entry.key, entry.key_span.as_ref());
            self.child(step, &entry.node)
        })
    }

    /// The items of a list.
    pub(super) fn items(&self) -> Option<impl Iterator<Item = Place<'_>>> {
        let Value::List(items) = self.value() else {
            return None;
        };
        let items = items.iter().enumerate();
        Some(items.map(|(index, node)| self.child(Step::Index(index), node)))
    }

    fn child<'b>(&'b self, step: Step<'b>, node: &'b Node<'b>) -> Place<'b> {
        let parent = Some(self);
        Place { parent, step, node }
    }

    pub(crate) fn key_span(&self) -> Option<Range<usize>> {
        match self.step {
            Step::Key(_, span) => span.cloned(),
            Step::Root | Step::Index(_) => None,
        }
    }

    pub(crate) fn at_key(&self) -> Site {
        self.site(self.key_span())
    }

    pub(crate) fn at_value(&self) -> Site {
        self.site(self.node.span.clone())
    }

    fn site(&self, span: Option<Range<usize>>) -> Site {
        let key_path = Some(self.path());
        Site { span, key_path }
    }

    pub(super) fn path(&self) -> String {
        let parent = self.parent.map(Place::path).unwrap_or_default();
        match self.step {
            Step::Root => parent,
            Step::Key(key, _) => join(&parent, key),
            Step::Index(index) => format!("{parent}[{index}]"),
        }
    }
}
