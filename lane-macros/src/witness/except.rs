//! `except(Lead(hooks), Worker)`: the cells that have no witness yet.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{parse::ParseStream, token::Paren};

use super::Paths;
use super::table::{Row, Table};
use crate::{errors::Errors, name::Name};

/// Some cells of a lane or, with none, the whole lane.
pub(super) struct Exception {
    lane: Name,
    capabilities: Vec<Name>,
}

impl Exception {
    pub(super) fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let lane = Name::new(input.parse()?);
        let capabilities = if input.peek(Paren) {
            super::capabilities(input)?
        } else {
            Vec::new()
        };
        Ok(Self { lane, capabilities })
    }
}

impl ToTokens for Exception {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { lane, capabilities } = self;
        lane.to_tokens(tokens);
        if !capabilities.is_empty() {
            tokens.extend(quote!((#(#capabilities),*)));
        }
    }
}

#[derive(Default)]
pub(super) struct Excepted {
    /// The `key` of each cell that is listed.
    cells: HashSet<(String, String)>,
    /// Constants that fail to evaluate if one of them has a witness.
    pub(super) checks: TokenStream,
}

fn key(row: &Row, capability: &Name) -> (String, String) {
    (row.lane.to_string(), capability.to_string())
}

/// Reports each exception that is needless. `is_asked` says whether a lane is of a host that was named.
pub(super) fn check(
    exceptions: &[Exception],
    table: &Table,
    is_asked: &dyn Fn(&Row) -> bool,
    paths: &Paths,
    errors: &mut Errors,
) -> Excepted {
    let mut excepted = Excepted::default();
    for Exception { lane, capabilities } in exceptions {
        let Some(row) = table.row(lane, errors).filter(|row| !row.is_switched_off()) else {
            continue;
        };
        if !is_asked(row) {
            let message =
                format!("lane `{lane}` belongs to another host, so it needs no witness here");
            errors.report(lane, &message, "remove it from `except`");
        } else if capabilities.is_empty() {
            excepted.add_lane(lane, row, table, paths, errors);
        } else {
            for capability in capabilities {
                if table.cell(row, capability, "`except`", errors).is_some() {
                    excepted.add_cell(row, capability, paths, errors);
                }
            }
        }
    }
    excepted
}

impl Excepted {
    pub(super) fn contains(&self, row: &Row, capability: &Name) -> bool {
        self.cells.contains(&key(row, capability))
    }

    fn add_lane(
        &mut self,
        lane: &Name,
        row: &Row,
        table: &Table,
        paths: &Paths,
        errors: &mut Errors,
    ) {
        let required = table.required(row);
        if required.is_empty() {
            let message = format!("lane `{lane}` holds nothing that needs a witness");
            errors.report(lane, &message, "remove it from `except`");
            return;
        }
        let mut cells = Vec::new();
        for capability in required {
            if !self.insert(row, capability, lane, errors) {
                return;
            }
            cells.push((capability, paths.is_witnessed(lane, capability)));
        }
        let after = format!(
            " on lane `{lane}`, but `except` lists the whole lane\nhelp: list only its cells that have no witness, as `{lane}(…)`, or remove it if none is left"
        );
        let check = paths.complaint(lane.span(), "a test witnesses ", &cells, &after);
        self.checks.extend(check);
    }

    fn add_cell(&mut self, row: &Row, capability: &Name, paths: &Paths, errors: &mut Errors) {
        if !self.insert(row, capability, capability, errors) {
            return;
        }
        let lane = &row.lane;
        let cell = [(capability, paths.is_witnessed(lane, capability))];
        let after =
            format!(" on lane `{lane}`, but `except` lists it\nhelp: remove it from `except`");
        let check = paths.complaint(capability.span(), "a test witnesses ", &cell, &after);
        self.checks.extend(check);
    }

    /// Whether the cell is new to the list. If it is not, that is reported at `written`.
    fn insert(
        &mut self,
        row: &Row,
        capability: &Name,
        written: &Name,
        errors: &mut Errors,
    ) -> bool {
        let is_new = self.cells.insert(key(row, capability));
        if !is_new {
            let message = format!("`except` lists `{capability}` on lane `{}` twice", row.lane);
            errors.report(written, &message, "remove one of the two");
        }
        is_new
    }
}
