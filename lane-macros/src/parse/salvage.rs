//! Keeps the rest of a struct or an enum when one entry is half typed, so that completion survives.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser, discouraged::Speculative};
use syn::{DeriveInput, Field, Token, Variant};

use super::marked::Role;

/// The item without the entries that cannot be read.
pub(super) fn readable_entries(item: TokenStream, role: Role) -> Option<DeriveInput> {
    let mut tokens: Vec<_> = item.into_iter().collect();
    let TokenTree::Group(body) = tokens.pop()? else {
        return None;
    };
    let mut kept = TokenStream::new();
    let parser = |input: ParseStream<'_>| {
        while !input.is_empty() {
            let ahead = input.fork();
            if let Ok(entry) = entry(&ahead, role) {
                input.advance_to(&ahead);
                kept.extend(quote!(#entry,));
            } else {
                // The next entry is taken to start after the next comma.
                while !input.is_empty() && !input.peek(Token![,]) {
                    input.parse::<TokenTree>()?;
                }
            }
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(())
    };
    parser.parse2(body.stream()).ok()?;
    tokens.push(Group::new(Delimiter::Brace, kept).into());
    syn::parse2(tokens.into_iter().collect()).ok()
}

fn entry(input: ParseStream<'_>, role: Role) -> syn::Result<TokenStream> {
    Ok(match role {
        Role::Capabilities => input.call(Field::parse_named)?.into_token_stream(),
        Role::Resume | Role::Context | Role::Lanes => input.parse::<Variant>()?.into_token_stream(),
    })
}
