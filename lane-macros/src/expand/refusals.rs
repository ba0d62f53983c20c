//! The private module: the seal, and a failing bound for each text that an error has to quote.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::Context;
use crate::errors::printable;
use crate::model::{Posture, Text};
use crate::name::Name;

/// Why a call is refused.
pub(super) enum Refusal<'a> {
    Cell(&'a Posture),
    Handle(&'a Posture),
    Retired(&'a Text),
}

/// Decisions that give the same message share a type and a trait, across lanes too.
#[derive(Default)]
pub(super) struct Refusals {
    ids: HashMap<String, usize>,
    /// Each lane and message that has its impl.
    covered: HashSet<(String, usize)>,
    items: TokenStream,
}

impl Refusals {
    /// The type that stands for `refusal` in a builder's state. rustc's error quotes its impl for
    /// the lane, so that has the span `at`, where the author decided.
    pub(super) fn decision(
        &mut self,
        cx: &Context<'_>,
        lane: &Name,
        refusal: &Refusal<'_>,
        at: Span,
    ) -> TokenStream {
        let id = self.id(cx, refusal);
        let (private, lanes, name) = (
            &cx.private,
            &cx.lanes_module,
            Ident::new(&format!("Decision{id}"), at),
        );
        if self.covered.insert((lane.to_string(), id)) {
            let mut lane = lane.generated();
            lane.set_span(at);
            let bound = if cx.scope.has_no_prelude {
                quote_spanned!(at=> IsAllowed<Self, C, #lanes::#lane>)
            } else {
                let carrier = Ident::new(&format!("MayCall{id}"), at);
                quote_spanned!(at=> #carrier<C, #lanes::#lane>)
            };
            self.items.extend(quote_spanned!(at=> impl<C> Allows<C, #lanes::#lane> for #name where ThisSite: #bound {}));
        }
        quote!(#private::#name)
    }

    /// Numbers the refusal's message, and declares the trait whose absence gives it.
    fn id(&mut self, cx: &Context<'_>, refusal: &Refusal<'_>) -> usize {
        let ((message, label), id) = (wording(refusal), self.ids.len());
        *self.ids.entry(message).or_insert_with_key(|message| {
            let (name, carrier) = (format_ident!("Decision{id}"), format_ident!("MayCall{id}"));
            self.items.extend(if cx.scope.has_no_prelude {
                quote!(pub enum #name {})
            } else {
                // Without an impl, rustc would advise adding one.
                quote! {
                    pub enum #name {}
                    #[diagnostic::on_unimplemented(message = #message, label = #label)]
                    pub trait #carrier<C, L> {}
                    #[diagnostic::do_not_recommend]
                    impl #carrier<Seal, Seal> for Seal {}
                }
            });
            id
        })
    }

    pub(super) fn expand(self, cx: &Context<'_>) -> TokenStream {
        let (lints, lanes) = (&cx.lints, &cx.lanes_module);
        let (lib, private, items) = (&cx.lib, &cx.private, self.items);
        quote! {
            #lints
            mod #private {
                use super::#lanes;
                use super::#lib::{Allows, IsAllowed, ThisSite};
                pub struct Seal(pub(super) ());
                pub enum Declaration {}
                #items
            }
        }
    }
}

/// The message and the label, in the format of `on_unimplemented`.
fn wording(refusal: &Refusal<'_>) -> (String, &'static str) {
    let (what, posture) = match refusal {
        Refusal::Cell(posture) => ("`{C}`", posture),
        Refusal::Handle(posture) => ("its resume handle", posture),
        Refusal::Retired(reason) => {
            let message = format!("lane `{{L}}` is retired: {}", quoted(&reason.value));
            return (message, "it has no builder, so assemble a live lane");
        }
    };
    let [first, second] = posture
        .texts()
        .map(|it| it.map(|it| quoted(&it.value)).unwrap_or_default());
    let decision = match posture {
        Posture::Fixed { value, .. } => {
            format!("fixes {what} to `{}`: {first}", quoted(&value.text))
        }
        Posture::Deferred { .. } => format!("defers {what} to {first}, waiting on {second}"),
        _ => format!("declines {what}: {first}"),
    };
    (
        format!("lane `{{L}}` {decision}"),
        "remove this call, or change the declaration",
    )
}

/// The author's text on one line, with nothing in it that formats or steers a terminal.
fn quoted(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    printable(&words.join(" "))
        .replace('{', "{{")
        .replace('}', "}}")
}
