//! What `#[witness]` and `require_witnesses!` refer to: the cells that a lane can hold.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::Context;
use crate::{model::Posture, name::Name, witness};

pub(super) fn expand(cx: &Context<'_>) -> TokenStream {
    if !cx.settings.witnesses {
        return TokenStream::new();
    }
    let Context {
        matrix,
        lib,
        vis,
        lints,
        lanes_module,
        capability_module,
        ..
    } = cx;
    let (unlisted, module) = (cx.prelude.unlisted_impl(), witness::module());
    let resume = resume_name(cx);
    let (mut impls, mut required) = (TokenStream::new(), TokenStream::new());
    for (row, lane) in matrix.lanes.list.iter().enumerate() {
        let name = lane.name.generated();
        let capabilities = matrix.slots.list.iter().enumerate();
        let cells =
            capabilities.map(|(column, it)| (it.name.generated(), matrix.posture(row, column)));
        let handle = lane
            .resume
            .as_ref()
            .filter(|_| lane.retired.is_none())
            .map(|it| &it.handle);
        let handle = resume.clone().map(|name| (name, handle));
        // A witness may name a capability that `cfg` switched off, or any after an error.
        let mut allowed: Vec<_> = matrix.slots.disabled.iter().map(Name::generated).collect();
        for (cell, posture) in cells.chain(handle) {
            if cx.faulty {
                allowed.push(cell);
            } else if posture.is_some_and(Posture::may_hold) {
                required.extend(
                    quote!(Tests: Witnessed<super::#lanes_module::#name, capability::#cell>,),
                );
                allowed.push(cell);
            }
        }
        impls.extend(quote!(#(#unlisted impl Holds<capability::#allowed> for super::#lanes_module::#name {})*));
    }
    quote! {
        #[doc(hidden)] #lints
        #vis mod #module {
            pub use super::#lib::{Holds, Witnessed, placement};
            pub use super::#capability_module as capability;
            #impls
            pub const fn require<Tests>() where #required {}
        }
    }
}

/// The names that only a witness can use, beside those of the capabilities.
pub(super) fn extra_names(cx: &Context<'_>) -> Vec<Ident> {
    if !cx.settings.witnesses {
        return Vec::new();
    }
    let disabled = cx.matrix.slots.disabled.iter().map(Name::generated);
    disabled.chain(resume_name(cx)).collect()
}

/// What a witness calls the resume handle, unless a field has that name, which is an error.
fn resume_name(cx: &Context<'_>) -> Option<Ident> {
    let is_taken = cx.matrix.slots.columns.contains_key("resume");
    (!is_taken).then(|| Ident::new("resume", Span::call_site()))
}
