//! Skims the first words of an item for what it defines.

use proc_macro2::{Ident, TokenTree};
use syn::{
    GenericArgument, Generics, LitStr, Path, PathArguments, Token, Type, Visibility, ext::IdentExt,
    parse::ParseStream,
};

use super::attrs;
use crate::model::{Scope, TraitImpl};
use crate::name::Name;

pub(super) enum Head {
    /// A struct or an enum.
    Type(Name),
    Alias(Name),
    /// With its value, if that is a string literal.
    Const(Name, Option<String>),
    Impl(TraitImpl),
    /// Any other item that has a name, or a `use` with all that it imports.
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
                "const" if input.peek2(Token![:]) => constant(input)?,
                // These come before the word that says what the item is.
                "const" | "async" | "unsafe" => continue,
                "fn" | "mod" | "static" | "trait" | "union" => Self::Defines(vec![name()?]),
                "type" => Self::Alias(name()?),
                "use" => Self::Defines(imported(input)?),
                "impl" => trait_impl(input)?,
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
            Self::Impl(found) => return scope.impls.push(found),
            Self::Other => return,
        };
        for name in names {
            scope.defined.insert(name.as_str().to_owned(), name);
        }
    }
}

/// What follows `const`.
fn constant(input: ParseStream<'_>) -> syn::Result<Head> {
    let name = Name::new(input.parse()?);
    input.parse::<Token![:]>()?;
    input.parse::<Type>()?;
    input.parse::<Token![=]>()?;
    let text = match input.parse::<LitStr>() {
        Ok(literal) if input.peek(Token![;]) => Some(literal.value()),
        _ => None,
    };
    Ok(Head::Const(name, text))
}

/// What follows `impl`. An impl of no trait gives an error.
fn trait_impl(input: ParseStream<'_>) -> syn::Result<Head> {
    input.parse::<Generics>()?;
    let trait_path: Path = input.parse()?;
    input.parse::<Token![for]>()?;
    let type_path: Path = input.parse()?;
    if let Some(trait_name) = attrs::last_segment(&trait_path)
        && let Some(for_type) = attrs::last_segment(&type_path)
        && !relates_to_other(&trait_path, &for_type)
    {
        return Ok(Head::Impl(TraitImpl {
            trait_name,
            for_type,
        }));
    }
    Ok(Head::Other)
}

/// Whether the trait has a type other than `for_type` as an argument. `PartialEq<str>` is another
/// trait than the `PartialEq` that we would derive.
fn relates_to_other(trait_path: &Path, for_type: &Name) -> bool {
    let arguments = trait_path.segments.last().map(|segment| &segment.arguments);
    let Some(PathArguments::AngleBracketed(list)) = arguments else {
        return false;
    };
    list.args.iter().any(|argument| match argument {
        GenericArgument::Type(Type::Path(ty)) => {
            !ty.path.is_ident("Self") && !ty.path.is_ident(for_type.as_str())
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
