//! `#[witness]`.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Path, Token, Visibility, ext::IdentExt};

use crate::{errors::Errors, name::Name};

const EXAMPLE: &str = "write `#[witness(engine::turn, Lead(gate, resume))]`";

const NEVER_RUNS: &str =
    "a test inside a function never runs, so it cannot be a witness: move it out into a module";

/// The attributes that make a function a test, or several.
const TESTS: [&str; 4] = ["test", "rstest", "test_case", "test_matrix"];

pub(crate) fn attribute(cells: TokenStream, test: &TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let function = check_test(test.clone(), &mut errors);
    let claim = parse_claim.parse2(cells);
    let claim = claim
        .map_err(|error| errors.unreadable(&error, "`#[witness]`", EXAMPLE))
        .ok();
    let mut generated = TokenStream::new();
    // The cells count even if the test is refused, so that they are not reported as missing too.
    if let Some((matrix, cells)) = claim
        && let Some(tests) = super::tests_module(&matrix, &mut errors)
    {
        let module = super::module();
        let lib = quote!(#matrix::#module);
        // This lint sees a function around the test, even in a build without tests.
        let mut level = Some(quote!(#[deny(non_local_definitions, reason = #NEVER_RUNS)]));
        for (lane, capability) in &cells {
            let level = level.take();
            generated.extend(quote_spanned! {capability.span()=>
                #level
                impl #lib::Witnessed<#matrix::lanes::#lane, #lib::capability::#capability> for crate::#tests::Tests {}
            });
        }
        generated
            .extend(function.map(|(name, below)| added_test(&name, below, &cells, &lib, &tests)));
    }
    let errors = errors.into_tokens();
    // This one sees a function around the test's module.
    let runs = quote!(#[cfg_attr(test, deny(dead_code, reason = #NEVER_RUNS))]);
    quote!(#errors #runs #test #generated)
}

/// The test that reruns `witness` without each of its cells. `below` counts its other `#[witness]`es
/// still to come, which may name the same cell of another matrix.
fn added_test(
    witness: &Name,
    below: usize,
    cells: &[(Ident, Ident)],
    lib: &TokenStream,
    tests: &Ident,
) -> TokenStream {
    let as_names = |(lane, capability): &(Ident, Ident)| {
        (Name::new(lane.clone()), Name::new(capability.clone()))
    };
    let cells: Vec<_> = cells.iter().map(as_names).collect();
    let (lane, capability) = &cells[0];
    let more = if cells.len() > 1 {
        format!("_and_{}_more", cells.len() - 1)
    } else {
        String::new()
    };
    let name = format!(
        "{witness}_fails_without_{}_{capability}{more}",
        lane.snake_case()
    );
    let name = if below > 0 {
        format!("{name}_{below}")
    } else {
        name
    };
    // It has to sort before the witness, to run before it.
    let prefix = if format!("_{name}").as_str() < witness.as_str() {
        "_"
    } else {
        "A0_"
    };
    let added = format_ident!("{prefix}{name}", span = witness.generated_span());
    let names = [witness.to_string(), added.to_string()];
    let cells = cells.iter().map(|(lane, capability)| {
        let (lane, capability) = (lane.as_str(), capability.as_str());
        quote!((#lane, #capability, #lib::Emptiable::find(#lib::MATRIX, #lane, #capability)))
    });
    quote! {
        #[::core::prelude::v1::test]
        #[cfg_attr(not(debug_assertions), ignore = "a cell can be emptied only in a build with debug assertions")]
        #[cfg_attr(
            all(debug_assertions, any(miri, not(any(unix, windows)))),
            ignore = "a cell is emptied in a second process, which this target cannot start"
        )]
        fn #added() {
            crate::#tests::rerun::check(
                [::core::module_path!(), #(#names),*],
                &[#(#cells),*],
                #lib::CAN_EMPTY.then_some(#lib::Emptiable::start),
            );
        }
    }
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
            .is_some_and(|it| it.ident == word)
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
        return Some((name, attrs.iter().filter(|it| is(it, "witness")).count()));
    }
    None
}
