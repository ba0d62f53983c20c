//! What `#[witness]` and `require_witnesses!` refer to: a trait for each cell.
//!
//! A witness implements its cells' traits for a marker type of the test crate, and `require` takes
//! only a type that has them all.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Context;
use crate::{model::Posture, name::Name};

pub(super) fn expand(cx: &Context<'_>) -> TokenStream {
    if !cx.settings.witnesses {
        return TokenStream::new();
    }
    let Context {
        matrix,
        lib,
        vis,
        lints,
        ..
    } = cx;
    let mut required = Vec::new();
    let lanes: Vec<_> = (0..matrix.lanes.list.len())
        .map(|row| lane(cx, row, &mut required))
        .collect();
    quote! {
        #[doc(hidden)] #lints
        #vis mod __witnesses {
            pub use super::#lib::placement;
            pub mod lanes { #(#lanes)* }
            pub const fn require<Tests: #(#required)+*>() {}
        }
    }
}

fn lane(cx: &Context<'_>, row: usize, required: &mut Vec<TokenStream>) -> TokenStream {
    let Context {
        matrix,
        lib,
        private,
        lanes_module,
        capability_module,
        ..
    } = cx;
    let lane = &matrix.lanes.list[row];
    let (module, lane_name, up) = (
        lane.name.generated(),
        &lane.name,
        quote!(super::super::super),
    );
    let mut traits = TokenStream::new();
    let mut add = |name: proc_macro2::Ident,
                   what: String,
                   posture: Option<&Posture>,
                   refusal: TokenStream| {
        let holds = posture.is_some_and(Posture::may_hold) && lane.retired.is_none();
        if cx.faulty {
            return traits.extend(quote!(pub trait #name {}));
        } else if !holds {
            return traits.extend(quote!(pub trait #name: #up::#lib::#refusal {}));
        }
        required.push(quote!(lanes::#module::#name));
        let message = format!("no test witnesses {what} on lane `{lane_name}`");
        let label =
            format!("put `#[witness(…, {lane_name}({name}))]` above a test that shows it working");
        let diagnostics = cx.has_diagnostics().then(|| {
            quote! {
                #[diagnostic::do_not_recommend] impl #name for #up::#private::Key {}
                #[diagnostic::on_unimplemented(message = #message, label = #label)]
            }
        });
        traits.extend(quote!(#diagnostics pub trait #name {}));
    };
    for (column, capability) in matrix.slots.list.iter().enumerate() {
        let name = capability.name.generated();
        if capability.name.as_str() != "resume" {
            let refusal =
                quote!(Holds<#up::#capability_module::#name, #up::#lanes_module::#module>);
            add(
                name,
                format!("`{}`", capability.name),
                matrix.posture(row, column),
                refusal,
            );
        }
    }
    let (handle, refusal) = (
        lane.resume.as_ref().map(|it| &it.handle),
        quote!(TakesHandle<#up::#lanes_module::#module>),
    );
    add(
        format_ident!("resume"),
        "the `resume` handle".to_owned(),
        handle,
        refusal,
    );
    let disabled = matrix.slots.disabled.iter().map(Name::generated);
    quote!(pub mod #module { #traits #(pub trait #disabled {})* })
}
