//! `MATRIX`: the declaration as plain data. The library's side of this is `table/declared.rs`.

mod cells;
mod list;

use std::fmt::Debug;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use self::{cells::Cells, list::List};
use super::Expansion;
use crate::model::{Authority, Capability, Effect, Kind, Lane, LaneList, Posture, Text};
use crate::name::Name;

pub(super) fn expand(cx: &Expansion<'_>, module: &Name) -> TokenStream {
    let Expansion {
        matrix,
        lib,
        vis,
        table,
        lints,
        ..
    } = cx;
    let mut cells = Cells::new(lib);
    let mut columns = List::new(lib, "ColumnOption");
    for field in &matrix.slots.list {
        add_capability(field, &mut columns);
    }
    let mut rows = List::new(lib, "RowOption");
    for row in 0..matrix.lanes.list.len() {
        add_lane(cx, row, &mut rows, &mut cells);
    }

    let name = module.as_str();
    let all_cells = cx.fresh("__CELLS");
    let cells = cells.list;
    let cell_count = cells.count;
    let authorities = matrix.authorities();
    let authorities = authorities.iter().map(|&handled| authority(handled, lib));
    let external = option(cx.settings.external.as_ref(), lib);
    let constants = constants(cx);
    quote! {
        /// Every decision of this module, as plain data.
        #lints
        #vis static #table: #lib::Matrix = {
            static #all_cells: [#lib::Cell; #cell_count] = #lib::cells(#cells);
            #constants
            // As statics, these two would get drop code in every debug build.
            #lib::matrix(#name, const { &#lib::capabilities(#columns) }, const { &#lib::lanes(&#all_cells, #rows) }, &[#(#authorities),*], #external)
        };
    }
}

fn add_capability(capability: &Capability, list: &mut List<'_>) {
    let Capability {
        docs,
        kind,
        options,
        ..
    } = capability;
    let lib = list.lib;
    let name = capability.name.as_str();
    list.push(quote!((#name, #docs),));

    if *kind != Kind::Slot {
        let kind = variant(kind);
        list.option(&quote!(Kind(#lib::Kind::#kind)));
    }
    if let Some(effect) = options.effect.map(variant) {
        list.option(&quote!(Effect(#lib::Effect::#effect)));
    }
    if let Some(narrow) = &options.narrow {
        let text = &narrow.text;
        list.option(&quote!(Narrow(#text)));
    }
    let sways_nothing = *kind == Kind::Value
        || matches!(options.effect, Some(Effect::Restriction | Effect::Neutral));
    if sways_nothing {
        list.option(&quote!(Participation(#lib::Participation::None)));
    } else if let Some(level) = options.participation.map(variant) {
        list.option(&quote!(Participation(#lib::Participation::#level)));
    }
    if !options.requires.is_empty() {
        let names = options.requires.iter().map(Name::as_str);
        list.option(&quote!(Requires(&[#(#names),*])));
    }
    if options.exclusive {
        list.option(&quote!(Exclusive));
    }
    if options.sync_only {
        list.option(&quote!(SyncOnly));
    }
    if options.mutable {
        list.option(&quote!(Mutable));
    }
    if options.replaceable {
        list.option(&quote!(Replaceable));
    }
    if options.shared {
        let expression = option(options.shared_value.as_ref().map(|value| &value.text), lib);
        list.option(&quote!(Shared(#expression)));
    }
}

fn add_lane<'a>(cx: &Expansion<'a>, row: usize, list: &mut List<'_>, cells: &mut Cells<'a>) {
    let lib = &cx.lib;
    let lanes = &cx.matrix.lanes.list;
    let lane = &lanes[row];
    let Lane {
        wire_name, docs, ..
    } = lane;
    let variant = lane.name.as_str();
    // After an error the table is never read, so any authority will do.
    let declared = lane
        .resume
        .as_ref()
        .map_or(Authority::Own, |resume| resume.authority);
    let authority = authority(declared, lib);
    let order = cells.of_lane(cx, row);
    list.push(quote!((#wire_name, #variant, #docs, #authority, #order),));
    if let Some(reason) = &lane.retired {
        list.option(&quote!(Retired(#reason)));
        return;
    }

    let wire_names = |named: &LaneList| {
        let names = named.rows.iter().map(|&row| &lanes[row].wire_name);
        quote!(&[#(#names),*])
    };
    if let Some(resume) = &lane.resume {
        if !matches!(resume.handle, Posture::Bound { .. }) {
            let posture = posture(&resume.handle, lib);
            list.option(&quote!(Handle(#posture)));
        }
        if !resume.continues.rows.is_empty() {
            let names = wire_names(&resume.continues);
            list.option(&quote!(Continues(#names)));
        }
    }
    if let Some(host) = &lane.host {
        let host = host.as_str();
        list.option(&quote!(Host(#host)));
    }
    if let Some(parents) = &lane.parents {
        let names = wire_names(&parents.lanes);
        let plugins = parents.plugins;
        let literal = option(lane.literal_max_depth(), lib);
        let computed = option(lane.computed_max_depth().map(|depth| &depth.text), lib);
        list.option(&quote!(Parents(#names, #plugins, #literal, #computed)));
    }
    if let Some(reason) = &lane.detached {
        list.option(&quote!(Detached(#reason)));
    }
}

/// Keeps a text's `const` in use while `cfg` switches off all that it speaks of.
fn constants(cx: &Expansion<'_>) -> TokenStream {
    let mut uses = TokenStream::new();
    if cx.matrix.slots.disabled.is_empty() {
        return uses;
    }
    for lane in &cx.matrix.lanes.list {
        let postures = lane.decisions.iter().flat_map(|decision| &decision.posture);
        let of_postures = postures.flat_map(Posture::texts).flatten();
        let of_escapes = lane.escapes.iter().map(|(_, reason)| reason);
        for text in of_postures.chain(of_escapes) {
            if let Some(constant) = &text.constant {
                uses.extend(quote!(let _ = #constant;));
            }
        }
    }
    uses
}

/// The library's variant for one of the model's. Both have the same name.
fn variant(variant: impl Debug) -> Ident {
    format_ident!("{}", format!("{variant:?}"))
}

fn option(value: Option<impl ToTokens>, lib: &Ident) -> TokenStream {
    if let Some(value) = value {
        quote!(#lib::Some(#value))
    } else {
        quote!(#lib::None)
    }
}

/// The library's `Posture`, and a comma.
fn posture(posture: &Posture, lib: &Ident) -> TokenStream {
    match posture {
        Posture::Bound { .. } => quote!(#lib::Posture::Bound,),
        Posture::Conditional { when, .. } => quote!(#lib::Posture::Conditional { when: #when },),
        Posture::Fixed { value, reason } => {
            let value = &value.text;
            quote!(#lib::Posture::Fixed { value: #value, reason: #reason },)
        }
        Posture::Inherited => quote!(#lib::Posture::Inherited,),
        Posture::Narrowed(reason) => quote!(#lib::Posture::Narrowed { reason: #reason },),
        Posture::Overridable(reason) => quote!(#lib::Posture::Overridable { reason: #reason },),
        Posture::Declined(reason) => quote!(#lib::Posture::Declined { reason: #reason },),
        Posture::Shared => quote!(#lib::Posture::Shared,),
        Posture::Deferred { issue, waiting_on } => {
            let issue = issue.clone().unwrap_or_default();
            quote!(#lib::Posture::Deferred { issue: #issue, waiting_on: #waiting_on },)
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
