//! The cells of a matrix, as its own macro hands them to `#[witness]` and `require_witnesses!`.
//!
//! They travel as `(columns)`, then `Lane [host] "a letter for each column"` for each lane.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{LitStr, bracketed, ext::IdentExt, parenthesized};

use crate::{errors::Errors, name::Name, suggest};

pub(crate) struct Table {
    /// The fields, `resume`, and the fields that `cfg` switched off.
    pub(crate) columns: Vec<Name>,
    pub(crate) rows: Vec<Row>,
}

pub(crate) struct Row {
    pub(crate) lane: Name,
    pub(crate) host: Option<Name>,
    pub(crate) standings: Vec<Standing>,
}

/// What a cell is to a witness. The discriminant is its letter.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Standing {
    Held = b'h',
    Restriction = b'r',
    NeverHeld = b'n',
    Value = b'v',
    Shared = b's',
    /// `cfg` switched off its field or its lane, so it is passed over.
    SwitchedOff = b'x',
}

impl Standing {
    const ALL: [Self; 6] = [
        Self::Held,
        Self::Restriction,
        Self::NeverHeld,
        Self::Value,
        Self::Shared,
        Self::SwitchedOff,
    ];

    pub(crate) fn needs_witness(self) -> bool {
        matches!(self, Self::Held | Self::Restriction)
    }

    fn letter(self) -> char {
        char::from(self as u8)
    }

    fn from_letter(letter: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|standing| standing.letter() == letter)
    }
}

impl Row {
    pub(super) fn is_switched_off(&self) -> bool {
        let mut standings = self.standings.iter();
        standings.all(|&standing| standing == Standing::SwitchedOff)
    }
}

impl Table {
    /// The row of a lane that the author named. An unknown name is reported.
    pub(super) fn row(&self, lane: &Name, errors: &mut Errors) -> Option<&Row> {
        let lanes: Vec<_> = self.rows.iter().map(|row| row.lane.as_str()).collect();
        let index = position(lane, &lanes, "lane", errors)?;
        Some(&self.rows[index])
    }

    /// The standing of a cell that the author named in `list`, if it needs a witness. Otherwise the
    /// reason is reported, unless the cell is switched off.
    pub(super) fn cell(
        &self,
        row: &Row,
        capability: &Name,
        list: &str,
        errors: &mut Errors,
    ) -> Option<Standing> {
        let columns: Vec<_> = self.columns.iter().map(Name::as_str).collect();
        let standing = row.standings[position(capability, &columns, "capability", errors)?];
        let lane = &row.lane;
        let message = match standing {
            Standing::Held | Standing::Restriction => return Some(standing),
            Standing::SwitchedOff => return None,
            Standing::NeverHeld => {
                format!("lane `{lane}` never holds `{capability}`, so there is nothing to witness")
            }
            Standing::Value => format!(
                "`{capability}` on lane `{lane}` is a value, which cannot be emptied, so it needs no witness"
            ),
            Standing::Shared => format!(
                "`{capability}` is shared by every lane, so it needs no witness on lane `{lane}`"
            ),
        };
        errors.report(capability, &message, &format!("remove it from {list}"));
        None
    }

    /// The capabilities for which the lane needs a witness.
    pub(super) fn required<'a>(&'a self, row: &Row) -> Vec<&'a Name> {
        let cells = self.columns.iter().zip(&row.standings);
        let required = cells.filter(|(_, standing)| standing.needs_witness());
        required.map(|(capability, _)| capability).collect()
    }
}

/// Where `name` is among `names`. If it is not, the matrix is reported to have no such `kind`.
pub(super) fn position(
    name: &Name,
    names: &[&str],
    kind: &str,
    errors: &mut Errors,
) -> Option<usize> {
    let position = names.iter().position(|&known| known == name.as_str());
    if position.is_none() {
        let help = suggest::help(suggest::closest(name.as_str(), names), names);
        errors.report(name, &format!("this matrix has no {kind} `{name}`"), &help);
    }
    position
}

impl ToTokens for Table {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let columns = &self.columns;
        tokens.extend(quote!((#(#columns)*)));
        for row in &self.rows {
            let Row { lane, host, .. } = row;
            let letters: String = row
                .standings
                .iter()
                .map(|standing| standing.letter())
                .collect();
            tokens.extend(quote!(#lane [#host] #letters));
        }
    }
}

impl Parse for Table {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let columns;
        parenthesized!(columns in input);
        let columns = names(&columns)?;
        let mut rows = Vec::new();
        while !input.is_empty() {
            let lane = Name::new(input.call(Ident::parse_any)?);
            let host;
            bracketed!(host in input);
            let host = names(&host)?.pop();
            let mut standings = Vec::new();
            for letter in input.parse::<LitStr>()?.value().chars() {
                standings.extend(Standing::from_letter(letter));
            }
            if standings.len() != columns.len() {
                return Err(input.error("expected a letter for each column"));
            }
            rows.push(Row {
                lane,
                host,
                standings,
            });
        }
        Ok(Self { columns, rows })
    }
}

fn names(input: ParseStream<'_>) -> syn::Result<Vec<Name>> {
    let mut names = Vec::new();
    while !input.is_empty() {
        names.push(Name::new(input.call(Ident::parse_any)?));
    }
    Ok(names)
}
