//! The private module: the seal, and a trait for each error that a site can get.
//!
//! A site's mistake fails a bound on one of these traits, and rustc prints that trait's message.

use std::fmt::Write;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::{Expansion, messages::Message, state::State};
use crate::tokens;

#[derive(Default)]
pub(super) struct Refusals {
    /// How many traits there are.
    traits: usize,
    /// The most reasons that any lane has. Lanes share their types, which keeps those few.
    reasons: usize,
    declarations: String,
    impls: TokenStream,
}

/// One lane's part in the private module.
pub(super) struct LaneRules<'a> {
    refusals: &'a mut Refusals,
    cx: &'a Expansion<'a>,
    /// The lane's type, as the private module names it.
    lane: TokenStream,
    reasons: usize,
    /// For each state of the builder, the bound that `build` has on it, if any.
    must_be_done: Vec<Option<String>>,
}

impl Refusals {
    pub(super) fn of_lane<'a>(
        &'a mut self,
        cx: &'a Expansion<'a>,
        lane: TokenStream,
    ) -> LaneRules<'a> {
        LaneRules {
            refusals: self,
            cx,
            lane,
            reasons: 0,
            must_be_done: vec![None; cx.matrix.slots.list.len() + 1],
        }
    }

    /// Declares a trait that only `implementor` has, and gives its name.
    fn declare(&mut self, stem: &str, message: &Message, implementor: &str) -> String {
        let name = format!("{stem}{}", self.traits);
        self.traits += 1;
        let Message {
            headline,
            label,
            note,
        } = message;
        let note = note
            .map(|note| format!(", note = {note:?}"))
            .unwrap_or_default();
        let _ = write!(
            self.declarations,
            "#[diagnostic::on_unimplemented(message = {headline:?}, label = {label:?}{note})]
            pub trait {name} {{}}
            impl {name} for {implementor} {{}}"
        );
        name
    }

    pub(super) fn expand(self, cx: &Expansion<'_>, state: &State) -> TokenStream {
        let Expansion {
            lib,
            lints,
            private,
            lanes_module,
            capability_module,
            ..
        } = cx;
        let mut text = self.declarations;
        for number in 0..self.reasons {
            let _ = write!(text, "pub enum Reason{number} {{}}");
        }
        let declarations = tokens::from_text(&text);
        let (groups, impls) = (&state.groups, self.impls);
        let general = cx
            .scope
            .has_no_prelude
            .then(|| quote!(use super::{#capability_module, #lib::{IsGiven, IsSet, MayCall}};));
        let wire_names = cx.matrix.lanes.remote.as_ref().map(|_| {
            quote! {
                #[derive(::core::fmt::Debug, ::core::clone::Clone, ::core::cmp::PartialEq, ::core::cmp::Eq)]
                pub enum WireNames {}
            }
        });
        quote! {
            #lints
            mod #private {
                use super::{#lanes_module, #lib::{Allows, Done, ExternalLane}};
                #general
                pub struct Seal(pub(super) ());
                pub enum Declaration {}
                pub trait Complete<#(#groups),*> {}
                enum Nobody {}
                #wire_names
                #declarations
                #impls
            }
        }
    }
}

impl LaneRules<'_> {
    /// Gives a state in which every setter fails with `message`. rustc's error quotes the line `at`.
    pub(super) fn refuse(&mut self, message: &Message, at: Span) -> String {
        let reason = format!("Reason{}", self.reasons);
        self.reasons += 1;
        self.refusals.reasons = self.refusals.reasons.max(self.reasons);
        self.forbid(&reason, message, at);
        self.refused_state(&reason)
    }

    /// Sets the message for each resume setter that the handle's state does not allow, and gives the
    /// state that allows none.
    pub(super) fn refuse_handle(&mut self, message: &Message, at: Span) -> String {
        self.forbid("Declaration", message, at);
        self.refused_state("Declaration")
    }

    fn refused_state(&self, reason: &str) -> String {
        format!(
            "{}::Refused<{}::{reason}>",
            self.cx.lib_name, self.cx.private_name
        )
    }

    fn forbid(&mut self, reason: &str, message: &Message, at: Span) {
        let lane = &self.lane;
        let bound = if self.cx.scope.has_no_prelude {
            quote_spanned!(at=> MayCall<#lane>)
        } else {
            // Without an impl, rustc would advise adding one. It lists none for a private type.
            let name = Ident::new(&self.refusals.declare("MayCall", message, "Nobody"), at);
            quote!(#name)
        };
        let reason = Ident::new(reason, at);
        let forbids = quote_spanned!(at=> impl<Site: #bound> Allows<Site, #lane> for #reason {});
        self.refusals.impls.extend(forbids);
    }

    /// Makes `build` fail with `message` until this cell is set. The last cell is the resume handle.
    pub(super) fn require(&mut self, cell: usize, message: &Message) {
        let cx = self.cx;
        let bound = match cx.matrix.slots.list.get(cell) {
            _ if !cx.scope.has_no_prelude => self.refusals.declare("IsSet", message, "Done"),
            Some(capability) => {
                format!(
                    "IsSet<{}::{}, Self>",
                    cx.capability_module,
                    capability.name.as_written()
                )
            }
            None => "IsGiven<Self>".to_owned(),
        };
        self.must_be_done[cell] = Some(bound);
    }

    /// Writes the lane's impl of `Complete`, which `build` asks for.
    pub(super) fn finish(self, state: &State, at: Span) {
        let mut params = String::new();
        let mut groups = String::new();
        for (group, bounds) in self.must_be_done.chunks(state.group_size).enumerate() {
            groups.push('(');
            for (index, bound) in bounds.iter().enumerate() {
                let param = format!("S{}", group * state.group_size + index);
                groups.extend([&param, ","]);
                params.extend([&param, ":", bound.as_deref().unwrap_or_default(), ","]);
            }
            groups.push_str("),");
        }
        let (params, groups) = (tokens::from_text(&params), tokens::from_text(&groups));
        let lane = self.lane;
        let complete = quote_spanned!(at=> impl<#params> Complete<#groups> for #lane {});
        self.refusals.impls.extend(complete);
    }
}
