//! The `#[resume]` item, and the three authorities.

use proc_macro2::{Ident, Span};

use super::{Header, Lints, Payload};
use crate::name::Name;

/// The `#[resume]` enum or alias.
pub(crate) struct ResumeItem {
    /// An alias's generics are here without the parameter for the lane.
    pub(crate) header: Header,
    /// An enum's variants.
    pub(crate) handles: Vec<Handle>,
    pub(crate) is_alias: bool,
    /// Where an alias has its parameter for the lane.
    pub(crate) lane_parameter: Option<usize>,
}

/// One variant of the `#[resume]` enum.
pub(crate) struct Handle {
    pub(crate) authority: Authority,
    pub(crate) variant: Name,
    pub(crate) lints: Lints,
    pub(crate) payload: Option<Payload>,
}

impl Handle {
    /// Stands in for a variant that an error has asked for.
    pub(crate) fn unknown(authority: Authority, has_payload: bool) -> Self {
        Self {
            authority,
            variant: Name::new(Ident::new(authority.name(), Span::call_site())),
            lints: Lints::default(),
            payload: has_payload.then(Payload::anything),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Authority {
    Own,
    Parent,
    Redispatch,
}

impl Authority {
    pub(crate) const ALL: [Self; 3] = [Self::Own, Self::Parent, Self::Redispatch];
    pub(crate) const NAMES: [&str; 3] = ["Own", "Parent", "Redispatch"];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub(crate) fn setter(self) -> &'static str {
        match self {
            Self::Own => "resume_own",
            Self::Parent => "resume_parent",
            Self::Redispatch => "resume_redispatch",
        }
    }
}
