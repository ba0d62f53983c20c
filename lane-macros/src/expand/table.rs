//! `MATRIX`: the declaration as plain data.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};

use super::Context;
use crate::model::{Authority, Capability, Lane, Participation, Posture, Text};
use crate::name::Name;

pub(super) fn expand(cx: &Context<'_>, module: &Name) -> TokenStream {
    let Context {
        matrix,
        lib,
        vis,
        table,
        lints,
        ..
    } = cx;
    let name = module.as_str();
    let capabilities = matrix.slots.list.iter().map(|it| capability(it, lib));
    let rows = matrix.lanes.list.iter().zip(&matrix.cells);
    let lanes = rows.map(|(it, cells)| lane(it, cells, lib));
    let authorities = matrix
        .authorities()
        .into_iter()
        .map(|it| authority(it, lib));
    quote! {
        /// Every decision of this module, as plain data.
        #lints
        #vis static #table: #lib::Matrix = {
            const __LANES: &[#lib::Lane] = &[#(#lanes),*];
            #lib::matrix(#name, const { &[#(#capabilities),*] }, __LANES, &[#(#authorities),*], #lib::None)
        };
    }
}

fn capability(capability: &Capability, lib: &Ident) -> TokenStream {
    let Capability {
        docs,
        exclusive,
        sync_only,
        ..
    } = capability;
    let name = capability.name.as_str();
    let requires = capability.requires.iter().map(Name::as_str);
    let participation = match capability.participation {
        Participation::Observer => quote!(Observer),
        Participation::Steering => quote!(Steering),
        Participation::Arbiter => quote!(Arbiter),
    };
    quote! {
        #lib::capability(#name, #docs, #lib::CapabilityOptions {
            participation: #lib::Participation::#participation,
            requires: &[#(#requires),*],
            exclusive: #exclusive,
            sync_only: #sync_only,
            ..#lib::PLAIN_SLOT
        })
    }
}

fn lane(lane: &Lane, cells: &[Option<usize>], lib: &Ident) -> TokenStream {
    let Lane {
        wire_name, docs, ..
    } = lane;
    let variant = lane.name.as_str();
    // After an error the table is never read, so any value will do.
    let authority = authority(
        lane.resume
            .as_ref()
            .map_or(Authority::Own, |it| it.authority),
        lib,
    );
    if let Some(reason) = &lane.retired {
        return quote!(#lib::retired_lane(#wire_name, #variant, #docs, #authority, #reason));
    }
    let handle = lane.resume.as_ref().map(|it| &it.handle);
    let handle = posture(handle.unwrap_or(&Posture::Bound), lib);
    let (order, bytes) = number_decisions(lane.decisions.len(), cells);
    let cells = Literal::byte_string(&bytes);
    let decisions = order
        .iter()
        .filter_map(|it| lane.decisions[*it].posture.as_ref());
    let decisions = decisions.map(|it| posture(it, lib));
    quote! {
        #lib::lane(
            #wire_name, #variant, #docs, #authority, &[#(#lib::cell(#decisions)),*], #cells,
            #lib::LaneOptions { handle: #handle, ..#lib::PLAIN_LANE },
        )
    }
}

/// Puts a lane's decisions in order of first use, and gives each cell its place in that order.
///
/// Those that cover only disabled capabilities go last: they stay so that their `const`s are used.
fn number_decisions(count: usize, cells: &[Option<usize>]) -> (Vec<usize>, Vec<u8>) {
    let mut order = Vec::new();
    let mut place = |decision| {
        order
            .iter()
            .position(|it| *it == decision)
            .unwrap_or_else(|| {
                order.push(decision);
                order.len() - 1
            })
    };
    let byte = |place| u8::try_from(place).expect("a lane has at most 256 cells");
    let bytes = cells.iter().flatten().map(|it| byte(place(*it))).collect();
    for decision in 0..count {
        place(decision);
    }
    (order, bytes)
}

fn posture(posture: &Posture, lib: &Ident) -> TokenStream {
    match posture {
        Posture::Bound => quote!(#lib::Posture::Bound),
        Posture::Conditional(when) => quote!(#lib::Posture::Conditional { when: #when }),
        Posture::Inherited => quote!(#lib::Posture::Inherited),
        Posture::Narrowed(reason) => quote!(#lib::Posture::Narrowed { reason: #reason }),
        Posture::Declined(reason) => quote!(#lib::Posture::Declined { reason: #reason }),
        Posture::Deferred { issue, waiting_on } => {
            quote!(#lib::Posture::Deferred { issue: #issue, waiting_on: #waiting_on })
        }
    }
}

pub(super) fn authority(authority: Authority, lib: &Ident) -> TokenStream {
    let variant = Ident::new(authority.name(), Span::call_site());
    quote!(#lib::ResumeAuthority::#variant)
}

impl ToTokens for Text {
    /// A `const` is named rather than copied, so that it counts as used.
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match &self.constant {
            Some(constant) => constant.to_tokens(tokens),
            None => self.value.to_tokens(tokens),
        }
    }
}
