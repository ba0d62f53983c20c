//! The lanes enum's helpers: its own methods and traits, or the module's for a remote enum.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};

use super::Expansion;
use crate::generated::Generated;

/// The function that gives a remote lane's row.
const REMOTE_ROW: &str = "__row";

pub(super) fn expand(cx: &Expansion<'_>) -> TokenStream {
    if cx.matrix.lanes.remote.is_some() {
        functions(cx)
    } else {
        TokenStream::from_iter([methods(cx), traits(cx)])
    }
}

/// The attribute that adds the standard derives which the author left out.
pub(super) fn derives(cx: &Expansion<'_>) -> TokenStream {
    let mut paths = Vec::new();
    for missing in &cx.matrix.lanes.missing_traits {
        if let Some(module) = missing.derive_in {
            let module = format_ident!("{module}");
            let name = format_ident!("{}", missing.name);
            paths.push(quote!(::core::#module::#name));
        }
    }
    quote!(#[derive(#(#paths),*)])
}

/// The row of `lane`, a variable.
pub(super) fn row_of(cx: &Expansion<'_>, lane: &TokenStream) -> TokenStream {
    if cx.matrix.lanes.remote.is_none() {
        return row(cx, lane);
    }
    let function = cx.fresh(REMOTE_ROW);
    quote!(#function(#lane))
}

/// A remote enum has this `match` in one place, so that a new variant gives one error.
fn row(cx: &Expansion<'_>, lane: &TokenStream) -> TokenStream {
    let Expansion { matrix, lib, .. } = cx;
    let lanes = &matrix.lanes;
    if lanes.remote.is_none() && lanes.list.is_empty() {
        // An enum with no variants cannot be cast, and has no value to ask about.
        return quote!(0);
    }
    if lanes.remote.is_none() && !lanes.has_discriminants {
        return quote!(#lane as #lib::usize);
    }
    let variants = lanes.list.iter().map(|lane| cx.pattern(lane));
    let rows = 0..lanes.list.len();
    quote!(match #lane { #(#variants => #rows,)* })
}

/// The entries of `ALL`.
fn all(cx: &Expansion<'_>) -> Vec<TokenStream> {
    let lane_type = &cx.lane_type;
    let mut variants = Vec::new();
    for lane in &cx.matrix.lanes.list {
        let mut variant = cx.pattern(lane);
        if cx.matrix.lanes.remote.is_some() {
            // A remote variant may have fields. With one span throughout, rustc reports that once.
            let at = lane.name.span();
            let lib = cx.lib_at(at);
            variant = quote_spanned!(at=> #lib::without_fields::<#lane_type, _>(#variant));
        }
        variants.push(variant);
    }
    variants
}

fn methods(cx: &Expansion<'_>) -> TokenStream {
    let Expansion {
        lib,
        lints,
        lane_type,
        table,
        ..
    } = cx;
    let variants = all(cx);
    let count = variants.len();
    let row = row(cx, &quote!(self));
    let entry = quote!(Self::__entry(self));
    quote! {
        #lints
        impl #lane_type {
            #[doc(hidden)] #[inline]
            const fn __entry(self) -> &'static #lib::Lane { &#table.lanes[#row] }

            /// Every lane, retired ones too, in the order of the declaration.
            pub const ALL: [Self; #count] = [#(#variants),*];

            /// The lane's wire name.
            #[inline]
            pub const fn name(self) -> &'static #lib::str { #entry.name }

            /// Who reads what the lane leaves behind.
            #[inline]
            pub const fn authority(self) -> #lib::ResumeAuthority { #entry.authority }

            /// Whether the lane is only a reserved name.
            #[inline]
            pub const fn is_retired(self) -> #lib::bool { #entry.retired().is_some() }
        }
    }
}

/// The traits that the author left out and that have no standard derive.
fn traits(cx: &Expansion<'_>) -> TokenStream {
    let Expansion {
        lib,
        lints,
        lane_type,
        table,
        ..
    } = cx;
    let mut impls = TokenStream::new();
    for missing in &cx.matrix.lanes.missing_traits {
        if missing.derive_in.is_none() {
            let name = format_ident!("{}", missing.name);
            impls.extend(quote!(#lib::to_supply_this_trait_yourself_write_lanes_skip!(#name #lints #lane_type #table);));
        }
    }
    impls
}

/// What stands for the methods of a remote enum, which cannot be given any.
fn functions(cx: &Expansion<'_>) -> TokenStream {
    let Expansion {
        lib,
        lints,
        vis,
        lane_type,
        table,
        ..
    } = cx;
    // After an error the remote enum may not be what the declaration says.
    let variants = if cx.matrix.excuse.is_some() {
        Vec::new()
    } else {
        all(cx)
    };
    let count = variants.len();
    let all = cx.public(Generated::All);
    let name = cx.public(Generated::Name);
    let authority = cx.public(Generated::Authority);
    let is_retired = cx.public(Generated::IsRetired);
    let from_name = cx.public(Generated::FromName);
    let lane = cx.fresh("lane");
    let text = cx.fresh("text");
    let row_of = cx.fresh(REMOTE_ROW);
    // rustc reports a variant that the `match` lacks at what is matched, so that stands at the enum.
    let mut located = lane.clone();
    located.set_span(cx.matrix.lanes.header.name.generated_span());
    let row = cx.body(row(cx, &quote!(#located)));
    let entry = quote!(#table.lanes[#row_of(#lane)]);
    let find = cx.body(quote!(#lib::find_lane(&#table, &#all, #text)));
    let can_fail = cx.matrix.lanes.any_can_refuse_a_parent();
    let lane_names = can_fail.then(|| lane_names(cx));
    quote! {
        #lane_names

        #[doc(hidden)] #lints #[inline]
        const fn #row_of(#lane: #lane_type) -> #lib::usize { #row }

        /// Every lane, retired ones too, in the order of the declaration.
        #lints
        #vis const #all: [#lane_type; #count] = [#(#variants),*];

        /// The lane's wire name.
        #lints #[inline]
        #vis const fn #name(#lane: #lane_type) -> &'static #lib::str { #entry.name }

        /// Who reads what the lane leaves behind.
        #lints #[inline]
        #vis const fn #authority(#lane: #lane_type) -> #lib::ResumeAuthority { #entry.authority }

        /// Whether the lane is only a reserved name.
        #lints #[inline]
        #vis const fn #is_retired(#lane: #lane_type) -> #lib::bool { #entry.retired().is_some() }

        /// The lane with this wire name.
        #lints #[inline]
        #vis fn #from_name(#text: &#lib::str) -> #lib::Result<#lane_type, #lib::UnknownLane> { #find }
    }
}

/// What lets a `ForkError` print a remote lane that has no `Display`.
fn lane_names(cx: &Expansion<'_>) -> TokenStream {
    let Expansion {
        lib,
        lints,
        vis,
        private,
        lane_type,
        ..
    } = cx;
    let alias = cx.fresh("LaneNames");
    let name = cx.public(Generated::Name);
    let lane = cx.fresh("lane");
    let formatter = cx.fresh("f");
    let has_display = quote!({ use #lib::NoDisplay as _; #lib::Probe::<#lane_type>::HAS_DISPLAY });
    let write = cx.body(quote!(#formatter.pad(#name(*#lane))));
    quote! {
        /// The last parameter of a `ForkError` from this module.
        #lints
        #vis type #alias = <#private::WireNames as #lib::ChooseNames<#has_display>>::Names;

        #lints
        impl #lib::LaneNames<#lane_type> for #private::WireNames {
            fn write(#lane: &#lane_type, #formatter: &mut #lib::fmt::Formatter<'_>) -> #lib::fmt::Result { #write }
        }
    }
}
