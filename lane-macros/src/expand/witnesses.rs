//! Tells `#[witness]`, `require_witnesses!` and `cargo lanes witnesses` which cells there are.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::Expansion;
use crate::model::{Capability, Cell, Effect, Kind, Lane, Presence};
use crate::witness::table::{Row, Standing, Table};
use crate::{errors::printable, name::Name, witness};

pub(super) fn expand(cx: &Expansion<'_>, matrix_name: &Name) -> TokenStream {
    if is_built_by_the_command() && cx.matrix.excuse.is_none() {
        announce(cx, matrix_name);
    }
    if !cx.settings.witnesses {
        return TokenStream::new();
    }
    let Expansion {
        lib,
        vis,
        lints,
        table,
        capability_module,
        ..
    } = cx;
    let module = witness::module();
    let exported = exported_name();
    // After an error a witness may name any cell, and none is required.
    let cells = cx.matrix.excuse.is_none().then(|| cells(cx));
    quote! {
        #[doc(hidden)] #lints
        #vis mod #module {
            pub use super::#lib::{
                Complaint, Emptiable, IS_EMPTIED_FROM_OUTSIDE, NotFound, RERUN_ENVIRONMENT, Search,
                Witnessed, require_witnesses, str,
            };
            pub use super::#capability_module as capability;
            pub const MATRIX: &super::#lib::Matrix = &super::#table;
            pub const CAN_EMPTY: super::#lib::bool = ::core::cfg!(debug_assertions);

            // Only a macro can tell another macro, in another crate, which cells there are.
            #[doc(hidden)] #[macro_export]
            macro_rules! #exported {
                ([$($module:tt)*] $($asked:tt)*) => {
                    $($module)*::require_witnesses! { @ [$($module)*] $($asked)* #cells }
                };
            }
            pub use #exported as cells;
        }
    }
}

/// What the impl of `Capabilities` needs for a cell to be emptied.
pub(super) fn constants(cx: &Expansion<'_>) -> TokenStream {
    let lib = &cx.lib;
    let mut constants = TokenStream::new();
    if cx.settings.witnesses {
        let module = witness::module();
        constants.extend(quote!(const __CAN_EMPTY: #lib::bool = #module::CAN_EMPTY;));
    }
    if is_built_by_the_command() {
        let declared_at = declared_at(cx);
        constants.extend(quote!(const __DECLARED_AT: &'static #lib::str = #declared_at;));
    }
    constants
}

/// What a witness calls the resume handle, unless a field has that name, which is an error.
pub(super) fn extra_names(cx: &Expansion<'_>) -> Option<Ident> {
    let is_taken = cx.matrix.slots.columns.contains_key("resume");
    (cx.settings.witnesses && !is_taken).then(|| Ident::new("resume", Span::call_site()))
}

/// The columns are the fields, then `resume`, then the fields that `cfg` switched off.
fn cells(cx: &Expansion<'_>) -> Table {
    let matrix = cx.matrix;
    let mut columns: Vec<Name> = matrix.slots.fields().map(Name::new).collect();
    columns.push(Name::new(Ident::new("resume", Span::call_site())));
    columns.extend(matrix.slots.disabled.iter().cloned());

    let mut rows = Vec::new();
    for (lane, cells) in matrix.lanes.list.iter().zip(&matrix.cells) {
        let fields = matrix.slots.list.iter().zip(cells);
        let mut standings: Vec<_> = fields.map(|(field, cell)| standing(field, *cell)).collect();
        standings.push(standing_of_handle(lane));
        standings.resize(columns.len(), Standing::SwitchedOff);
        rows.push(Row {
            lane: Name::new(lane.name.generated()),
            host: lane.host.clone(),
            standings,
        });
    }
    for lane in &matrix.lanes.disabled {
        rows.push(Row {
            lane: lane.clone(),
            host: None,
            standings: vec![Standing::SwitchedOff; columns.len()],
        });
    }
    Table { columns, rows }
}

fn standing(field: &Capability, cell: Option<Cell>) -> Standing {
    if field.options.shared {
        Standing::Shared
    } else if field.kind == Kind::Value {
        Standing::Value
    } else if cell.is_none_or(|cell| cell.presence == Presence::Never) {
        Standing::NeverHeld
    } else if field.options.effect == Some(Effect::Restriction) {
        Standing::Restriction
    } else {
        Standing::Held
    }
}

fn standing_of_handle(lane: &Lane) -> Standing {
    match &lane.resume {
        Some(resume) if lane.retired.is_none() && resume.handle.may_hold() => Standing::Held,
        _ => Standing::NeverHeld,
    }
}

/// Exported macros share the crate's root, and only its span tells one declaration from another.
fn exported_name() -> Ident {
    let mut hasher = DefaultHasher::new();
    format!("{:?}", Span::call_site()).hash(&mut hasher);
    format_ident!("__lane_cells_{:016x}", hasher.finish())
}

/// `cargo lanes witnesses` builds its own copy of this crate, and of the library, with this `cfg`.
fn is_built_by_the_command() -> bool {
    cfg!(lane_types_witnesses) && proc_macro::is_available()
}

/// Prints the cells for `cli/src/witnesses/cells.rs`, so that it knows even those of a matrix that no
/// test assembles. Cargo keeps what a compiler printed, and repeats it while the crate is fresh.
fn announce(cx: &Expansion<'_>, matrix_name: &Name) {
    let matrix = cx.matrix;
    let declared_at = declared_at(cx);
    let mut line = format!("lane-types matrix 1\t{declared_at}\t{matrix_name}");
    for (row, lane) in matrix.lanes.live() {
        let wire_name = printable(&lane.wire_name.value);
        let mut add = |field: &str, effect: &str| {
            let _ = write!(line, "\t{}\t{wire_name}\t{field}\t{effect}", lane.name);
        };
        for (field, cell) in matrix.slots.list.iter().zip(&matrix.cells[row]) {
            if standing(field, *cell).needs_witness() {
                let effect = field.options.effect.map_or("unmarked", Effect::word);
                add(field.name.as_str(), effect);
            }
        }
        if standing_of_handle(lane).needs_witness() {
            add("", "handle");
        }
    }
    eprintln!("{line}");
}

fn declared_at(cx: &Expansion<'_>) -> String {
    let span = cx.matrix.slots.header.name.span().unwrap();
    format!("{}:{}", printable(&span.file()), span.line())
}
