//! `#[witness]` and `require_witnesses!`: tests that the compiler knows of.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Path, Token, Visibility, ext::IdentExt};

use crate::{errors::Errors, name::Name, prelude::Prelude};

const EXAMPLE: &str = "write `#[witness(engine::turn, Lead(gate, resume))]`";

/// What a matrix calls its module for witnesses. The name is all that rustc says if it is missing.
pub(crate) fn module() -> Ident {
    format_ident!("__add_the_witnesses_option_to_lane_matrix")
}

pub(crate) fn attribute(cells: TokenStream, test: &TokenStream, prelude: Prelude) -> TokenStream {
    let mut errors = Errors::default();
    let function = check_test(test.clone(), &mut errors);
    let claim = parse_claim.parse2(cells);
    let claim = claim
        .map_err(|error| errors.unreadable(&error, "`#[witness]`", EXAMPLE))
        .ok();
    let mut generated = TokenStream::new();
    // The cells count even if the test is refused, so that they are not reported as missing too.
    if let Some((matrix, cells)) = claim
        && let Some(marker) = marker(&matrix, &mut errors)
    {
        let (unlisted, module) = (prelude.unlisted_impl(), module());
        let lib = quote!(#matrix::#module);
        for (lane, capability) in &cells {
            generated.extend(quote_spanned! {capability.span()=>
                #unlisted
                impl #lib::Witnessed<#matrix::lanes::#lane, #lib::capability::#capability> for crate::#marker {}
            });
        }
        // A test may have several `#[witness]`es, but each has a first cell of its own.
        let (lane, capability) = &cells[0];
        let unique = format_ident!("{}_{}_{}", marker, lane, capability);
        generated.extend(function.map(|it| placement(&lib, &it.prefixed(&format!("{unique}_")))));
    }
    let errors = errors.into_tokens();
    // `placement` cannot see that a module is inside a function, but this lint can.
    let runs = quote!(#[deny(dead_code, reason = "a test that never runs cannot be a witness")]);
    quote!(#errors #runs #test #generated)
}

pub(crate) fn require(matrices: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let parser = |input: ParseStream<'_>| {
        let matrices = input.parse_terminated(Path::parse_mod_style, Token![,])?;
        if matrices.is_empty() {
            Err(input.error("expected the path of a matrix"))
        } else {
            Ok(matrices)
        }
    };
    let matrices = parser.parse2(matrices).unwrap_or_else(|error| {
        errors.unreadable(
            &error,
            "`require_witnesses!`",
            "write `require_witnesses!(engine::turn);`",
        );
        Punctuated::new()
    });
    let (module, mut markers, mut generated) = (module(), Vec::new(), TokenStream::new());
    for matrix in &matrices {
        let Some(marker) = marker(matrix, &mut errors) else {
            continue;
        };
        generated.extend(quote!(const _: () = #matrix::#module::require::<crate::#marker>();));
        if !markers.contains(&marker) {
            generated.extend(quote!(enum #marker {}));
            markers.push(marker);
        }
    }
    generated.extend(errors.into_tokens());
    generated
}

/// The type that a crate's witnesses are impls for. Its name is all that rustc says if it is missing.
fn marker(matrix: &Path, errors: &mut Errors) -> Option<Ident> {
    let module = Name::new(matrix.segments.last()?.ident.clone());
    if matches!(module.as_str(), "self" | "super" | "crate") {
        errors.report(
            matrix,
            "this path must end in the name of the matrix's module",
            "write it as `crate::turn`",
        );
        return None;
    }
    Some(module.prefixed("__require_witnesses_at_crate_root_for_"))
}

fn parse_claim(input: ParseStream<'_>) -> syn::Result<(Path, Vec<(Ident, Ident)>)> {
    let matrix = input.call(Path::parse_mod_style)?;
    let mut cells = Vec::new();
    while cells.is_empty() || !input.is_empty() {
        input.parse::<Token![,]>()?;
        if input.is_empty() && !cells.is_empty() {
            break;
        }
        let lane: Ident = input.parse()?;
        let content;
        syn::parenthesized!(content in input);
        let names = content.parse_terminated(<Ident as syn::parse::Parse>::parse, Token![,])?;
        if names.is_empty() {
            return Err(content.error("expected a capability"));
        }
        cells.extend(names.into_iter().map(|name| (lane.clone(), name)));
    }
    Ok((matrix, cells))
}

/// Returns the function's name if it is a test that runs and must pass.
fn check_test(item: TokenStream, errors: &mut Errors) -> Option<Name> {
    let parser = |input: ParseStream<'_>| {
        let attrs = input.call(Attribute::parse_outer)?;
        input.parse::<Visibility>()?;
        input.parse::<Option<Token![async]>>()?;
        input.parse::<Token![fn]>()?;
        let name = Name::new(input.call(Ident::parse_any)?);
        input.parse::<TokenStream>()?;
        Ok((attrs, name))
    };
    let Ok((attrs, name)) = parser.parse2(item) else {
        errors.report(
            &TokenStream::new(),
            "`#[witness]` goes on a test function",
            "put it above `#[test]`",
        );
        return None;
    };
    let find = |word| {
        attrs.iter().find(|attr| {
            attr.path()
                .segments
                .last()
                .is_some_and(|it| it.ident == word)
        })
    };
    if find("test").is_none() {
        let help = "`#[witness]` goes above `#[test]`: add `#[test]` below it, or swap the two";
        errors.report(
            &name,
            &format!("`{name}` is not a test, so it cannot be a witness"),
            help,
        );
    } else if let Some(attr) = find("ignore") {
        let help = "remove `#[ignore]`: a witness has to run";
        errors.report(
            attr,
            &format!("`{name}` is ignored, so it cannot be a witness"),
            help,
        );
    } else if let Some(attr) = find("should_panic") {
        let help = "remove `#[should_panic]`: a witness shows its cells working";
        errors.report(
            attr,
            &format!("`{name}` expects a panic, so it cannot be a witness"),
            help,
        );
    } else {
        return Some(name);
    }
    None
}

/// The glob finds the outer `const` only if it stands in a module; otherwise the inner one shows.
fn placement(module: &TokenStream, here: &Ident) -> TokenStream {
    let lib = quote!(#module::placement);
    quote! {
        const #here: #lib::InModule = #lib::InModule;
        const _: () = {
            const #here: #lib::InFunction = #lib::InFunction;
            {
                use self::*;
                #lib::runs(#here);
            }
        };
    }
}
