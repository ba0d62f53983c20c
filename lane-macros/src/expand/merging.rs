//! How what a child supplies meets what its parent holds.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::{Expansion, expressions};
use crate::model::{Effect, Kind, Matrix, Posture};

/// The library's `Merge` for one cell.
#[derive(Clone, Copy)]
pub(super) enum Merge {
    /// This variant, on a copy of the parent's.
    WithCopy(&'static str),
    /// The cell learns only whether the parent has one.
    IfParentHas,
}

/// `None` for a cell that takes what it is given.
pub(super) fn of_cell(matrix: &Matrix, row: usize, column: usize) -> Option<Merge> {
    let capability = &matrix.slots.list[column];
    let through_narrow = matrix.cells[row][column]?.through_narrow;
    let stays_if_either_has =
        capability.kind == Kind::Value || capability.options.effect == Some(Effect::Restriction);
    let variant = match matrix.posture(row, column)? {
        Posture::Narrowed(_) if through_narrow || capability.kind == Kind::Flag => {
            if stays_if_either_has {
                "NarrowEither"
            } else {
                "NarrowBoth"
            }
        }
        // With no `narrow`, the child holds what its site gives. A restriction falls back on the
        // parent's, and a power needs the parent to have one.
        Posture::Narrowed(_) if stays_if_either_has => "Override",
        Posture::Narrowed(_) => return Some(Merge::IfParentHas),
        Posture::Overridable(_) if through_narrow => "NarrowEither",
        Posture::Overridable(_) => "Override",
        // A bound, conditional or fixed cell.
        _ if through_narrow => "NarrowGiven",
        _ => return None,
    };
    Some(Merge::WithCopy(variant))
}

/// For each column, whether some lane's setter has to merge there.
pub(super) fn in_setters(matrix: &Matrix) -> Vec<bool> {
    let mut merges = vec![false; matrix.slots.list.len()];
    for (row, _) in matrix.lanes.live().filter(|(_, lane)| lane.takes_parent) {
        for (column, _, posture) in matrix.row(row) {
            let is_set_by_site = posture.expression().is_none();
            merges[column] |= is_set_by_site && of_cell(matrix, row, column).is_some();
        }
    }
    merges
}

impl Merge {
    /// As a value, inside a child's `builder`.
    pub(super) fn value(self, cx: &Expansion<'_>, column: usize) -> TokenStream {
        let Expansion { lib, parent, .. } = cx;
        match self {
            Self::WithCopy(variant) => {
                let variant = Ident::new(variant, Span::call_site());
                quote!(#lib::Merge::#variant)
            }
            Self::IfParentHas => {
                let field = &cx.matrix.slots.list[column].name;
                quote!(#lib::Merge::if_parent_has(&#parent.#field))
            }
        }
    }
}

/// The statement that merges `given` into `cell`, as the value `merge` says.
pub(super) fn statement(
    cx: &Expansion<'_>,
    column: usize,
    merge: &TokenStream,
    cell: &TokenStream,
    given: &TokenStream,
) -> TokenStream {
    let lib = &cx.lib;
    if cx.matrix.slots.list[column].kind == Kind::Flag {
        return quote!(#lib::Merge::flag(#merge, &mut #cell, #given););
    }
    let narrow = expressions::narrow(cx, column);
    quote!(#lib::Merge::slot(#merge, &mut #cell, #given, #narrow);)
}
