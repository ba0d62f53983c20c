//! `MATRIX`: the declaration as plain data.

use std::fmt::Debug;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::Context;
use crate::model::{
    Authority, Capability, Cell, Effect, Kind, Lane, LaneList, Posture, Presence, Text,
};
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
    let (name, rows) = (module.as_str(), cx.fresh("__LANES"));
    let capabilities = matrix.slots.list.iter().map(|it| capability(it, lib));
    let lanes = (0..matrix.lanes.list.len()).map(|row| lane(cx, row));
    let authorities = matrix
        .authorities()
        .into_iter()
        .map(|it| authority(it, lib));
    let (external, constants) = (option(cx.settings.external.as_ref(), lib), constants(cx));
    quote! {
        /// Every decision of this module, as plain data.
        #lints
        #vis static #table: #lib::Matrix = {
            const #rows: &[#lib::Lane] = &[#(#lanes),*];
            #constants
            #lib::matrix(#name, const { &[#(#capabilities),*] }, #rows, &[#(#authorities),*], #external)
        };
    }
}

/// Keeps a text's `const` in use while `cfg` switches off all that it speaks of.
fn constants(cx: &Context<'_>) -> Option<TokenStream> {
    cx.matrix.slots.disabled.first()?;
    let texts = cx.matrix.lanes.list.iter().flat_map(|lane| {
        let postures = lane.decisions.iter().flat_map(|it| &it.posture);
        let escapes = lane.escapes.iter().map(|(_, reason)| reason);
        postures.flat_map(Posture::texts).flatten().chain(escapes)
    });
    let constants = texts.filter_map(|it| it.constant.as_ref());
    Some(quote!(#(let _ = #constants;)*))
}

/// A variant of one of the library's enums, which the model's have the names of.
fn variant(variant: impl Debug) -> Ident {
    format_ident!("{}", format!("{variant:?}"))
}

fn option(value: Option<impl ToTokens>, lib: &Ident) -> TokenStream {
    value.map_or_else(|| quote!(#lib::None), |it| quote!(#lib::Some(#it)))
}

/// The options that differ from `plain`, as a literal of the struct `name`.
fn differences(fields: &TokenStream, name: &TokenStream, plain: TokenStream) -> TokenStream {
    if fields.is_empty() {
        plain
    } else {
        quote!(#name { #fields ..#plain })
    }
}

fn capability(capability: &Capability, lib: &Ident) -> TokenStream {
    let Capability {
        name,
        docs,
        kind,
        options,
        ..
    } = capability;
    let mut fields = TokenStream::new();
    if *kind != Kind::Slot {
        let kind = variant(kind);
        fields.extend(quote!(kind: #lib::Kind::#kind,));
    }
    if let Some(effect) = options.effect.map(variant) {
        fields.extend(quote!(effect: #lib::Some(#lib::Effect::#effect),));
    }
    if let Some(narrow) = options.narrow.as_ref().map(|it| &it.text) {
        fields.extend(quote!(narrow: #lib::Some(#narrow),));
    }
    if *kind == Kind::Value || options.effect == Some(Effect::Restriction) {
        fields.extend(quote!(participation: #lib::Participation::None,));
    } else if let Some(level) = options.participation.map(variant) {
        fields.extend(quote!(participation: #lib::Participation::#level,));
    }
    if !options.requires.is_empty() {
        let requires = options.requires.iter().map(Name::as_str);
        fields.extend(quote!(requires: &[#(#requires),*],));
    }
    fields.extend(options.exclusive.then(|| quote!(exclusive: true,)));
    fields.extend(options.sync_only.then(|| quote!(sync_only: true,)));
    fields.extend(options.mutable.then(|| quote!(mutable: true,)));
    let options = differences(
        &fields,
        &quote!(#lib::CapabilityOptions),
        quote!(#lib::PLAIN_SLOT),
    );
    let name = name.as_str();
    quote!(#lib::capability(#name, #docs, #options))
}

fn lane(cx: &Context<'_>, row: usize) -> TokenStream {
    let (lib, lane) = (&cx.lib, &cx.matrix.lanes.list[row]);
    let (wire_name, variant, docs) = (&lane.wire_name, lane.name.as_str(), &lane.docs);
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
    let mut distinct: Vec<Cell> = Vec::new();
    let mut order = Vec::new();
    for cell in cx.matrix.cells[row].iter().flatten() {
        let index = distinct
            .iter()
            .position(|it| it == cell)
            .unwrap_or_else(|| {
                distinct.push(*cell);
                distinct.len() - 1
            });
        order.push(u8::try_from(index).expect("a lane has at most 256 cells"));
    }
    let (cells, order) = (
        distinct.iter().map(|it| cell(lane, it, lib)),
        Literal::byte_string(&order),
    );
    let options = differences(
        &lane_options(cx, lane),
        &quote!(#lib::LaneOptions),
        quote!(#lib::PLAIN_LANE),
    );
    quote!(#lib::lane(#wire_name, #variant, #docs, #authority, &[#(#cells),*], #order, #options))
}

fn lane_options(cx: &Context<'_>, lane: &Lane) -> TokenStream {
    let (lib, mut fields) = (&cx.lib, TokenStream::new());
    let wire_names = |list: &LaneList| {
        let names = list
            .rows
            .iter()
            .map(|&row| &cx.matrix.lanes.list[row].wire_name);
        quote!(&[#(#names),*])
    };
    if let Some(resume) = &lane.resume {
        if !matches!(resume.handle, Posture::Bound { .. }) {
            let handle = posture(&resume.handle, lib);
            fields.extend(quote!(handle: #handle,));
        }
        if !resume.continues.rows.is_empty() {
            let continues = wire_names(&resume.continues);
            fields.extend(quote!(continues: #continues,));
        }
    }
    if let Some(host) = lane.host.as_ref().map(Name::as_str) {
        fields.extend(quote!(host: #lib::Some(#host),));
    }
    if let Some(parents) = &lane.parents {
        let (lanes, plugins, max_depth) = (
            wire_names(&parents.lanes),
            parents.plugins,
            option(parents.max_depth, lib),
        );
        fields.extend(quote!(parents: #lib::Some((#lanes, #plugins, #max_depth)),));
    }
    fields
}

fn cell(lane: &Lane, cell: &Cell, lib: &Ident) -> Option<TokenStream> {
    let decided = lane.decisions[cell.decision].posture.as_ref()?;
    let from = match decided {
        Posture::Bound { from } => from.as_ref(),
        _ => None,
    };
    let (posture, escape) = (
        posture(decided, lib),
        cell.escape.map(|it| &lane.escapes[it].1),
    );
    let follows_from_posture = !decided.inherits() || cell.presence == Presence::Sometimes;
    if follows_from_posture && from.is_none() && escape.is_none() {
        return Some(quote!(#lib::cell(#posture)));
    }
    let (presence, from, escape) = (
        variant(cell.presence),
        option(from, lib),
        option(escape, lib),
    );
    Some(quote!(#lib::noted_cell(#posture, #lib::Presence::#presence, #from, #escape)))
}

fn posture(posture: &Posture, lib: &Ident) -> TokenStream {
    match posture {
        Posture::Bound { .. } => quote!(#lib::Posture::Bound),
        Posture::Conditional(when) => quote!(#lib::Posture::Conditional { when: #when }),
        Posture::Fixed { value, reason } => {
            let value = &value.text;
            quote!(#lib::Posture::Fixed { value: #value, reason: #reason })
        }
        Posture::Inherited => quote!(#lib::Posture::Inherited),
        Posture::Narrowed(reason) => quote!(#lib::Posture::Narrowed { reason: #reason }),
        Posture::Overridable(reason) => quote!(#lib::Posture::Overridable { reason: #reason }),
        Posture::Declined(reason) => quote!(#lib::Posture::Declined { reason: #reason }),
        Posture::Deferred { issue, waiting_on } => {
            quote!(#lib::Posture::Deferred { issue: #issue, waiting_on: #waiting_on })
        }
    }
}

pub(super) fn authority(authority: Authority, lib: &Ident) -> TokenStream {
    let variant = variant(authority);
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
