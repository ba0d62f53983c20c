//! The private module: the seal, and a failing bound for each text that an error has to quote.

use std::collections::HashMap;
use std::fmt::Write;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Context;
use crate::model::{Posture, Text};
use crate::prelude::Prelude;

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
            self.items.extend(if cx.prelude == Prelude::Implicit {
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
            } else {
                quote! {
                    pub enum #reason {}
                    impl<C, L> super::#lib::Explain<C, L> for #reason where Self: super::#lib::Allows<C, L> {}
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
    const CALL: &str = "remove this call, or change the declaration";
    let tail = |posture: &Posture| match posture {
        Posture::Deferred { issue, waiting_on } => {
            format!(" to {}, waiting on {}", quoted(issue), quoted(waiting_on))
        }
        Posture::Declined(reason) => format!(": {}", quoted(reason)),
        _ => String::new(),
    };
    match refusal {
        Refusal::Cell(posture @ Posture::Declined(_)) => (
            format!("lane `{{Self}}` declines `{{C}}`{}", tail(posture)),
            CALL,
        ),
        Refusal::Cell(posture) => (
            format!("lane `{{Self}}` defers `{{C}}`{}", tail(posture)),
            CALL,
        ),
        Refusal::Handle(posture) => (
            format!("lane `{{Self}}` defers its resume handle{}", tail(posture)),
            CALL,
        ),
        Refusal::Retired(reason) => (
            format!("lane `{{Self}}` is retired: {}", quoted(reason)),
            "it has no builder, so assemble a live lane",
        ),
    }
}

/// The author's text on one line, with nothing in it that formats or steers a terminal.
fn quoted(text: &Text) -> String {
    let mut line = String::new();
    for word in text.value.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        for c in word.chars() {
            match c {
                '{' | '}' => line.extend([c, c]),
                _ if c.is_control() => drop(write!(line, "\\u{{{{{:x}}}}}", u32::from(c))),
                _ => line.push(c),
            }
        }
    }
    line
}
