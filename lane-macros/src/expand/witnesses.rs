//! What `#[witness]` and `require_witnesses!` refer to: the cells that a lane can hold.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::Expansion;
use crate::{model::Posture, name::Name, witness};

pub(super) fn expand(cx: &Expansion<'_>) -> TokenStream {
    if !cx.settings.witnesses {
        return TokenStream::new();
    }
    let Expansion {
        matrix,
        lib,
        vis,
        lints,
        table,
        lanes_module,
        capability_module,
        ..
    } = cx;
    let (unlisted, module, resume) = (cx.unlisted_impl(), witness::module(), resume_name(cx));
    let (mut impls, mut rows) = (TokenStream::new(), TokenStream::new());
    for (row, lane) in matrix.lanes.list.iter().enumerate() {
        let name = lane.name.generated();
        let capabilities = matrix.slots.list.iter().enumerate();
        let capabilities = capabilities.filter(|(_, field)| !field.options.shared);
        let cells =
            capabilities.map(|(column, it)| (it.name.generated(), matrix.posture(row, column)));
        let handle = lane.resume.as_ref().filter(|_| lane.retired.is_none());
        let handle = resume
            .clone()
            .map(|name| (name, handle.map(|it| &it.handle)));
        // After an error a witness may name any cell, and none is required.
        let held = cells
            .chain(handle)
            .filter(|(_, it)| cx.faulty || it.is_some_and(Posture::may_hold));
        let held: Vec<_> = held.map(|(cell, _)| cell).collect();
        let allowed = matrix
            .slots
            .disabled
            .iter()
            .map(Name::generated)
            .chain(held.clone());
        impls.extend(quote!(#(#unlisted impl Holds<capability::#allowed> for super::#lanes_module::#name {})*));
        let (host, required) = (&lane.host, if cx.faulty { &[][..] } else { &held });
        rows.extend(quote!(#name [#host] (#(#required)*)));
    }
    let cells = exported_name();
    quote! {
        #[doc(hidden)] #lints
        #vis mod #module {
            pub use super::#lib::{Emptiable, Holds, Missing, NotFound, Search, Witnessed, require_witnesses};
            pub use super::#capability_module as capability;
            pub const MATRIX: &super::#lib::Matrix = &super::#table;
            pub const CAN_EMPTY: super::#lib::bool = ::core::cfg!(debug_assertions);
            #impls

            // Only a macro can tell `require_witnesses!`, in another crate, which cells there are.
            #[doc(hidden)] #[macro_export]
            macro_rules! #cells {
                ([$($module:tt)*] $($asked:tt)*) => {
                    $($module)*::require_witnesses! { @ [$($module)*] $($asked)* #rows }
                };
            }
            pub use #cells as cells;
        }
    }
}

/// Exported macros share the crate's root, and only its span tells one declaration from another.
fn exported_name() -> Ident {
    let mut hasher = DefaultHasher::new();
    format!("{:?}", Span::call_site()).hash(&mut hasher);
    format_ident!("__lane_cells_{:016x}", hasher.finish())
}

/// The names that only a witness can use, beside those of the capabilities.
pub(super) fn extra_names(cx: &Expansion<'_>) -> Vec<Ident> {
    if !cx.settings.witnesses {
        return Vec::new();
    }
    let disabled = cx.matrix.slots.disabled.iter().map(Name::generated);
    disabled.chain(resume_name(cx)).collect()
}

/// What a witness calls the resume handle, unless a field has that name, which is an error.
fn resume_name(cx: &Expansion<'_>) -> Option<Ident> {
    let is_taken = cx.matrix.slots.columns.contains_key("resume");
    (!is_taken).then(|| Ident::new("resume", Span::call_site()))
}
