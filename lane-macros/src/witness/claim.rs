//! What a `#[witness]` claims, checked against the matrix's cells, and the test that it adds.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::parse::ParseStream;
use syn::{LitInt, LitStr, Path, Token, bracketed, ext::IdentExt, spanned::Spanned};

use super::table::{Standing, Table};
use super::{Paths, attribute::NEVER_RUNS};
use crate::{errors::Errors, name::Name};

/// What follows the matrix's path.
pub(super) struct Claim {
    lanes: Vec<(Name, Vec<Name>)>,
    harmless: Option<Harmless>,
}

/// Why the test can do no damage without a restriction.
enum Harmless {
    Literal(LitStr),
    Constant(Path),
}

/// A lane and a capability, as the author wrote them.
type Cell<'a> = (&'a Name, &'a Name);

impl Claim {
    /// Reads `, Lead(gate, resume), harmless = "…"`.
    pub(super) fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let mut lanes = Vec::new();
        let mut harmless = None;
        while !input.is_empty() {
            input.parse::<Token![,]>()?;
            if input.is_empty() {
                break;
            }
            let word: Ident = input.parse()?;
            if word != "harmless" {
                lanes.push((Name::new(word), super::capabilities(input)?));
            } else if harmless.replace(Harmless::parse(input)?).is_some() {
                return Err(syn::Error::new(word.span(), "`harmless` is given twice"));
            }
        }
        if lanes.is_empty() {
            return Err(input.error("expected a lane with its capabilities"));
        }
        Ok(Self { lanes, harmless })
    }

    /// The cells that can be emptied. Each other one is reported.
    fn cells(&self, table: &Table, errors: &mut Errors) -> Vec<Cell<'_>> {
        let mut cells = Vec::new();
        let mut first_restriction = None;
        for (lane, capabilities) in &self.lanes {
            let Some(row) = table.row(lane, errors) else {
                continue;
            };
            for capability in capabilities {
                let Some(standing) = table.cell(row, capability, "this `#[witness]`", errors)
                else {
                    continue;
                };
                if standing == Standing::Restriction {
                    first_restriction.get_or_insert((lane, capability));
                }
                cells.push((lane, capability));
            }
        }
        if let (Some((lane, capability)), None) = (first_restriction, &self.harmless) {
            errors.report(
                capability,
                &format!(
                    "this test would be run without the restriction `{capability}` on lane `{lane}`, and could do what that stops"
                ),
                "if it can do no damage then, say why: add `harmless = \"…\"` to this `#[witness]`",
            );
        }
        cells
    }
}

impl Harmless {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        input.parse::<Token![=]>()?;
        if input.peek(LitStr) {
            return Ok(Self::Literal(input.parse()?));
        }
        let constant = input.call(Path::parse_mod_style);
        let expected =
            |error: syn::Error| syn::Error::new(error.span(), "expected a string or a constant");
        constant.map(Self::Constant).map_err(expected)
    }

    /// Refuses a blank text. Only the compiler can see into a constant.
    fn check(&self, lib: &TokenStream, errors: &mut Errors) -> Option<TokenStream> {
        const BLANK: &str = "`harmless` is blank";
        const HELP: &str = "say why the test can do no damage without its restrictions";
        match self {
            Self::Literal(text) if text.value().trim().is_empty() => {
                errors.report(text, BLANK, HELP);
                None
            }
            Self::Literal(_) => None,
            Self::Constant(path) => {
                let message = format!("{BLANK}\nhelp: {HELP}");
                let at = proc_macro2::Span::call_site().located_at(path.span());
                Some(quote_spanned! {at=>
                    const _: () = ::core::assert!(!#lib::str::trim_ascii(#path).is_empty(), #message);
                })
            }
        }
    }
}

/// The second call. Its arguments are `[test witnesses_below]`, or `[]` for a refused test, and the claim.
pub(super) fn expand(
    arguments: ParseStream<'_>,
    paths: &Paths,
    table: Option<&Table>,
    errors: &mut Errors,
) -> syn::Result<TokenStream> {
    let test;
    bracketed!(test in arguments);
    let test = if test.is_empty() {
        None
    } else {
        let name = Name::new(test.call(Ident::parse_any)?);
        Some((name, test.parse::<LitInt>()?.base10_parse()?))
    };
    let claim = Claim::parse(arguments)?;
    let Paths { matrix, lib, tests } = paths;
    let mut generated = TokenStream::new();
    if let Some(harmless) = &claim.harmless {
        generated.extend(harmless.check(lib, errors));
    }
    let Some(table) = table else {
        return Ok(generated);
    };

    // The cells count even if the test is refused, so that they are not reported as missing too.
    let cells = claim.cells(table, errors);
    for (index, (lane, capability)) in cells.iter().enumerate() {
        // This lint sees a function around the test, even in a build without tests.
        let level = (index == 0).then(|| {
            quote_spanned!(capability.generated_span()=> #[deny(non_local_definitions, reason = #NEVER_RUNS)])
        });
        generated.extend(quote_spanned! {capability.span()=>
            #level
            impl #lib::Witnessed<#matrix::lanes::#lane, #lib::capability::#capability> for crate::#tests::Tests {}
        });
    }
    if let Some((witness, below)) = test
        && !cells.is_empty()
    {
        generated.extend(added_test(&witness, below, &cells, paths));
    }
    Ok(generated)
}

/// The test that reruns `witness` without each of its cells. `below` counts its other `#[witness]`es
/// still to come, which may name the same cell of another matrix.
fn added_test(witness: &Name, below: usize, cells: &[Cell<'_>], paths: &Paths) -> TokenStream {
    let Paths { lib, tests, .. } = paths;
    let (lane, capability) = cells[0];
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
            crate::#tests::rerun::check([::core::module_path!(), #(#names),*], &[#(#cells),*], #lib::CAN_EMPTY);
        }
    }
}
