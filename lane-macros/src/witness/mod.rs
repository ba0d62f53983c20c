//! `#[witness]` and `require_witnesses!`: tests that the compiler knows of.
//!
//! Each runs twice. The author's call reads its arguments and hands them to a macro of the matrix. That
//! calls `require_witnesses!` with an `@`, the same arguments and the matrix's cells.

mod attribute;
mod claim;
mod except;
mod require;
pub(crate) mod table;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Path, Token, bracketed, parenthesized};

pub(crate) use self::attribute::attribute;
use self::table::Table;
use crate::{errors::Errors, name::Name};

/// Both calls of `require_witnesses!`, and the second of `#[witness]`.
pub(crate) fn require(input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let parser = |input: ParseStream<'_>| {
        let is_from_a_matrix = input.parse::<Option<Token![@]>>()?.is_some();
        if is_from_a_matrix {
            with_cells(input, &mut errors)
        } else {
            require::ask(input, &mut errors)
        }
    };
    let generated = parser.parse2(input).unwrap_or_else(|error| {
        errors.unreadable(&error, "`require_witnesses!`", require::EXAMPLE);
        TokenStream::new()
    });
    TokenStream::from_iter([generated, errors.into_tokens()])
}

/// What a matrix calls its module for witnesses. The name is all that rustc says if it is missing.
pub(crate) fn module() -> Ident {
    format_ident!("__add_the_witnesses_option_to_lane_matrix")
}

/// Reads the second call: `[matrix::module] caller (arguments)`, and the cells.
fn with_cells(input: ParseStream<'_>, errors: &mut Errors) -> syn::Result<TokenStream> {
    let path;
    bracketed!(path in input);
    let mut matrix = path.call(Path::parse_mod_style)?;
    // The path ends in the module for witnesses, whose parent is the matrix.
    matrix.segments.pop();
    matrix.segments.pop_punct();
    let caller: Ident = input.parse()?;
    let arguments;
    parenthesized!(arguments in input);
    // A declaration that has an error hands over no cells.
    let table: Option<Table> = if input.is_empty() {
        None
    } else {
        Some(input.parse()?)
    };
    let Some(paths) = Paths::new(matrix, errors) else {
        return Ok(TokenStream::new());
    };
    if caller == "witness" {
        claim::expand(&arguments, &paths, table.as_ref(), errors)
    } else {
        require::expand(&arguments, &paths, table.as_ref(), errors)
    }
}

/// How generated code names a matrix, and what goes with it.
struct Paths {
    matrix: Path,
    /// The matrix's module for witnesses.
    lib: TokenStream,
    /// The module that `require_witnesses!` adds. Its name is all that rustc says if it is missing.
    tests: Ident,
}

impl Paths {
    fn new(matrix: Path, errors: &mut Errors) -> Option<Self> {
        let name = Name::new(matrix.segments.last()?.ident.clone());
        if matches!(name.as_str(), "self" | "super" | "crate") {
            errors.report(
                &matrix,
                "this path must end in the name of the matrix's module",
                "write it as `crate::turn`",
            );
            return None;
        }
        let module = module();
        Some(Self {
            lib: quote!(#matrix::#module),
            tests: name.prefixed("__require_witnesses_at_crate_root_for_"),
            matrix,
        })
    }

    /// Has the matrix call back with these arguments and its cells.
    fn ask_for_cells(&self, caller: &str, arguments: &TokenStream) -> TokenStream {
        let lib = &self.lib;
        let caller = format_ident!("{caller}");
        quote!(#lib::cells! { [#lib] #caller (#arguments) })
    }

    /// A constant expression that says whether the cell has a witness. It needs `NotFound` in scope.
    fn is_witnessed(&self, lane: &Name, capability: &Name) -> TokenStream {
        let Self { matrix, lib, tests } = self;
        let lane = lane.generated();
        let capability = capability.generated();
        quote!(#lib::Search::<crate::#tests::Tests, #matrix::lanes::#lane, #lib::capability::#capability>::FOUND)
    }

    /// A constant that fails to evaluate if some cells are wrong, and names them between two texts.
    /// A cell is a capability, and an expression that says whether it is wrong.
    fn complaint(
        &self,
        at: Span,
        before: &str,
        cells: &[(&Name, TokenStream)],
        after: &str,
    ) -> TokenStream {
        let lib = &self.lib;
        // Room for the longest text, in which every cell is wrong.
        let mut size = before.len() + after.len();
        let mut entries = Vec::new();
        for (capability, is_wrong) in cells {
            let quoted = format!("`{capability}`");
            size += quoted.len() + ", ".len();
            entries.push(quote!((#quoted, #is_wrong)));
        }
        let at = Span::call_site().located_at(at);
        let fail = quote_spanned!(at=> ::core::panic!("{}", text.as_str()));
        quote! {
            const _: () = {
                use #lib::NotFound as _;
                let cells = [#(#entries),*];
                if let ::core::option::Option::Some(text) = #lib::Complaint::<#size>::of(#before, &cells, #after) {
                    #fail
                }
            };
        }
    }
}

/// Reads `(gate, resume)`.
fn capabilities(input: ParseStream<'_>) -> syn::Result<Vec<Name>> {
    let content;
    parenthesized!(content in input);
    let names = content.parse_terminated(Ident::parse, Token![,])?;
    if names.is_empty() {
        return Err(content.error("expected a capability"));
    }
    Ok(names.into_iter().map(Name::new).collect())
}
