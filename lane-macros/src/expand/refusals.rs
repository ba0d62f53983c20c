//! The private module: the seal, and a failing bound for each text that an error has to quote.

use std::collections::HashMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::Context;
use crate::errors::printable;
use crate::model::{Posture, Text};

/// Why a call is refused.
pub(super) enum Refusal<'a> {
    Cell(&'a Posture),
    Handle(&'a Posture),
    Retired(&'a Text),
}

#[derive(Default)]
pub(super) struct Refusals {
    /// Decisions that give the same message share the trait that carries it.
    traits: HashMap<String, Ident>,
    decisions: usize,
    items: TokenStream,
}

impl Refusals {
    /// The type that stands for `refusal` in a builder's state. rustc's error quotes its impl, so
    /// that has the span `at`, where the author decided.
    pub(super) fn decision(
        &mut self,
        cx: &Context<'_>,
        refusal: &Refusal<'_>,
        at: Span,
    ) -> TokenStream {
        let name = Ident::new(&format!("Decision{}", self.decisions), at);
        self.decisions += 1;
        let bound = if cx.scope.has_no_prelude {
            quote_spanned!(at=> IsAllowed<Self, C, L>)
        } else {
            let mut carrier = self.carrier(refusal);
            carrier.set_span(at);
            quote_spanned!(at=> #carrier<C, L>)
        };
        let (private, generated) = (
            &cx.private,
            Ident::new(&name.to_string(), Span::call_site()),
        );
        self.items.extend(quote!(pub enum #generated {}));
        self.items.extend(
            quote_spanned!(at=> impl<C, L> Allows<C, L> for #name where ThisSite: #bound {}),
        );
        quote!(#private::#generated)
    }

    /// The trait whose absence gives the refusal's message.
    fn carrier(&mut self, refusal: &Refusal<'_>) -> Ident {
        let ((message, label), count) = (wording(refusal), self.traits.len());
        let name = self.traits.entry(message).or_insert_with_key(|message| {
            let name = format_ident!("MayCall{count}");
            // Without an impl, rustc would advise adding one.
            self.items.extend(quote! {
                #[diagnostic::on_unimplemented(message = #message, label = #label)]
                pub trait #name<C, L> {}
                #[diagnostic::do_not_recommend]
                impl #name<Seal, Seal> for Seal {}
            });
            name
        });
        name.clone()
    }

    pub(super) fn expand(self, cx: &Context<'_>) -> TokenStream {
        let (lib, private, items) = (&cx.lib, &cx.private, self.items);
        quote! {
            mod #private {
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
