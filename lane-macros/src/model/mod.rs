//! A declaration as the stages hand it on.

mod capabilities;
mod lanes;
mod resume;

use std::collections::{HashMap, HashSet};

use proc_macro2::TokenStream;
use syn::{Attribute, Generics, Path, Visibility};

pub(crate) use self::capabilities::{
    Capability, Effect, Kind, Options, Participation, Payload, Slots,
};
pub(crate) use self::lanes::{
    Decision, Lane, LaneList, Lanes, MaxDepth, Parents, Posture, Resume, Text,
};
pub(crate) use self::resume::{Authority, Handle, ResumeItem};
use crate::generated::Generated;
use crate::{errors::Excuse, expression::Expression, name::Name, tokens};

/// The most lanes, and the most capabilities, that one declaration may have.
pub(crate) const LIMIT: usize = 256;

/// The options of `#[lane_matrix]` itself.
pub(crate) struct Settings {
    pub(crate) krate: Path,
    pub(crate) witnesses: bool,
    pub(crate) async_resolve: bool,
    /// Why outsiders may assemble lanes, if they may.
    pub(crate) external: Option<Text>,
    /// The `cfg` predicate under which fixtures exist besides `test`.
    pub(crate) fixtures: Option<TokenStream>,
}

/// What the module's own items define and use.
#[derive(Default)]
pub(crate) struct Scope {
    /// Each name that an item defines or imports.
    pub(crate) defined: HashMap<String, Name>,
    /// Each name that starts a path in an item that passes through, or in an expression.
    pub(crate) mentioned: HashSet<String>,
    /// Each name that starts a path in the types and generics that generated code repeats.
    pub(crate) in_slots: HashMap<String, Name>,
    /// The module has `no_implicit_prelude`. That hides the `diagnostic` attributes, and no path or
    /// import brings them back.
    pub(crate) has_no_prelude: bool,
    /// A struct or an enum is called `Option`.
    pub(crate) has_own_option: bool,
    /// Each `const`, with its value if that is a string literal.
    pub(crate) consts: HashMap<String, Option<String>>,
    pub(crate) impls: Vec<TraitImpl>,
}

/// An `impl Trait for Type`, by the last segment of each path.
pub(crate) struct TraitImpl {
    pub(crate) trait_name: Name,
    pub(crate) for_type: Name,
}

impl Scope {
    /// The traits that the module implements for the type `name`.
    pub(crate) fn traits_of(&self, name: &Name) -> impl Iterator<Item = &Name> {
        let on_the_type = self
            .impls
            .iter()
            .filter(move |found| found.for_type == *name);
        on_the_type.map(|found| &found.trait_name)
    }

    /// Notes the names that `code` uses, so that no generated name hides one.
    pub(crate) fn mention(&mut self, code: &TokenStream) {
        tokens::each_path_start(code.clone(), &mut |ident| {
            self.mentioned.insert(Name::new(ident).as_str().to_owned());
        });
    }

    /// The same for a type or a bound that generated code repeats.
    pub(crate) fn mention_in_slots(&mut self, code: TokenStream) {
        tokens::each_path_start(code, &mut |ident| {
            let name = Name::new(ident);
            self.in_slots
                .entry(name.as_str().to_owned())
                .or_insert(name);
        });
    }

    /// Whether a generated item of this name could hide something of the author's.
    pub(crate) fn uses(&self, name: &str) -> bool {
        self.defined.contains_key(name)
            || self.mentioned.contains(name)
            || self.in_slots.contains_key(name)
    }
}

/// A declaration as it was written.
pub(crate) struct Declaration {
    pub(crate) slots: Slots,
    pub(crate) resume: Option<ResumeItem>,
    pub(crate) context: Option<ContextItem>,
    pub(crate) lanes: Lanes,
}

impl Declaration {
    /// The generics of the struct and of the `#[resume]` item, which together are an assembly's.
    pub(crate) fn assembly_generics(&self) -> impl Iterator<Item = &Generics> {
        let of_resume = self.resume.as_ref().map(|resume| &resume.header.generics);
        std::iter::once(&self.slots.header.generics).chain(of_resume)
    }
}

/// The `#[context]` alias.
pub(crate) enum ContextItem {
    Declared(Box<Header>),
    /// An error has asked for it. Builders take anything in its place, since sites may pass one already.
    Missing,
}

/// A checked declaration. Whatever was wrong with it is excused, so it can always be expanded.
pub(crate) struct Matrix {
    pub(crate) slots: Slots,
    pub(crate) resume: Option<ResumeItem>,
    pub(crate) context: Option<ContextItem>,
    pub(crate) lanes: Lanes,
    /// For each lane and capability: `None` on a retired lane and where there was an error.
    pub(crate) cells: Vec<Vec<Option<Cell>>>,
    /// The names of generated items that the author's own code needs. Each has been reported.
    pub(crate) taken: Vec<Generated>,
    /// The declaration has an error somewhere.
    pub(crate) excuse: Option<Excuse>,
}

impl Matrix {
    pub(crate) fn posture(&self, row: usize, column: usize) -> Option<&Posture> {
        let decision = self.cells[row][column]?.decision;
        self.lanes.list[row].decisions[decision].posture.as_ref()
    }

    /// Each of a lane's cells that has no error, with its column and capability.
    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = (usize, &Capability, &Posture)> {
        let columns = self.slots.list.iter().enumerate();
        columns.filter_map(move |(column, capability)| {
            Some((column, capability, self.posture(row, column)?))
        })
    }

    /// Whether the lane's `builder` takes the context.
    pub(crate) fn needs_context(&self, lane: &Lane) -> bool {
        // A child with its parent in hand inherits the shared fields.
        let needs_it_to_share = !lane.takes_parent && self.slots.sharing_needs_context();
        needs_it_to_share || lane.expressions().any(Expression::names_context)
    }

    /// The authorities that have a handle.
    pub(crate) fn authorities(&self) -> Vec<Authority> {
        match &self.resume {
            Some(resume) if resume.lane_parameter.is_none() => resume
                .handles
                .iter()
                .map(|handle| handle.authority)
                .collect(),
            // An alias serves every authority, and so does a matrix with no `#[resume]` item.
            _ => Authority::ALL.to_vec(),
        }
    }
}

/// What one lane decided for one capability, and what follows from that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cell {
    /// An index into the lane's decisions.
    pub(crate) decision: usize,
    pub(crate) presence: Presence,
    /// An index into the lane's escapes.
    pub(crate) escape: Option<usize>,
    /// What the lane supplies goes through the field's `narrow`, with what the parent holds.
    pub(crate) through_narrow: bool,
    /// It is held only below a plugin lane or an external one.
    pub(crate) only_from_outside: bool,
}

/// How often a lane holds a capability.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Presence {
    Never,
    Sometimes,
    Always,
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

impl Lints {
    /// For an item that stands for this one.
    pub(crate) fn attributes(&self) -> TokenStream {
        let Self {
            deprecated,
            allowed,
        } = self;
        quote::quote!(#deprecated #allowed)
    }
}
