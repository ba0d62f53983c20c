//! Walks over the user's tokens.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};

/// Visits each identifier that a scope resolves: the first of a path, and no lifetime or field.
pub(crate) fn each_path_start(tokens: TokenStream, visit: &mut dyn FnMut(Ident)) {
    let mut before = [' '; 2];
    for token in tokens {
        let mut punct = ' ';
        match token {
            TokenTree::Group(group) => each_path_start(group.stream(), visit),
            TokenTree::Punct(it) => punct = it.as_char(),
            TokenTree::Ident(ident) if !matches!(before, [':', ':'] | [_, '\'' | '.']) => {
                visit(ident);
            }
            TokenTree::Ident(_) | TokenTree::Literal(_) => {}
        }
        before = [before[1], punct];
    }
}

/// Writes `Self` out, since it means another type where the tokens are going.
pub(crate) fn replace_self(tokens: TokenStream, with: &TokenStream) -> TokenStream {
    let (mut replaced, mut in_lifetime) = (TokenStream::new(), false);
    for token in tokens {
        let is_tick = matches!(&token, TokenTree::Punct(it) if it.as_char() == '\'');
        match token {
            TokenTree::Ident(ident) if !in_lifetime && ident == "Self" => {
                replaced.extend(with.clone());
            }
            TokenTree::Group(group) => {
                let mut inner = Group::new(group.delimiter(), replace_self(group.stream(), with));
                inner.set_span(group.span());
                replaced.extend([TokenTree::Group(inner)]);
            }
            other => replaced.extend([other]),
        }
        in_lifetime = is_tick;
    }
    replaced
}
