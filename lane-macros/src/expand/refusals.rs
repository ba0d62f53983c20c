//! The private module: the seal, and a trait for each error that a site can get.
//!
//! A site's mistake fails a bound on one of these traits, and rustc prints that trait's message.

use std::{collections::HashMap, fmt::Write};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::{Expansion, messages::Message, state::State};
use crate::{model::Lane, tokens};

/// What the library takes for the reason when it refuses a resume setter.
const HANDLES_REASON: &str = "Declaration";
/// For a trait with no impl, rustc would advise adding one. It lists none for a private type.
const NOBODY: &str = "Nobody";

pub(super) struct Refusals {
    /// Each lane has traits of its own, even for a message that differs only in the lane's name.
    spells_each_lane: bool,
    /// The name of each trait that lanes share, by its message.
    shared_traits: HashMap<Message, String>,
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
    pub(super) fn new(spells_each_lane: bool) -> Self {
        Self {
            spells_each_lane,
            shared_traits: HashMap::new(),
            traits: 0,
            reasons: 0,
            declarations: String::new(),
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

    /// As `declare`, for a message that has its lane from `LaneRules::name`. It gives the trait's
    /// name, and whether that takes the lane as an argument.
    fn declare_or_share(
        &mut self,
        stem: &str,
        message: Message,
        implementor: &str,
    ) -> (String, bool) {
        if self.spells_each_lane {
            return (self.declare(stem, &message, implementor, ""), false);
        }
        if let Some(name) = self.shared_traits.get(&message) {
            return (name.clone(), true);
        }
        let name = self.declare(stem, &message, implementor, "<L>");
        self.shared_traits.insert(message, name.clone());
        (name, true)
    }

    /// Declares a trait that only `implementor` has, and gives its name.
    fn declare(
        &mut self,
        stem: &str,
        message: &Message,
        implementor: &str,
        params: &str,
    ) -> String {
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
            pub trait {name}{params} {{}}
            impl{params} {name}{params} for {implementor} {{}}"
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
        let lanes = &cx.matrix.lanes;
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
                #general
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
        if self.refusals.spells_each_lane {
            lane.name.as_str()
        } else {
            "{L}"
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
        let own =
            |refusals: &mut Refusals| (refusals.declare("MayCall", message, NOBODY, ""), false);
        self.forbid(reason, own, at);
        format!(
            "{}::Refused<{}::{reason}>",
            self.cx.lib_name, self.cx.private_name
        )
    }

    /// Makes each resume setter that the handle's state does not allow fail with `message`.
    pub(super) fn limit_handle(&mut self, message: Message, at: Span) {
        let shared =
            |refusals: &mut Refusals| refusals.declare_or_share("MayCall", message, NOBODY);
        self.forbid(HANDLES_REASON, shared, at);
    }

    fn forbid(
        &mut self,
        reason: &str,
        declare: impl FnOnce(&mut Refusals) -> (String, bool),
        at: Span,
    ) {
        let (name, takes_the_lane) = if self.cx.scope.has_no_prelude {
            ("MayCall".to_owned(), true)
        } else {
            declare(self.refusals)
        };
        let (name, reason, lane) = (Ident::new(&name, at), Ident::new(reason, at), &self.lane);
        let key = self.cx.scope.has_no_prelude.then(|| quote!(Declaration,));
        let argument = takes_the_lane.then(|| quote_spanned!(at=> <#key #lane>));
        let forbids =
            quote_spanned!(at=> impl<Site: #name #argument> Allows<Site, #lane> for #reason {});
        self.refusals.impls.extend(forbids);
    }

    /// Makes `build` fail with `message` until this cell is set. The last cell is the resume handle.
    pub(super) fn require(&mut self, cell: usize, message: Message) {
        let cx = self.cx;
        let bound = match cx.matrix.slots.list.get(cell) {
            _ if !cx.scope.has_no_prelude => {
                match self.refusals.declare_or_share("IsSet", message, "Done") {
                    (name, true) => name + "<L>",
                    (name, false) => name,
                }
            }
            Some(capability) => {
                format!(
                    "IsSet<Declaration, {}::{}, L>",
                    cx.capability_module,
                    capability.name.as_written()
                )
            }
            None => "IsGiven<Declaration, L>".to_owned(),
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
