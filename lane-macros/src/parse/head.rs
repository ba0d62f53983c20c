//! Skims the first words of an item for what it defines.

use proc_macro2::{Ident, TokenTree};
use syn::{
    GenericArgument, Generics, LitStr, Path, PathArguments, Token, Type, Visibility, ext::IdentExt,
    parse::ParseStream,
};

use super::attrs;
use crate::{model::Scope, name::Name};

pub(super) enum Head {
    /// A struct or an enum.
    Type(Name),
    Alias(Name),
    Const(Name, Option<String>),
    Impl {
        of: Name,
        on: Name,
    },
    Defines(Vec<Name>),
    Other,
}

impl Head {
    pub(super) fn skim(input: ParseStream<'_>) -> syn::Result<Self> {
        input.parse::<Visibility>()?;
        loop {
            let keyword = input.call(Ident::parse_any)?;
            let name = || input.parse().map(Name::new);
            return Ok(match keyword.to_string().as_str() {
                "struct" | "enum" => Self::Type(name()?),
                "const" if input.peek2(Token![:]) => {
                    let name = name()?;
                    let _: (Token![:], Type, Token![=]) =
                        (input.parse()?, input.parse()?, input.parse()?);
                    let text = input
                        .parse::<LitStr>()
                        .ok()
                        .filter(|_| input.peek(Token![;]));
                    Self::Const(name, text.map(|it| it.value()))
                }
                "const" | "async" | "unsafe" => continue,
                "fn" | "mod" | "static" | "trait" | "union" => Self::Defines(vec![name()?]),
                "type" => Self::Alias(name()?),
                "use" => Self::Defines(imported(input)?),
                "impl" => {
                    let _: Generics = input.parse()?;
                    let (of, _, on): (Path, Token![for], Path) =
                        (input.parse()?, input.parse()?, input.parse()?);
                    match (attrs::last_segment(&of), attrs::last_segment(&on)) {
                        (Some(name), Some(on)) if !relates_to_other(&of, &on) => {
                            Self::Impl { of: name, on }
                        }
                        _ => Self::Other,
                    }
                }
                _ => Self::Other,
            });
        }
    }

    pub(super) fn record(self, scope: &mut Scope) {
        let names = match self {
            Self::Type(name) => {
                scope.has_own_option |= name.as_str() == "Option";
                vec![name]
            }
            Self::Const(name, text) => {
                scope.consts.insert(name.as_str().to_owned(), text);
                vec![name]
            }
            Self::Alias(name) => vec![name],
            Self::Defines(names) => names,
            Self::Impl { of, on } => return scope.impls.push((of, on)),
            Self::Other => return,
        };
        scope.defined.extend(
            names
                .into_iter()
                .map(|name| (name.as_str().to_owned(), name)),
        );
    }
}

/// `PartialEq<str>` is another trait than the `PartialEq` that we would derive for `on`.
fn relates_to_other(path: &Path, on: &Name) -> bool {
    let Some(PathArguments::AngleBracketed(list)) = path.segments.last().map(|it| &it.arguments)
    else {
        return false;
    };
    list.args.iter().any(|argument| match argument {
        GenericArgument::Type(Type::Path(ty)) => {
            !ty.path.is_ident("Self") && !ty.path.is_ident(on.as_str())
        }
        other => matches!(other, GenericArgument::Type(_)),
    })
}

/// The names that a `use` brings in: each identifier that ends a branch of its tree.
fn imported(input: ParseStream<'_>) -> syn::Result<Vec<Name>> {
    let mut names = Vec::new();
    while !input.is_empty() && !input.peek(Token![;]) {
        if input.peek(syn::token::Brace) {
            let content;
            syn::braced!(content in input);
            names.extend(imported(&content)?);
        } else if let TokenTree::Ident(ident) = input.parse()?
            && (input.is_empty() || input.peek(Token![,]) || input.peek(Token![;]))
        {
            names.push(Name::new(ident));
        }
    }
    Ok(names)
}
