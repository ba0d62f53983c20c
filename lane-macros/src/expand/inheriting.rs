//! Copies what a parent holds, with an error that names the cell if it cannot be cloned.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::Expansion;
use crate::model::{Capability, Kind, Lane};
use crate::name::Name;

/// A copy of what `cx.parent` holds, in the type that the draft has for it. An error points at `at`.
pub(super) fn copy(
    cx: &Expansion<'_>,
    lane: &Lane,
    capability: &Capability,
    at: &Name,
) -> TokenStream {
    let parent = &cx.parent;
    let field = &capability.name;
    let inherit = inherit_trait(cx, lane, capability);
    let at = at.generated_span();
    match capability.kind {
        Kind::Flag => quote!(#parent.#field),
        Kind::Slot => quote_spanned!(at=> <_ as #inherit>::copy_slot(&#parent.#field)),
        Kind::Value => quote_spanned!(at=> <_ as #inherit>::copy_value(&#parent.#field)),
    }
}

/// What `copy` needs of a generic type. Any other is checked in the body, even if no site calls that.
pub(super) fn bound(
    cx: &Expansion<'_>,
    lane: &Lane,
    capability: &Capability,
) -> Option<TokenStream> {
    cx.is_generic(capability.payload.ty.clone()).then(|| {
        let ty = cx.payload_type(capability);
        let inherit = inherit_trait(cx, lane, capability);
        quote!(#ty: #inherit,)
    })
}

fn inherit_trait(cx: &Expansion<'_>, lane: &Lane, capability: &Capability) -> TokenStream {
    let Expansion {
        lib,
        capability_module,
        lanes_module,
        ..
    } = cx;
    let capability = capability.name.generated();
    let lane = lane.name.generated();
    quote!(#lib::Inherit<#capability_module::#capability, #lanes_module::#lane>)
}
