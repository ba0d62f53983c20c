//! Applies `cfg` and `cfg_attr`, which reach an attribute macro unresolved.
//!
//! The compiler does resolve them on the module itself. So a first pass gathers the predicates and
//! emits the module again under `#[cfg_attr(P, __lane_holds(P))]` for each one, and the second pass
//! reads off those that held. A declaration without `cfg` takes one pass.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Path, Token, parse::ParseStream};

use crate::tokens::is_comma;

/// The option of `#[lane_matrix]` that marks the second pass.
pub(crate) const SECOND_PASS: &str = "__configured";

pub(crate) enum Cfg {
    /// Takes every predicate as true, so that nested ones are met too.
    Gathering(Vec<TokenStream>),
    /// The predicates that hold, as text.
    Known(Vec<String>),
}

impl Default for Cfg {
    fn default() -> Self {
        Self::Gathering(Vec::new())
    }
}

impl Cfg {
    /// Takes the compiler's answers off the module.
    pub(crate) fn read_answers(&mut self, attrs: &mut Vec<Attribute>) {
        let Self::Known(holding) = self else { return };
        // Some editors pass `cfg_attr` on unresolved. Each predicate then counts as true.
        attrs.retain(|attr| {
            let meta = match split_cfg_attr(attr) {
                Some((_, mut metas)) if metas.len() == 1 => metas.remove(0),
                _ => attr.meta.clone(),
            };
            match meta {
                Meta::List(list) if list.path.is_ident("__lane_holds") => {
                    holding.push(list.tokens.to_string());
                    false
                }
                _ => true,
            }
        });
    }

    /// Resolves `attrs` in place, and says whether what they stand on is compiled.
    pub(crate) fn apply(&mut self, attrs: &mut Vec<Attribute>) -> bool {
        let mut enabled = true;
        let mut index = 0;
        // What replaces a `cfg_attr` is looked at next, since it may be a `cfg` or another `cfg_attr`.
        while let Some(attr) = attrs.get(index) {
            if let Meta::List(list) = &attr.meta
                && list.path.is_ident("cfg")
            {
                enabled &= self.holds(list.tokens.clone());
                attrs.remove(index);
            } else if let Some((predicate, metas)) = split_cfg_attr(attr) {
                let mut applied = Vec::new();
                if self.holds(predicate) {
                    for meta in metas {
                        applied.push(Attribute {
                            meta,
                            ..attr.clone()
                        });
                    }
                }
                attrs.splice(index..=index, applied);
            } else {
                index += 1;
            }
        }
        enabled
    }

    /// Drops the entries of `list` that are not compiled, and returns them.
    pub(crate) fn retain<T>(
        &mut self,
        list: &mut Punctuated<T, Token![,]>,
        attrs: fn(&mut T) -> &mut Vec<Attribute>,
    ) -> Vec<T> {
        let mut disabled = Vec::new();
        for mut entry in std::mem::take(list) {
            if self.apply(attrs(&mut entry)) {
                list.push(entry);
            } else {
                disabled.push(entry);
            }
        }
        disabled
    }

    /// The module again, with a question for each predicate, if the first pass met any.
    pub(crate) fn ask_compiler(
        &self,
        krate: &Path,
        options: &TokenStream,
        module: &TokenStream,
    ) -> Option<TokenStream> {
        let Self::Gathering(predicates) = self else {
            return None;
        };
        if predicates.is_empty() {
            return None;
        }
        let second_pass = quote::format_ident!("{SECOND_PASS}");
        Some(quote! {
            #[#krate::lane_matrix(#second_pass, #options)]
            #(#[cfg_attr(#predicates, __lane_holds(#predicates))])*
            #module
        })
    }

    fn holds(&mut self, predicate: TokenStream) -> bool {
        let mut tokens: Vec<_> = predicate.into_iter().collect();
        // `cfg(unix,)` is allowed, and its comma would be a second one in our `cfg_attr`.
        tokens.pop_if(|last| is_comma(last));
        let predicate = TokenStream::from_iter(tokens);
        match self {
            Self::Gathering(predicates) => {
                predicates.push(predicate);
                true
            }
            Self::Known(holding) => holding.contains(&predicate.to_string()),
        }
    }
}

/// The predicate and the attributes of a `cfg_attr`. A malformed one gives `None`, and stays for rustc
/// to report.
fn split_cfg_attr(attr: &Attribute) -> Option<(TokenStream, Vec<Meta>)> {
    if !attr.path().is_ident("cfg_attr") {
        return None;
    }
    let parser = |input: ParseStream<'_>| {
        let mut predicate = TokenStream::new();
        loop {
            match input.parse()? {
                token if is_comma(&token) => break,
                token => predicate.extend([token]),
            }
        }
        let metas = Punctuated::<Meta, Token![,]>::parse_terminated(input)?;
        Ok((predicate, metas.into_iter().collect()))
    };
    attr.parse_args_with(parser).ok()
}
