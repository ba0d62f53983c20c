//! A type of the author's as text. rustc's own printing would put a space around every sign.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::errors::printable;

pub(super) fn text(ty: TokenStream) -> String {
    let mut text = String::new();
    write(ty, &mut text);
    printable(&text).into_owned()
}

fn write(tokens: TokenStream, text: &mut String) {
    // The last token was a lifetime or a keyword, which stands apart from whatever follows it.
    let mut wants_space = false;
    for token in tokens {
        let starts_a_type = match &token {
            TokenTree::Punct(sign) => matches!(sign.as_char(), '&' | '*' | ':' | '<'),
            _ => true,
        };
        let is_word = matches!(token, TokenTree::Ident(_) | TokenTree::Literal(_));
        let follows_a_word = text.ends_with(|last: char| last.is_alphanumeric() || last == '_');
        let follows_generics = text.ends_with('>');
        if (wants_space && starts_a_type) || (is_word && (follows_a_word || follows_generics)) {
            text.push(' ');
        }
        wants_space = false;

        match token {
            TokenTree::Ident(word) => {
                let word = word.to_string();
                let is_keyword = matches!(word.as_str(), "as" | "const" | "dyn" | "impl" | "mut");
                wants_space = is_keyword || text.ends_with('\'');
                text.push_str(&word);
            }
            TokenTree::Literal(literal) => text.push_str(&literal.to_string()),
            TokenTree::Punct(sign) => write_sign(sign.as_char(), text),
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace => ("{ ", " }"),
                    Delimiter::None => ("", ""),
                };
                text.push_str(open);
                write(group.stream(), text);
                text.truncate(text.trim_end().len());
                text.push_str(close);
            }
        }
    }
}

fn write_sign(sign: char, text: &mut String) {
    match sign {
        ',' | ';' => text.extend([sign, ' ']),
        '+' | '=' => text.extend([' ', sign, ' ']),
        '>' if text.ends_with('-') => {
            text.pop();
            text.push_str(" -> ");
        }
        // A list of arguments may end in a comma.
        '>' => {
            text.truncate(text.trim_end_matches([',', ' ']).len());
            text.push(sign);
        }
        '<' => {
            text.truncate(text.trim_end_matches("::").len());
            text.push(sign);
        }
        _ => text.push(sign),
    }
}

#[cfg(test)]
#[test]
fn a_type_reads_as_rustfmt_would_write_it() {
    for ty in [
        "&'a dyn super::Gate",
        "&'a mut [u8; 512]",
        "&'a (dyn Fn(u8, &str) -> bool + Send + 'static)",
        "&'a ::core::primitive::str",
        "Box<dyn for<'x> Iterator<Item = (&'x u8,)>>",
        "Map<'a, <T as Port>::Key, Vec<r#type>>",
        "*const Ring<{ N + 1 }, 3>",
    ] {
        assert_eq!(text(ty.parse().unwrap()), ty);
    }
    assert_eq!(text("Log::<'a, L,>".parse().unwrap()), "Log<'a, L>");
}
