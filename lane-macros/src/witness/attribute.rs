//! `#[witness]`, as the author calls it: checks the test, and asks the matrix for its cells.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Path, Token, Visibility, ext::IdentExt};

use super::{Paths, claim::Claim};
use crate::{errors::Errors, name::Name};

const EXAMPLE: &str = "write `#[witness(engine::turn, Lead(gate, resume))]`, and for a restriction add `harmless = \"…\"`";

pub(super) const NEVER_RUNS: &str =
    "a test inside a function never runs, so it cannot be a witness: move it out into a module";

/// The attributes that make a function a test, or several.
const TESTS: [&str; 4] = ["test", "rstest", "test_case", "test_matrix"];

pub(crate) fn attribute(arguments: TokenStream, test: &TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let function = check_test(test.clone(), &mut errors);
    let function = function.map(|(name, below)| quote!(#name #below));
    let asked = match matrix_and_claim.parse2(arguments) {
        Ok((matrix, claim)) => Paths::new(matrix, &mut errors)
            .map(|paths| paths.ask_for_cells("witness", &quote!([#function] #claim))),
        Err(error) => {
            errors.unreadable(&error, "`#[witness]`", EXAMPLE);
            None
        }
    };
    let errors = errors.into_tokens();
    // This lint sees a function around the test's module.
    let runs = quote!(#[cfg_attr(test, deny(dead_code, reason = #NEVER_RUNS))]);
    quote!(#errors #runs #test #asked)
}

/// The claim stays as tokens, which the second call reads again.
fn matrix_and_claim(input: ParseStream<'_>) -> syn::Result<(Path, TokenStream)> {
    let matrix = input.call(Path::parse_mod_style)?;
    let claim = input.fork().parse()?;
    Claim::parse(input)?;
    Ok((matrix, claim))
}

/// If the function is a test that runs and must pass, its name and how many `#[witness]`es it has left.
fn check_test(item: TokenStream, errors: &mut Errors) -> Option<(Name, usize)> {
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
    let is = |attr: &Attribute, word| {
        attr.path()
            .segments
            .last()
            .is_some_and(|segment| segment.ident == word)
    };
    let find = |word| attrs.iter().find(|attr| is(attr, word));
    if TESTS.into_iter().all(|word| find(word).is_none()) {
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
        return Some((
            name,
            attrs.iter().filter(|attr| is(attr, "witness")).count(),
        ));
    }
    None
}
