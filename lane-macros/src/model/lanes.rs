//! The `#[lanes]` enum, and what each lane decided.

use proc_macro2::{Ident, Span};
use syn::Path;

use super::{Authority, Header, Lints};
use crate::{errors::Excuse, expression::Expression, generated::LaneTrait, name::Name};

/// The `#[lanes]` enum. A variant's index is its row in the table.
pub(crate) struct Lanes {
    pub(crate) header: Header,
    pub(crate) list: Vec<Lane>,
    /// The variants that `cfg` switched off.
    pub(crate) disabled: Vec<Name>,
    /// Some variants could not be read.
    pub(crate) excuse: Option<Excuse>,
    /// The enum elsewhere that this one describes, and that is used in its place.
    pub(crate) remote: Option<Path>,
    /// The traits that the author has not supplied.
    pub(crate) missing_traits: Vec<LaneTrait>,
    /// A variant's discriminant may differ from its row.
    pub(crate) has_discriminants: bool,
}

impl Lanes {
    /// The lanes that are not retired, each with its row.
    pub(crate) fn live(&self) -> impl Iterator<Item = (usize, &Lane)> {
        let rows = self.list.iter().enumerate();
        rows.filter(|(_, lane)| lane.retired.is_none())
    }

    pub(crate) fn row(&self, name: &Name) -> Option<usize> {
        self.list.iter().position(|lane| lane.name == *name)
    }

    /// Whether any builder gives a `Result`.
    pub(crate) fn any_can_refuse_a_parent(&self) -> bool {
        self.live().any(|(_, lane)| lane.can_refuse_a_parent())
    }

    /// Each host, where it is first named.
    pub(crate) fn hosts(&self) -> Vec<&Name> {
        let mut hosts: Vec<&Name> = Vec::new();
        for (_, lane) in self.live() {
            if let Some(host) = &lane.host
                && !hosts.contains(&host)
            {
                hosts.push(host);
            }
        }
        hosts
    }
}

/// One variant of the enum.
pub(crate) struct Lane {
    pub(crate) name: Name,
    /// What records, reports and `Display` call it.
    pub(crate) wire_name: Text,
    pub(crate) docs: String,
    pub(crate) lints: Lints,
    pub(crate) host: Option<Name>,
    /// `None` after an error.
    pub(crate) resume: Option<Resume>,
    /// Why it is no longer assembled.
    pub(crate) retired: Option<Text>,
    pub(crate) parents: Option<Parents>,
    /// Why its site has no parent in hand.
    pub(crate) detached: Option<Text>,
    pub(crate) decisions: Vec<Decision>,
    /// Each capability in an `#[escapes]`, with the reason.
    pub(crate) escapes: Vec<(Name, Text)>,
    /// Its builder starts from a parent. The check stage settles this.
    pub(crate) takes_parent: bool,
    /// An error explains any posture, escape or host that seems to be missing.
    pub(crate) excuse: Option<Excuse>,
}

impl Lane {
    /// The rows of the lanes whose records it may take over.
    pub(crate) fn continued(&self) -> &[usize] {
        self.resume
            .as_ref()
            .map_or(&[], |resume| &resume.continues.rows)
    }

    /// Each name in its decisions, as often as it is written.
    pub(crate) fn decided(&self) -> impl Iterator<Item = &Name> {
        self.decisions
            .iter()
            .flat_map(|decision| &decision.capabilities)
    }

    /// Each name in its `#[parents]`, but `plugins`.
    pub(crate) fn written_parents(&self) -> &[Name] {
        self.parents
            .as_ref()
            .map_or(&[], |parents| &parents.lanes.written)
    }

    /// Every expression that is written on the lane, for a field that `cfg` switched off too.
    pub(crate) fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let postures = self.decisions.iter().flat_map(|decision| &decision.posture);
        let of_cells = postures.filter_map(Posture::expression);
        of_cells.chain(self.computed_max_depth())
    }

    pub(crate) fn computed_max_depth(&self) -> Option<&Expression> {
        match self.parents.as_ref()?.max_depth.as_ref()? {
            MaxDepth::Literal(_) => None,
            MaxDepth::Computed(expression) => Some(expression),
        }
    }

    pub(crate) fn literal_max_depth(&self) -> Option<u32> {
        match self.parents.as_ref()?.max_depth.as_ref()? {
            MaxDepth::Literal(most) => Some(*most),
            MaxDepth::Computed(_) => None,
        }
    }

    /// Its builder checks its parent, and so gives a `Result`.
    pub(crate) fn can_refuse_a_parent(&self) -> bool {
        self.takes_parent && self.parents.is_some()
    }
}

