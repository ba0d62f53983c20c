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
    let paths = cx.matrix.lanes.missing_traits.iter().filter_map(|it| {
        let (module, name) = (
            format_ident!("{}", it.derive_in?),
            format_ident!("{}", it.name),
        );
        Some(quote!(::core::#module::#name))
    });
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
    let (variants, rows) = (
        lanes.list.iter().map(|it| cx.pattern(it)),
        0..lanes.list.len(),
    );
    quote!(match #lane { #(#variants => #rows,)* })
}

fn all(cx: &Expansion<'_>) -> (usize, TokenStream) {
    let lanes = &cx.matrix.lanes.list;
    let variants = lanes.iter().map(|lane| {
        let variant = cx.pattern(lane);
        if cx.matrix.lanes.remote.is_none() {
            return variant;
        }
        // With one span throughout, rustc reports it once.
        let (lane_type, at) = (&cx.lane_type, lane.name.span());
        let lib = cx.lib_at(at);
        quote_spanned!(at=> #lib::without_fields::<#lane_type, _>(#variant))
    });
    (lanes.len(), quote!([#(#variants),*]))
}

fn methods(cx: &Expansion<'_>) -> TokenStream {
    let Expansion {
        lib,
        lints,
        lane_type,
        table,
        ..
    } = cx;
    let (count, all) = all(cx);
    let row = row(cx, &quote!(self));
    let entry = quote!(Self::__entry(self));
    quote! {
        #lints
        impl #lane_type {
            #[doc(hidden)] #[inline]
            const fn __entry(self) -> &'static #lib::Lane { &#table.lanes[#row] }

            /// Every lane, retired ones too, in the order of the declaration.
            pub const ALL: [Self; #count] = #all;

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

fn traits(cx: &Expansion<'_>) -> TokenStream {
    let Expansion {
        lib,
        lints,
        lane_type,
        table,
        ..
    } = cx;
    let wanted = cx
        .matrix
        .lanes
        .missing_traits
        .iter()
        .filter(|it| it.derive_in.is_none());
    let wanted = wanted.map(|it| format_ident!("{}", it.name));
    quote!(#(#lib::to_supply_this_trait_yourself_write_lanes_skip!(#wanted #lints #lane_type #table);)*)
}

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
    let (count, list) = if cx.matrix.excuse.is_some() {
        (0, quote!([]))
    } else {
        all(cx)
    };
    let [all, name, authority, is_retired, from_name] =
        Generated::FOR_REMOTE.map(|it| cx.public(it));
    let (lane, text, row_of) = (cx.fresh("lane"), cx.fresh("text"), cx.fresh(REMOTE_ROW));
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
        #vis const #all: [#lane_type; #count] = #list;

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
    let (lane, f) = (cx.fresh("lane"), cx.fresh("f"));
    let has_display = quote!({ use #lib::NoDisplay as _; #lib::Probe::<#lane_type>::HAS_DISPLAY });
    let write = cx.body(quote!(#f.pad(#name(*#lane))));
    quote! {
        /// The last parameter of a `ForkError` from this module.
        #lints
        #vis type #alias = <#private::WireNames as #lib::ChooseNames<#has_display>>::Names;

        #lints
        impl #lib::LaneNames<#lane_type> for #private::WireNames {
            fn write(#lane: &#lane_type, #f: &mut #lib::fmt::Formatter<'_>) -> #lib::fmt::Result { #write }
        }
    }
}
