//! The `#[capabilities]` struct and its fields.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use syn::Visibility;

use super::{Header, Lints};
use crate::{errors::Excuse, expression::Expression, name::Name};

/// The `#[capabilities]` struct. A field's index is its column in the table.
pub(crate) struct Slots {
    pub(crate) header: Header,
    pub(crate) list: Vec<Capability>,
    /// Each name's index in `list`.
    pub(crate) columns: HashMap<String, usize>,
    /// The fields that `cfg` switched off.
    pub(crate) disabled: Vec<Name>,
    /// Some fields could not be read.
    pub(crate) excuse: Option<Excuse>,
    /// The struct implements `Default`, which has been reported. Generated code must not refuse
    /// it again.
    pub(crate) has_default: bool,
}

impl Slots {
    pub(crate) fn names(&self) -> Vec<&str> {
        self.list.iter().map(|field| field.name.as_str()).collect()
    }

    /// The fields that each lane has to decide.
    pub(crate) fn unshared(&self) -> impl Iterator<Item = &Capability> {
        self.list.iter().filter(|field| !field.options.shared)
    }

    /// Whether the expression of some shared field names the context.
    pub(crate) fn sharing_needs_context(&self) -> bool {
        let mut values = self
            .list
            .iter()
            .flat_map(|field| &field.options.shared_value);
        values.any(Expression::names_context)
    }

    /// Each field's name, for generated code.
    pub(crate) fn fields(&self) -> impl Iterator<Item = Ident> {
        self.list.iter().map(|field| field.name.generated())
    }

    pub(crate) fn column(&self, name: &Name) -> Option<usize> {
        self.columns.get(name.as_str()).copied()
    }

    /// A name that is no capability is passed over if it is switched off, or may be a lost field's.
    pub(crate) fn passes_over(&self, name: &Name) -> bool {
        self.excuse.is_some() || self.disabled.contains(name)
    }
}

/// One field of the struct.
pub(crate) struct Capability {
    pub(crate) name: Name,
    pub(crate) vis: Visibility,
    pub(crate) docs: String,
    pub(crate) lints: Lints,
    pub(crate) kind: Kind,
    /// The `T` of a slot's `Option<T>`, and otherwise the field's type.
    pub(crate) payload: Payload,
    pub(crate) options: Options,
    /// False if a setter would have the name of another method, which has been reported.
    pub(crate) has_setters: bool,
    /// Its name, its type or its options are wrong, so its cells go unchecked.
    pub(crate) excuse: Option<Excuse>,
}

/// What `#[capability(…)]` says.
#[derive(Default)]
#[expect(
    clippy::struct_excessive_bools,
    reason = "each is a word of the attribute"
)]
pub(crate) struct Options {
    pub(crate) effect: Option<Effect>,
    pub(crate) narrow: Option<Expression>,
    pub(crate) participation: Option<Participation>,
    pub(crate) requires: Vec<Name>,
    pub(crate) exclusive: bool,
    pub(crate) sync_only: bool,
    pub(crate) mutable: bool,
    pub(crate) replaceable: bool,
    pub(crate) shared: bool,
    /// The expression of `shared = …`.
    pub(crate) shared_value: Option<Expression>,
}

/// What a field's type says about whether a lane can go without it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Kind {
    /// An `Option`.
    Slot,
    /// A `bool`.
    Flag,
    /// Any other type, which every lane has.
    Value,
}

/// Whether holding a capability lets a turn do more, less or neither.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Effect {
    Power,
    Restriction,
    Neutral,
}

impl Effect {
    pub(crate) const ALL: [Self; 3] = [Self::Power, Self::Restriction, Self::Neutral];

    /// The word that it is written with.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Power => "power",
            Self::Restriction => "restriction",
            Self::Neutral => "neutral",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Participation {
    Observer,
    Steering,
    Arbiter,
}

/// The type that a setter takes.
pub(crate) struct Payload {
    pub(crate) ty: TokenStream,
    /// It says `Self`, which generated code has to write out.
    pub(crate) names_self: bool,
}

impl Payload {
    /// Stands in for a type that has an error.
    pub(crate) fn anything() -> Self {
        Self {
            ty: quote::quote!(impl ::core::marker::Sized),
            names_self: false,
        }
    }
}
