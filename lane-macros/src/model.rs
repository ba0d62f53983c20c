//! A declaration as the stages hand it on.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use syn::{Attribute, Generics, Path, Visibility};

use crate::generated::{Generated, LaneTrait};
use crate::name::Name;

/// The most lanes, and the most capabilities, that one declaration may have.
pub(crate) const LIMIT: usize = 256;

/// The options of `#[lane_matrix]` itself.
pub(crate) struct Settings {
    pub(crate) krate: Path,
    pub(crate) witnesses: bool,
    /// This pass is for rustdoc.
    pub(crate) documenting: bool,
    /// The `cfg` predicate under which fixtures exist besides `test`.
    pub(crate) fixtures: Option<TokenStream>,
}

/// What the module's own items define and use.
#[derive(Default)]
pub(crate) struct Scope {
    pub(crate) defined: HashMap<String, Name>,
    /// Each name that starts a path in an item that passes through.
    pub(crate) mentioned: HashSet<String>,
    /// Each name that starts a path in the types and generics that generated code repeats.
    pub(crate) in_slots: HashMap<String, Name>,
    /// A struct or an enum is called `Option`.
    pub(crate) has_own_option: bool,
    /// Each `const`, with its value if that is a string literal.
    pub(crate) consts: HashMap<String, Option<String>>,
    /// The last segments of the trait and the type of each `impl Trait for Type`.
    pub(crate) impls: Vec<(Name, Name)>,
}

impl Scope {
    /// The traits that the module implements for the type `name`.
    pub(crate) fn traits_of(&self, name: &Name) -> impl Iterator<Item = &Name> {
        self.impls
            .iter()
            .filter(|(_, on)| on.as_str() == name.as_str())
            .map(|(of, _)| of)
    }

    pub(crate) fn uses(&self, name: &str) -> bool {
        self.defined.contains_key(name)
            || self.mentioned.contains(name)
            || self.in_slots.contains_key(name)
    }
}

/// A declaration as it was written.
pub(crate) struct Declaration {
    pub(crate) slots: Slots,
    pub(crate) resume: Option<ResumeEnum>,
    pub(crate) lanes: Lanes,
}

/// A checked declaration. Whatever was wrong with it is marked, so it can always be expanded.
pub(crate) struct Matrix {
    pub(crate) slots: Slots,
    pub(crate) resume: Option<ResumeEnum>,
    pub(crate) lanes: Lanes,
    /// For each lane and capability, an index into the lane's decisions: `None` on a retired lane
    /// and where there was an error.
    pub(crate) cells: Vec<Vec<Option<usize>>>,
    /// The names of generated items that the author's own code needs. Each has been reported.
    pub(crate) taken: Vec<Generated>,
}

impl Matrix {
    pub(crate) fn posture(&self, row: usize, column: usize) -> Option<&Posture> {
        let decision = self.cells[row][column]?;
        self.lanes.list[row].decisions[decision].posture.as_ref()
    }

    /// Some lane narrows this capability.
    pub(crate) fn is_narrowed(&self, column: usize) -> bool {
        (0..self.cells.len())
            .any(|row| matches!(self.posture(row, column), Some(Posture::Narrowed(_))))
    }

    /// The authorities that have a handle.
    pub(crate) fn authorities(&self) -> Vec<Authority> {
        match &self.resume {
            Some(resume) => resume.handles.iter().map(|it| it.authority).collect(),
            None => Authority::ALL.to_vec(),
        }
    }
}

/// What generated code needs of the struct or an enum.
pub(crate) struct Header {
    pub(crate) vis: Visibility,
    pub(crate) name: Name,
    pub(crate) generics: Generics,
    pub(crate) lints: Lints,
}

/// The attributes of an item, field or variant that decide which warnings its use gives.
#[derive(Default)]
pub(crate) struct Lints {
    pub(crate) deprecated: Option<Attribute>,
    /// Its `allow` and `expect` attributes, all as `allow`.
    pub(crate) allowed: TokenStream,
}

/// The `#[capabilities]` struct.
pub(crate) struct Slots {
    pub(crate) header: Header,
    pub(crate) list: Vec<Capability>,
    /// Each name's index in `list`.
    pub(crate) columns: HashMap<String, usize>,
    /// The fields that `cfg` switched off.
    pub(crate) disabled: Vec<Name>,
    /// Some fields could not be read, which has been reported.
    pub(crate) is_partial: bool,
    /// A `Default` has been reported already.
    pub(crate) has_default: bool,
}

impl Slots {
    pub(crate) fn names(&self) -> Vec<&str> {
        self.list.iter().map(|it| it.name.as_str()).collect()
    }

