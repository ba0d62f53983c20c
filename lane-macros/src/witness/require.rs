//! `require_witnesses!`.
//!
//! It runs twice. The author's call asks the matrix, through a macro of its own, to call back with
//! its cells; that second call, which starts with `@`, checks them.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::{Path, Token, bracketed, ext::IdentExt, parenthesized};

use crate::{errors::Errors, name::Name, suggest};

pub(crate) fn require(input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let parser = |input: ParseStream<'_>| match input.parse::<Option<Token![@]>>()? {
        Some(_) => check(input, &mut errors),
        None => Ok(ask(&matrices(input)?, &mut errors)),
    };
    let generated = parser.parse2(input).unwrap_or_else(|error| {
        let help = "write `require_witnesses!(engine::turn);`, or add `host = cli` after the path";
        errors.unreadable(&error, "`require_witnesses!`", help);
        TokenStream::new()
    });
    TokenStream::from_iter([generated, errors.into_tokens()])
}

/// Each matrix, with the hosts that follow it.
fn matrices(input: ParseStream<'_>) -> syn::Result<Vec<(Path, Vec<Ident>)>> {
    let mut matrices: Vec<(Path, Vec<Ident>)> = Vec::new();
    while matrices.is_empty() || !input.is_empty() {
        let path = input.call(Path::parse_mod_style)?;
        match matrices.last_mut() {
            Some((_, hosts)) if path.is_ident("host") && input.peek(Token![=]) => {
                input.parse::<Token![=]>()?;
                hosts.push(input.parse()?);
            }
            _ => matrices.push((path, Vec::new())),
        }
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(matrices)
}

fn ask(matrices: &[(Path, Vec<Ident>)], errors: &mut Errors) -> TokenStream {
    let rerun: TokenStream = include_str!("rerun.rs")
        .parse()
        .expect("it is a module of this crate");
    let (module, mut added, mut generated) = (super::module(), Vec::new(), TokenStream::new());
    for (matrix, hosts) in matrices {
        let Some(tests) = super::tests_module(matrix, errors) else {
            continue;
        };
        generated.extend(quote!(#matrix::#module::cells! { [#matrix::#module] [#(#hosts)*] }));
        if !added.contains(&tests) {
            generated.extend(quote! {
                mod #tests {
                    pub(crate) enum Tests {}
                    #[cfg(test)] pub(crate) mod rerun { #rerun }
                }
            });
            added.push(tests);
        }
    }
    generated
}

/// Reads `[matrix::module] [hosts]`, then `Lane [host] (cells)` for each lane.
fn check(input: ParseStream<'_>, errors: &mut Errors) -> syn::Result<TokenStream> {
    let (path, asked);
    bracketed!(path in input);
    bracketed!(asked in input);
    let (mut matrix, asked) = (path.call(Path::parse_mod_style)?, names(&asked)?);
    matrix.segments.pop();
    matrix.segments.pop_punct();
    let (mut hosts, mut checks) = (Vec::new(), TokenStream::new());
    while !input.is_empty() {
        let (lane, host, cells);
        lane = Name::new(input.call(Ident::parse_any)?);
        bracketed!(host in input);
        parenthesized!(cells in input);
        let (host, cells) = (names(&host)?.pop().map(|it| it.to_string()), names(&cells)?);
        if asked.is_empty() || asked.iter().any(|it| Some(it.as_str()) == host.as_deref()) {
            checks.extend(lane_check(&matrix, &lane, &cells, errors));
        }
        hosts.extend(host.filter(|it| !hosts.contains(it)));
    }
    let hosts: Vec<_> = hosts.iter().map(String::as_str).collect();
    for unknown in asked.iter().filter(|it| !hosts.contains(&it.as_str())) {
        let help = match hosts[..] {
            [] => "its lanes have no hosts, so remove `host = …`".to_owned(),
            _ => suggest::help(suggest::closest(unknown.as_str(), &hosts), &hosts),
        };
        errors.report(
            unknown,
            &format!("this matrix has no host `{unknown}`"),
            &help,
        );
    }
    Ok(checks)
}

fn names(input: ParseStream<'_>) -> syn::Result<Vec<Name>> {
    let mut names = Vec::new();
    while !input.is_empty() {
        names.push(Name::new(input.call(Ident::parse_any)?));
    }
    Ok(names)
}

/// A constant that fails to evaluate, with the names of the lane's cells that have no witness.
fn lane_check(
    matrix: &Path,
    lane: &Name,
    cells: &[Name],
    errors: &mut Errors,
) -> Option<TokenStream> {
    let (tests, module) = (super::tests_module(matrix, errors)?, super::module());
    let lib = quote!(#matrix::#module);
    let before = "no test witnesses ";
    let after = format!(
        " on lane `{lane}`\nhelp: put `#[witness(…, {lane}(…))]` above a test that shows it working"
    );
    let quoted: Vec<_> = cells.iter().map(|it| format!("`{it}`")).collect();
    let size =
        before.len() + after.len() + quoted.iter().map(|it| it.len() + ", ".len()).sum::<usize>();
    let at = Span::call_site().located_at(matrix.segments.last()?.ident.span());
    let fail = quote_spanned!(at=> ::core::panic!("{}", text.as_str()));
    Some(quote! {
        const _: () = {
            use #lib::NotFound as _;
            let cells = [#((#quoted, #lib::Search::<crate::#tests::Tests, #matrix::lanes::#lane, #lib::capability::#cells>::FOUND)),*];
            if let ::core::option::Option::Some(text) = #lib::Missing::<#size>::of(#before, &cells, #after) {
                #fail
            }
        };
    })
}
