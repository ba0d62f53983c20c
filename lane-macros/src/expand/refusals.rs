//! The private module: the seal, and a failing bound for each text that an error has to quote.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Context;
use crate::errors::printable;
use crate::model::{Posture, Text};

/// Why a call is refused.
pub(super) enum Refusal<'a> {
    Cell(&'a Posture),
    Handle(&'a Posture),
    Retired(&'a Text),
}

/// Cells that give the same message share one bound, across lanes too.
#[derive(Default)]
pub(super) struct Refusals {
    ids: HashMap<String, usize>,
    items: TokenStream,
}

impl Refusals {
    /// The type that stands for `refusal` in a builder's state.
    pub(super) fn id(&mut self, cx: &Context<'_>, refusal: &Refusal<'_>) -> TokenStream {
        let (message, label) = wording(refusal);
        let count = self.ids.len();
        let id = *self.ids.entry(message.clone()).or_insert(count);
        let (private, reason) = (&cx.private, format_ident!("Reason{id}"));
        if id == count {
            let lib = &cx.lib;
            self.items.extend(if cx.scope.has_no_prelude {
                quote! {
                    pub enum #reason {}
                    impl<C, L> super::#lib::Explain<C, L> for #reason where Self: super::#lib::Allows<C, L> {}
                }
            } else {
                let allows = format_ident!("Allows{id}");
                // Without an impl, rustc would advise adding one.
                quote! {
                    pub enum #reason {}
                    #[diagnostic::on_unimplemented(message = #message, label = #label)]
                    pub trait #allows<C> {}
                    #[diagnostic::do_not_recommend]
                    impl #allows<Key> for Key {}
                    impl<C, L: #allows<C>> super::#lib::Explain<C, L> for #reason {}
                }
            });
        }
        quote!(#private::#reason)
    }

    pub(super) fn expand(self, cx: &Context<'_>) -> TokenStream {
        let (private, items) = (&cx.private, self.items);
        quote! {
            #[doc(hidden)]
            mod #private {
                pub struct Seal(pub(super) ());
                pub enum Key {}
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
            let message = format!("lane `{{Self}}` is retired: {}", quoted(&reason.value));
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
        format!("lane `{{Self}}` {decision}"),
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
