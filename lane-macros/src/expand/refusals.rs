//! The private module: the seal, and a failing bound for each text that an error has to quote.

use std::{collections::HashMap, fmt::Write};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::Context;
use crate::errors::printable;
use crate::model::{Posture, Text};
use crate::{name::Name, tokens};

/// Why a call is refused.
pub(super) enum Refusal<'a> {
    Cell(&'a Posture),
    Handle(&'a Posture),
    Retired(&'a Text),
}

/// The library has an alias for this many refused states. A const argument is a body for rustc to check.
const ALIASES: usize = 32;

/// A refused cell's state is the number of its reason within its lane, which keeps a builder's type
/// short. Each number has a private type, with an impl for each lane that fails in that lane's words.
#[derive(Default)]
pub(super) struct Refusals {
    /// The number of each message's trait, which lanes share.
    traits: HashMap<String, usize>,
    /// The lane that is being expanded, and the trait of each of its reasons.
    lane: String,
    reasons: Vec<usize>,
    /// How many numbers any lane uses.
    numbers: usize,
    declarations: String,
    impls: TokenStream,
}

impl Refusals {
    /// The state that stands for `refusal`. rustc's error quotes its impl for the lane, so that has
    /// the span `at`, where the author decided.
    pub(super) fn state(
        &mut self,
        cx: &Context<'_>,
        lane: &Name,
        refusal: &Refusal<'_>,
        at: Span,
    ) -> String {
        if self.lane != lane.as_str() {
            (self.lane, self.reasons) = (lane.to_string(), Vec::new());
        }
        let id = self.trait_id(cx, refusal);
        if let Some(number) = self.reasons.iter().position(|&it| it == id) {
            return state(cx, number);
        }
        let number = self.reasons.len();
        self.reasons.push(id);
        let (lanes, reason) = (&cx.lanes_module, Ident::new(&format!("Reason{number}"), at));
        self.numbers = self.numbers.max(number + 1);
        let mut lane = lane.generated();
        lane.set_span(at);
        self.impls.extend(if cx.scope.has_no_prelude {
            quote_spanned!(at=> impl<C> Allows<C, #lanes::#lane> for #reason where ThisSite: IsAllowed<Self, C, #lanes::#lane> {})
        } else {
            let words = Ident::new(&format!("MayCall{id}"), at);
            quote_spanned!(at=> impl<C> Allows<C, #lanes::#lane> for #reason where ThisSite: #words<C, #lanes::#lane> {})
        });
        state(cx, number)
    }

    /// Numbers the refusal's message, and declares the trait whose absence gives it.
    fn trait_id(&mut self, cx: &Context<'_>, refusal: &Refusal<'_>) -> usize {
        let ((message, label), id) = (wording(refusal), self.traits.len());
        *self.traits.entry(message).or_insert_with_key(|message| {
            if !cx.scope.has_no_prelude {
                // Without an impl, rustc would advise adding one. It lists none for a private type.
                let _ = write!(
                    self.declarations,
                    "#[diagnostic::on_unimplemented(message = {message:?}, label = \"{label}\")]
                    pub trait MayCall{id}<C, L> {{}}
                    impl MayCall{id}<(), ()> for Nobody {{}}"
                );
            }
            id
        })
    }

    pub(super) fn expand(self, cx: &Context<'_>) -> TokenStream {
        let (lints, lanes) = (&cx.lints, &cx.lanes_module);
        let (lib, private, impls) = (&cx.lib, &cx.private, self.impls);
        let mut text = self.declarations;
        for number in 0..self.numbers {
            let state = state(cx, number);
            let _ = write!(
                text,
                "pub enum Reason{number} {{}}
                impl Explains<super::{state}> for Declaration {{ type Reason = Reason{number}; }}"
            );
        }
        let declarations = tokens::from_text(&text);
        quote! {
            #lints
            mod #private {
                use super::#lanes;
                use super::#lib::{Allows, Explains, IsAllowed, ThisSite};
                pub struct Seal(pub(super) ());
                pub enum Declaration {}
                enum Nobody {}
                #declarations
                #impls
            }
        }
    }
}

fn state(cx: &Context<'_>, number: usize) -> String {
    if number < ALIASES {
        format!("{}::Refused{number}", cx.lib_name)
    } else {
        format!("{}::Refused<{number}>", cx.lib_name)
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