    /// Each field's name, for generated code.
    pub(crate) fn fields(&self) -> impl Iterator<Item = Ident> {
        self.list.iter().map(|it| it.name.generated())
    }

    pub(crate) fn column(&self, name: &Name) -> Option<usize> {
        self.columns.get(name.as_str()).copied()
    }

    /// A name that is no capability is passed over if it is switched off, or may be a lost field's.
    pub(crate) fn passes_over(&self, name: &Name) -> bool {
        self.is_partial || self.disabled.iter().any(|it| it.as_str() == name.as_str())
    }
}

pub(crate) struct Capability {
    pub(crate) name: Name,
    pub(crate) docs: String,
    pub(crate) lints: Lints,
    /// The `T` of the field's `Option<T>`.
    pub(crate) payload: Payload,
    pub(crate) participation: Participation,
    pub(crate) requires: Vec<Name>,
    pub(crate) exclusive: bool,
    pub(crate) sync_only: bool,
    pub(crate) fault: Option<SlotFault>,
}

/// The type that a setter takes.
pub(crate) struct Payload {
    pub(crate) ty: TokenStream,
    /// It is written as shared references and nothing else, so it is sure to be `Copy`.
    pub(crate) is_copy: bool,
}

impl Payload {
    /// Stands in for a type that has an error.
    pub(crate) fn anything() -> Self {
        Self {
            ty: quote::quote!(impl ::core::marker::Sized),
            is_copy: true,
        }
    }
}

/// An error on a field, after which its cells go unchecked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SlotFault {
    NotOption,
    /// Its setter would have the name of another method.
    SetterClash,
}

#[derive(Clone, Copy)]
pub(crate) enum Participation {
    Observer,
    Steering,
    Arbiter,
}

/// The `#[resume]` enum.
pub(crate) struct ResumeEnum {
    pub(crate) header: Header,
    pub(crate) handles: Vec<Handle>,
}

pub(crate) struct Handle {
    pub(crate) authority: Authority,
    pub(crate) variant: Name,
    pub(crate) lints: Lints,
    pub(crate) payload: Option<Payload>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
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
        ["resume_own", "resume_parent", "resume_redispatch"][self as usize]
    }
}

/// The `#[lanes]` enum.
pub(crate) struct Lanes {
    pub(crate) header: Header,
    pub(crate) list: Vec<Lane>,
    pub(crate) remote: Option<Path>,
    /// The traits that the author has not supplied.
    pub(crate) missing_traits: Vec<LaneTrait>,
    /// A variant's discriminant may differ from its row.
    pub(crate) has_discriminants: bool,
}

impl Lanes {
    pub(crate) fn live(&self) -> impl Iterator<Item = &Lane> {
        self.list.iter().filter(|it| it.retired.is_none())
    }
}

pub(crate) struct Lane {
    pub(crate) name: Name,
    pub(crate) wire_name: Text,
    pub(crate) docs: String,
    pub(crate) lints: Lints,
    /// `None` after an error.
    pub(crate) resume: Option<Resume>,
    pub(crate) retired: Option<Text>,
    pub(crate) decisions: Vec<Decision>,
    /// It is built from a parent. The check stage settles this.
    pub(crate) inherits: bool,
    /// An error already covers any cell that seems undecided.
    pub(crate) excused: bool,
}

pub(crate) struct Resume {
    pub(crate) authority: Authority,
    pub(crate) written: Name,
    /// Bound, conditional or deferred.
    pub(crate) handle: Posture,
}

/// One posture attribute.
pub(crate) struct Decision {
    /// `None` if the attribute is no posture that there is.
    pub(crate) posture: Option<Posture>,
    pub(crate) capabilities: Vec<Name>,
}

pub(crate) enum Posture {
    Bound,
    Conditional(Text),
    Inherited,
    Narrowed(Text),
    Declined(Text),
    Deferred { issue: Text, waiting_on: Text },
}

impl Posture {
    /// The attribute that it is written with.
    pub(crate) fn word(&self) -> &'static str {
        match self {
            Self::Bound => "bound",
            Self::Conditional(_) => "conditional",
            Self::Inherited | Self::Narrowed(_) => "inherited",
            Self::Declined(_) => "declined",
            Self::Deferred { .. } => "deferred",
        }
    }

    pub(crate) fn inherits(&self) -> bool {
        matches!(self, Self::Inherited | Self::Narrowed(_))
    }

    pub(crate) fn may_hold(&self) -> bool {
        !matches!(self, Self::Declined(_) | Self::Deferred { .. })
    }
}

/// A reason, condition or issue. It is empty after an error.
#[derive(Default)]
pub(crate) struct Text {
    pub(crate) value: String,
    /// The `const` that it was given by.
    pub(crate) constant: Option<Ident>,
}
