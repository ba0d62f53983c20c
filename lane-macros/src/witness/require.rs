//! `require_witnesses!`.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::parse::ParseStream;
use syn::{LitBool, Path, Token, parenthesized, spanned::Spanned, token::Paren};

use super::table::{self, Row, Table};
use super::{Paths, except, except::Exception};
use crate::{errors::Errors, name::Name};

pub(super) const EXAMPLE: &str = "write `require_witnesses!(engine::turn);`, and after the path any of `host = cli` and `except(Lead(gate), Worker)`";

/// What follows a matrix's path.
#[derive(Default)]
struct Options {
    hosts: Vec<Name>,
    exceptions: Vec<Exception>,
}

impl Options {
    /// Reads as many options as follow, each after a comma.
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let mut options = Self::default();
        // A comma may also start the next matrix's path, which has no `=` or `(` after its first word.
        while input.peek(Token![,]) && (input.peek3(Token![=]) || input.peek3(Paren)) {
            input.parse::<Token![,]>()?;
            let word: Ident = input.parse()?;
            if word == "host" {
                input.parse::<Token![=]>()?;
                options.hosts.push(Name::new(input.parse()?));
            } else if word == "except" {
                let list;
                parenthesized!(list in input);
                let exceptions = list.parse_terminated(Exception::parse, Token![,])?;
                options.exceptions.extend(exceptions);
            } else {
                return Err(syn::Error::new(word.span(), "expected `host` or `except`"));
            }
        }
        Ok(options)
    }

    /// Whether the lane needs its witnesses here. With no host named, every lane does.
    fn asks_for(&self, row: &Row) -> bool {
        let host = row.host.as_ref().map(Name::as_str);
        self.hosts.is_empty() || self.hosts.iter().any(|asked| Some(asked.as_str()) == host)
    }
}

/// The author's call: paths, each with its options.
pub(super) fn ask(input: ParseStream<'_>, errors: &mut Errors) -> syn::Result<TokenStream> {
    let mut modules = Vec::new();
    let mut generated = TokenStream::new();
    loop {
        let matrix = input.call(Path::parse_mod_style)?;
        let Options { hosts, exceptions } = Options::parse(input)?;
        if let Some(paths) = Paths::new(matrix, errors) {
            // Two matrices of one name share a module.
            let adds_module = !modules.contains(&paths.tests);
            let arguments = quote!(#adds_module #(, host = #hosts)*, except(#(#exceptions),*));
            generated.extend(paths.ask_for_cells("require", &arguments));
            modules.push(paths.tests);
        }
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
        if input.is_empty() {
            return Ok(generated);
        }
    }
}

/// The second call, for one matrix.
pub(super) fn expand(
    arguments: ParseStream<'_>,
    paths: &Paths,
    table: Option<&Table>,
    errors: &mut Errors,
) -> syn::Result<TokenStream> {
    let adds_module = arguments.parse::<LitBool>()?.value;
    let options = Options::parse(arguments)?;
    let mut generated = TokenStream::new();
    if adds_module {
        generated.extend(tests_module(paths));
    }
    let Some(table) = table else {
        return Ok(generated);
    };

    check_hosts(&options.hosts, table, errors);
    let is_asked = |row: &Row| options.asks_for(row);
    let excepted = except::check(&options.exceptions, table, &is_asked, paths, errors);
    generated.extend(excepted.checks.clone());
    // A misspelt exception would be reported a second time, as a cell with no witness.
    if errors.is_empty() {
        for row in table.rows.iter().filter(|row| is_asked(row)) {
            let mut required = table.required(row);
            required.retain(|capability| !excepted.contains(row, capability));
            generated.extend(lane_check(paths, &row.lane, &required));
        }
    }
    Ok(generated)
}

/// The module with the type that witnesses implement `Witnessed` for, and the code that reruns them.
fn tests_module(paths: &Paths) -> TokenStream {
    let Paths { lib, tests, .. } = paths;
    let rerun: TokenStream = include_str!("rerun.rs")
        .parse()
        .expect("it is a module of this crate");
    // The author's path to the matrix may hold only here, outside the new module.
    let library = Name::new(tests.clone()).prefixed("__library");
    quote! {
        #[cfg(test)] use #lib as #library;
        mod #tests {
            pub(crate) enum Tests {}
            #[cfg(test)] use super::#library as library;
            #[cfg(test)] pub(crate) mod rerun { #rerun }
        }
    }
}

fn check_hosts(asked: &[Name], table: &Table, errors: &mut Errors) {
    let mut hosts = Vec::new();
    for host in table.rows.iter().filter_map(|row| row.host.as_ref()) {
        if !hosts.contains(&host.as_str()) {
            hosts.push(host.as_str());
        }
    }
    for host in asked {
        if hosts.is_empty() {
            let help = "its lanes have no hosts, so remove `host = …`";
            errors.report(host, &format!("this matrix has no host `{host}`"), help);
        } else {
            // This reports a host that is not among them.
            table::position(host, &hosts, "host", errors);
        }
    }
}

/// A constant that fails to evaluate, with the names of those of the cells that have no witness.
fn lane_check(paths: &Paths, lane: &Name, required: &[&Name]) -> Option<TokenStream> {
    if required.is_empty() {
        return None;
    }
    let mut cells = Vec::new();
    for &capability in required {
        let is_witnessed = paths.is_witnessed(lane, capability);
        cells.push((capability, quote!(!#is_witnessed)));
    }
    let after = format!(
        " on lane `{lane}`\nhelp: put `#[witness(…, {lane}(…))]` above a test that shows it working, or list it here in `except({lane}(…))`"
    );
    let at = paths.matrix.segments.last()?.span();
    Some(paths.complaint(at, "no test witnesses ", &cells, &after))
}
