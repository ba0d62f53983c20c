//! `#[witness]`, as the author calls it: checks the test, and asks the matrix for its cells.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Path, Token, Visibility, ext::IdentExt};

use super::Paths;
use super::claim::{Claim, Test};
use crate::{errors::Errors, name::Name};

const EXAMPLE: &str = "write `#[witness(engine::turn, Lead(gate, resume))]`, and for a restriction add `harmless = \"…\"`";

pub(super) const NEVER_RUNS: &str =
    "a test inside a function never runs, so it cannot be a witness: move it out into a module";

/// The attributes that make a function a test, or several.
const TESTS: [&str; 4] = ["test", "rstest", "test_case", "test_matrix"];

pub(crate) fn attribute(arguments: TokenStream, test: &TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let function = check_test(test.clone(), &mut errors);
    let asked = match matrix_and_claim.parse2(arguments) {
        Ok((matrix, claim)) => Paths::new(matrix, &mut errors)
            .map(|paths| paths.ask_for_cells("witness", &quote!([#function] #claim))),
        Err(error) => {
            errors.unreadable(&error, "`#[witness]`", EXAMPLE);
            None
        }
    };
    let errors = errors.into_tokens();
    // The harness never runs a test whose module is inside a function, and rustc then calls it dead code.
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

/// The function, if it is a test that runs and must pass. Anything else is reported.
fn check_test(item: TokenStream, errors: &mut Errors) -> Option<Test> {
    let Ok((attrs, name)) = attributes_and_name.parse2(item) else {
        let message = "`#[witness]` goes on a test function";
        errors.report(&TokenStream::new(), message, "put it above `#[test]`");
        return None;
    };
    let find = |word| attrs.iter().find(|attr| is_called(attr, word));
    if TESTS.into_iter().all(|word| find(word).is_none()) {
        let message = format!("`{name}` is not a test, so it cannot be a witness");
        let help = "`#[witness]` goes above `#[test]`: add `#[test]` below it, or swap the two";
        errors.report(&name, &message, help);
        return None;
    }
    if let Some(attr) = find("ignore") {
        let message = format!("`{name}` is ignored, so it cannot be a witness");
        errors.report(attr, &message, "remove `#[ignore]`: a witness has to run");
        return None;
    }
    if let Some(attr) = find("should_panic") {
        let message = format!("`{name}` expects a panic, so it cannot be a witness");
        let help = "remove `#[should_panic]`: a witness shows its cells working";
        errors.report(attr, &message, help);
        return None;
    }
    // An attribute macro is shown only the attributes below its own.
    let witnesses_below = attrs
        .iter()
        .filter(|attr| is_called(attr, "witness"))
        .count();
    Some(Test {
        name,
        witnesses_below,
    })
}

/// Reads the start of a function, and skips the rest.
fn attributes_and_name(input: ParseStream<'_>) -> syn::Result<(Vec<Attribute>, Name)> {
    let attrs = input.call(Attribute::parse_outer)?;
    input.parse::<Visibility>()?;
    input.parse::<Option<Token![async]>>()?;
    input.parse::<Token![fn]>()?;
    let name = Name::new(input.call(Ident::parse_any)?);
    input.parse::<TokenStream>()?;
    Ok((attrs, name))
}

/// Whether the attribute's path ends in `word`, as `tokio::test` does in `test`.
fn is_called(attr: &Attribute, word: &str) -> bool {
    let last = attr.path().segments.last();
    last.is_some_and(|segment| segment.ident == word)
}
