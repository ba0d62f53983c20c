//! What a `#[witness]` claims, checked against the matrix's cells, and the test that it adds.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::parse::ParseStream;
use syn::{LitInt, LitStr, Path, Token, bracketed, ext::IdentExt, spanned::Spanned};

use super::table::{Standing, Table};
use super::{Paths, attribute::NEVER_RUNS};
use crate::{errors::Errors, name::Name};

/// The function that a `#[witness]` stands on, as the first call hands it to the second.
pub(super) struct Test {
    pub(super) name: Name,
    /// How many more `#[witness]`es it has. They may name the same cell of another matrix.
    pub(super) witnesses_below: usize,
}

impl ToTokens for Test {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.name.to_tokens(tokens);
        self.witnesses_below.to_tokens(tokens);
    }
}

impl Test {
    /// Reads `[name witnesses_below]`, or `[]` for a function that was refused.
    fn parse(input: ParseStream<'_>) -> syn::Result<Option<Self>> {
        let content;
        bracketed!(content in input);
        if content.is_empty() {
            return Ok(None);
        }
        Ok(Some(Self {
            name: Name::new(content.call(Ident::parse_any)?),
            witnesses_below: content.parse::<LitInt>()?.base10_parse()?,
        }))
    }
}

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
        if self.harmless.is_none()
            && let Some((lane, capability)) = first_restriction
        {
            errors.report(
                capability,
                &format!(
                    "checking this witness reruns it without the restriction `{capability}` on lane `{lane}`, so it could do what `{capability}` prevents"
                ),
                "if the test can do no damage without it, say why: add `harmless = \"…\"` to this `#[witness]`",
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
                let at = Span::call_site().located_at(path.span());
                Some(quote_spanned! {at=>
                    const _: () = ::core::assert!(!#lib::str::trim_ascii(#path).is_empty(), #message);
                })
            }
        }
    }
}

/// The second call. Its arguments are a `Test` and a `Claim`.
pub(super) fn expand(
    arguments: ParseStream<'_>,
    paths: &Paths,
    table: Option<&Table>,
    errors: &mut Errors,
) -> syn::Result<TokenStream> {
    let test = Test::parse(arguments)?;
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
        // If the test is inside a function, so is this impl, and the lint says so even in a build
        // without tests. Once is enough.
        let level = (index == 0).then(|| {
            quote_spanned!(capability.generated_span()=> #[deny(non_local_definitions, reason = #NEVER_RUNS)])
        });
        generated.extend(quote_spanned! {capability.span()=>
            #level
            impl #lib::Witnessed<#matrix::lanes::#lane, #lib::capability::#capability> for crate::#tests::Tests {}
        });
    }
    if let Some(test) = test
        && !cells.is_empty()
    {
        generated.extend(added_test(&test, &cells, paths));
    }
    Ok(generated)
}

/// The test that reruns `witness` without each of its cells.
fn added_test(witness: &Test, cells: &[Cell<'_>], paths: &Paths) -> TokenStream {
    let Paths { lib, tests, .. } = paths;
    let added = added_name(witness, cells);
    let names = [witness.name.to_string(), added.to_string()];
    let mut entries = Vec::new();
    for (lane, capability) in cells {
        let lane = lane.as_str();
        let capability = capability.as_str();
        entries.push(
            quote!((#lane, #capability, #lib::Emptiable::find(#lib::MATRIX, #lane, #capability))),
        );
    }
    quote! {
        #[::core::prelude::v1::test]
        #[cfg_attr(not(debug_assertions), ignore = "a cell can be emptied only in a build with debug assertions")]
        #[cfg_attr(
            all(debug_assertions, any(miri, not(any(unix, windows)))),
            ignore = "a cell is emptied in a second process, which this target cannot start"
        )]
        fn #added() {
            crate::#tests::rerun::check([::core::module_path!(), #(#names),*], &[#(#entries),*], #lib::CAN_EMPTY);
        }
    }
}

/// A name such as `_it_pauses_fails_without_lead_gate_and_2_more`.
fn added_name(witness: &Test, cells: &[Cell<'_>]) -> Ident {
    let (lane, capability) = cells[0];
    let mut name = format!(
        "{}_fails_without_{}_{capability}",
        witness.name,
        lane.snake_case()
    );
    if cells.len() > 1 {
        name = format!("{name}_and_{}_more", cells.len() - 1);
    }
    if witness.witnesses_below > 0 {
        name = format!("{name}_{}", witness.witnesses_below);
    }
    // The harness runs tests in the order of their names, and this one has to run before the witness.
    let underscore_sorts_first = format!("_{name}").as_str() < witness.name.as_str();
    let prefix = if underscore_sorts_first { "_" } else { "A0_" };
    format_ident!("{prefix}{name}", span = witness.name.generated_span())
}
