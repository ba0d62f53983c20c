//! The private module: the seal, and a trait for each error that a site can get.
//!
//! A site's mistake fails a bound on one of these traits, and rustc prints that trait's message.

use std::fmt::Write;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::message_traits::{MessageTrait, MessageTraits, Question, Wording};
use super::{Expansion, messages::Message, state::State};
use crate::{model::Lane, tokens};

/// What the library takes for the reason when it refuses a resume setter.
const HANDLES_REASON: &str = "Declaration";

pub(super) struct Refusals {
    traits: MessageTraits,
    /// The most reasons that any lane has. Lanes share their types, which keeps those few.
    reasons: usize,
    /// Each lane's impls of `Allows` and `Complete`.
    impls: TokenStream,
}

/// One lane's part in the private module.
pub(super) struct LaneRules<'a> {
    refusals: &'a mut Refusals,
    cx: &'a Expansion<'a>,
    /// The lane's type, as the private module names it.
    lane: TokenStream,
    /// How many of the `Reason` types it has used.
    reasons: usize,
    /// For each state of the builder, the bound that `build` has on it, if any.
    must_be_done: Vec<Option<String>>,
}

impl Refusals {
    pub(super) fn new(wording: Wording) -> Self {
        Self {
            traits: MessageTraits::new(wording),
            reasons: 0,
            impls: TokenStream::new(),
        }
    }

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

    pub(super) fn expand(self, cx: &Expansion<'_>, state: &State) -> TokenStream {
        let Expansion {
            lib,
            lints,
            private,
            lanes_module,
            capability_module,
            ..
        } = cx;
        let mut text = self.traits.declarations;
        for number in 0..self.reasons {
            let _ = write!(text, "pub enum Reason{number} {{}}");
        }
        let declarations = tokens::from_text(&text);
        let groups = &state.groups;
        let impls = self.impls;
        let of_library = (self.traits.wording == Wording::Library)
            .then(|| quote!(use super::{#capability_module, #lib::{IsGiven, IsSet, MayCall}};));
        let lanes = &cx.matrix.lanes;
        // What `lanes_enum::lane_names` implements its trait for.
        let needs_names = lanes.remote.is_some() && lanes.any_can_refuse_a_parent();
        let wire_names = needs_names.then(|| {
            quote! {
                #[derive(::core::fmt::Debug, ::core::clone::Clone, ::core::cmp::PartialEq, ::core::cmp::Eq)]
                pub enum WireNames {}
            }
        });
        quote! {
            #[cfg_attr(doc, doc(hidden))] #lints
            mod #private {
                use super::{#lanes_module, #lib::{Allows, Done, ExternalLane}};
                #of_library
                pub struct Seal(pub(super) ());
                pub enum Declaration {}
                pub trait Complete<L, #(#groups),*> {}
                enum Nobody {}
                #wire_names
                #declarations
                #impls
            }
        }
    }
}

impl LaneRules<'_> {
    /// What stands for the lane in the messages of `require` and `limit_handle`.
    pub(super) fn name<'l>(&self, lane: &'l Lane) -> &'l str {
        match self.refusals.traits.wording {
            Wording::PerLane | Wording::Library => lane.name.as_str(),
            Wording::Shared => "{L}",
        }
    }

    /// Gives a state in which every setter fails with `message`. rustc's error quotes the line `at`.
    pub(super) fn refuse(&mut self, message: &Message, at: Span) -> String {
        let reason = format!("Reason{}", self.reasons);
        self.reasons += 1;
        self.refusals.reasons = self.refusals.reasons.max(self.reasons);
        self.refuse_for(&reason, message, at)
    }

    /// Gives a state in which every resume setter fails with `message`.
    pub(super) fn refuse_handle(&mut self, message: &Message, at: Span) -> String {
        self.refuse_for(HANDLES_REASON, message, at)
    }

    fn refuse_for(&mut self, reason: &str, message: &Message, at: Span) -> String {
        let may_call = self.refusals.traits.own(Question::MayCall, message);
        self.forbid(reason, &may_call, at);
        format!(
            "{}::Refused<{}::{reason}>",
            self.cx.lib_name, self.cx.private_name
        )
    }

    /// Makes each resume setter that the handle's state does not allow fail with `message`.
    pub(super) fn limit_handle(&mut self, message: Message, at: Span) {
        let may_call = self.refusals.traits.shareable(Question::MayCall, message);
        self.forbid(HANDLES_REASON, &may_call, at);
    }

    /// Implements `Allows` for the reason and this lane, with a bound that no site meets.
    fn forbid(&mut self, reason: &str, may_call: &MessageTrait, at: Span) {
        let lane = &self.lane;
        let bound = match may_call {
            MessageTrait::Own(name) => Ident::new(name, at).into_token_stream(),
            MessageTrait::Shared(name) => {
                let name = Ident::new(name, at);
                quote_spanned!(at=> #name<#lane>)
            }
            MessageTrait::Library => {
                let declaration = quote!(Declaration,);
                quote_spanned!(at=> MayCall<#declaration #lane>)
            }
        };
        let reason = Ident::new(reason, at);
        let allows = quote_spanned!(at=> impl<Site: #bound> Allows<Site, #lane> for #reason {});
        self.refusals.impls.extend(allows);
    }

    /// Makes `build` fail with `message` until this cell is set. The last cell is the resume handle.
    pub(super) fn require(&mut self, cell: usize, message: Message) {
        let bound = match self.refusals.traits.shareable(Question::IsSet, message) {
            MessageTrait::Own(name) => name,
            MessageTrait::Shared(name) => name + "<L>",
            MessageTrait::Library => match self.cx.matrix.slots.list.get(cell) {
                Some(capability) => {
                    let module = &self.cx.capability_module;
                    format!(
                        "IsSet<Declaration, {module}::{}, L>",
                        capability.name.as_written()
                    )
                }
                None => "IsGiven<Declaration, L>".to_owned(),
            },
        };
        self.must_be_done[cell] = Some(bound);
    }

    /// Writes the lane's impl of `Complete`, which `build` asks for.
    pub(super) fn finish(self, state: &State) {
        let mut params = String::new();
        for (param, bound) in state.cell_names.iter().zip(&self.must_be_done) {
            params.push_str(param);
            if let Some(bound) = bound {
                params.push(':');
                params.push_str(bound);
            }
            params.push(',');
        }
        let params = tokens::from_text(&params);
        let groups = &state.grouped_cells;
        let lane = self.lane;
        // `L` is the lane too. rustc would list an impl for the lane itself, and lists no blanket one.
        let complete = quote!(impl<L, #params> Complete<#lane, #groups> for L {});
        self.refusals.impls.extend(complete);
    }
}
