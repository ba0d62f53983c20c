//! Rows and columns that own their texts, for plugin lanes and reports.

use std::borrow::Cow;

#[cfg(feature = "report")]
use super::{Capability, Parents};
use super::{Cell, Lane, Origin, Posture, ResumeAuthority};

impl<T> Posture<T> {
    /// Whether a plugin's manifest asked for the capability.
    pub(crate) fn is_requested(&self) -> bool {
        matches!(self, Self::Granted | Self::Withheld { .. })
    }

    /// The same posture, with each text converted.
    pub(crate) fn map<'a, U>(&'a self, text: impl Fn(&'a T) -> U) -> Posture<U> {
        match self {
            Self::Bound => Posture::Bound,
            Self::Conditional { when } => Posture::Conditional { when: text(when) },
            Self::Fixed { value, reason } => Posture::Fixed {
                value: text(value),
                reason: text(reason),
            },
            Self::Inherited => Posture::Inherited,
            Self::Narrowed { reason } => Posture::Narrowed {
                reason: text(reason),
            },
            Self::Overridable { reason } => Posture::Overridable {
                reason: text(reason),
            },
            Self::Declined { reason } => Posture::Declined {
                reason: text(reason),
            },
            Self::Deferred { issue, waiting_on } => Posture::Deferred {
                issue: text(issue),
                waiting_on: text(waiting_on),
            },
            Self::Shared => Posture::Shared,
            Self::Granted => Posture::Granted,
            Self::Withheld { by, reason } => Posture::Withheld {
                by: text(by),
                reason: text(reason),
            },
            Self::Defaulted => Posture::Defaulted,
            Self::Kept => Posture::Kept,
        }
    }
}

impl Lane<String> {
    /// A live lane with its resume handle, and no docs, host or parents.
    pub(crate) fn new(
        name: String,
        authority: ResumeAuthority,
        origin: Origin<String>,
        cells: Vec<Cell<String>>,
    ) -> Self {
        Self {
            name,
            variant: String::new(),
            docs: String::new(),
            authority,
            origin,
            host: None,
            parents: None,
            detached: None,
            continues: Cow::Borrowed(&[]),
            handle: Some(Cell::new(Posture::Bound)),
            cells: cells.into(),
            packed: None,
            columns: None,
        }
    }
}

#[cfg(feature = "report")]
impl Lane {
    pub(crate) fn owned(&self) -> Lane<String> {
        let origin = match self.origin {
            Origin::Builtin => Origin::Builtin,
            Origin::Retired(reason) => Origin::Retired(reason.into()),
            Origin::Plugin(plugin) => Origin::Plugin(plugin.into()),
        };
        let cells = self.cells().map(Cell::owned).collect();
        Lane {
            variant: self.variant.into(),
            docs: self.docs.into(),
            host: self.host.map(String::from),
            parents: self.parents.as_ref().map(|parents| Parents {
                lanes: owned_names(&parents.lanes),
                plugins: parents.plugins,
                max_depth: parents.max_depth,
                computed_max_depth: parents.computed_max_depth.map(String::from),
            }),
            detached: self.detached.map(String::from),
            continues: owned_names(&self.continues),
            handle: self.handle().map(Cell::owned),
            ..Lane::new(self.name.into(), self.authority, origin, cells)
        }
    }
}

#[cfg(feature = "report")]
impl Cell {
    fn owned(&self) -> Cell<String> {
        Cell {
            posture: self.posture.map(|&text| text.into()),
            presence: self.presence,
            from: self.from.map(String::from),
            escape: self.escape.map(String::from),
            expression: self.expression.map(String::from),
            through_narrow: self.through_narrow,
            only_from_outside: self.only_from_outside,
        }
    }
}

#[cfg(feature = "report")]
impl Capability {
    pub(crate) fn owned(&self) -> Capability<String> {
        Capability {
            name: self.name.into(),
            docs: self.docs.into(),
            kind: self.kind,
            effect: self.effect,
            narrow: self.narrow.map(String::from),
            participation: self.participation,
            requires: owned_names(&self.requires),
            exclusive: self.exclusive,
            sync_only: self.sync_only,
            mutable: self.mutable,
            replaceable: self.replaceable,
            shared: self.shared,
            expression: self.expression.map(String::from),
        }
    }
}

#[cfg(feature = "report")]
fn owned_names(names: &[&str]) -> Cow<'static, [String]> {
    names.iter().map(|&name| name.into()).collect()
}