/// What `#[parents(…)]` says.
pub(crate) struct Parents {
    pub(crate) lanes: LaneList,
    /// A plugin lane or an external one may start it.
    pub(crate) plugins: bool,
    pub(crate) max_depth: Option<MaxDepth>,
    /// The list has an error, so nothing is concluded from it.
    pub(crate) excuse: Option<Excuse>,
}

pub(crate) enum MaxDepth {
    Literal(u32),
    Computed(Expression),
}

/// Lanes that another lane names.
#[derive(Default)]
pub(crate) struct LaneList {
    pub(crate) written: Vec<Name>,
    /// The rows of those that exist. The check stage settles this.
    pub(crate) rows: Vec<usize>,
}

/// What `#[resume(…)]` on a lane says.
pub(crate) struct Resume {
    pub(crate) authority: Authority,
    /// The authority's name in the attribute, for errors to point at.
    pub(crate) written: Name,
    /// Bound, conditional, declined or deferred.
    pub(crate) handle: Posture,
    pub(crate) continues: LaneList,
}

/// One posture attribute, or one `name = expression` in it.
pub(crate) struct Decision {
    /// `None` if the attribute has an error that hides its posture.
    pub(crate) posture: Option<Posture>,
    pub(crate) capabilities: Vec<Name>,
    /// Where it was written.
    pub(crate) at: Span,
}

pub(crate) enum Posture {
    Bound {
        from: Option<Text>,
    },
    Conditional {
        when: Text,
        value: Option<Expression>,
    },
    Fixed {
        value: Expression,
        reason: Text,
    },
    Inherited,
    Narrowed(Text),
    Overridable(Text),
    Declined(Text),
    Deferred {
        issue: Option<Text>,
        waiting_on: Text,
    },
    /// No lane writes this. The check stage gives it to every lane, for the shared fields.
    Shared,
}

impl Posture {
    /// The word that it is written with.
    pub(crate) fn word(&self) -> &'static str {
        match self {
            Self::Bound { .. } => "bound",
            Self::Conditional { .. } => "conditional",
            Self::Fixed { .. } => "fixed",
            Self::Inherited => "inherited",
            Self::Narrowed(_) => "narrowed",
            Self::Overridable(_) => "overridable",
            Self::Declined(_) => "declined",
            Self::Deferred { .. } => "deferred",
            Self::Shared => "shared",
        }
    }

    pub(crate) fn inherits(&self) -> bool {
        matches!(
            self,
            Self::Inherited | Self::Narrowed(_) | Self::Overridable(_)
        )
    }

    /// Whether the posture lets the cell be filled at all.
    pub(crate) fn may_hold(&self) -> bool {
        !matches!(self, Self::Declined(_) | Self::Deferred { .. })
    }

    /// What gives the cell, if the declaration does and not the site.
    pub(crate) fn expression(&self) -> Option<&Expression> {
        match self {
            Self::Fixed { value, .. } => Some(value),
            Self::Conditional { value, .. } => value.as_ref(),
            _ => None,
        }
    }

    pub(crate) fn expression_mut(&mut self) -> Option<&mut Expression> {
        match self {
            Self::Fixed { value, .. } => Some(value),
            Self::Conditional { value, .. } => value.as_mut(),
            _ => None,
        }
    }

    /// Its reasons, conditions and issues.
    pub(crate) fn texts(&self) -> [Option<&Text>; 2] {
        match self {
            Self::Inherited | Self::Shared => [None, None],
            Self::Bound { from } => [from.as_ref(), None],
            Self::Conditional { when: text, .. }
            | Self::Fixed { reason: text, .. }
            | Self::Narrowed(text)
            | Self::Overridable(text)
            | Self::Declined(text) => [Some(text), None],
            Self::Deferred { issue, waiting_on } => [issue.as_ref(), Some(waiting_on)],
        }
    }
}

/// A reason, condition or issue. It is empty after an error.
#[derive(Default, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Text {
    pub(crate) value: String,
    /// The `const` that it was given by.
    pub(crate) constant: Option<Ident>,
}
