//! `MATRIX`: the declaration as plain data.

use std::{collections::HashMap, fmt::Debug};

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::Expansion;
use crate::model::{Authority, Capability, Cell, Effect, Kind, LaneList, Posture, Presence, Text};
use crate::name::Name;

pub(super) fn expand(cx: &Expansion<'_>, module: &Name) -> TokenStream {
    let Expansion {
        matrix,
        lib,
        vis,
        table,
        lints,
        ..
    } = cx;
    let mut cells = Cells {
        list: List::new(lib, "CellOption"),
        indices: HashMap::new(),
    };
    let (mut columns, mut rows) = (List::new(lib, "ColumnOption"), List::new(lib, "RowOption"));
    for each in &matrix.slots.list {
        capability(each, &mut columns);
    }
    for row in 0..matrix.lanes.list.len() {
        lane(cx, row, &mut rows, &mut cells);
    }
    let (name, cells) = (module.as_str(), cells.list);
    let (cell_count, all_cells) = (cells.count, cx.fresh("__CELLS"));
    let authorities = matrix
        .authorities()
        .into_iter()
        .map(|it| authority(it, lib));
    let (external, constants) = (option(cx.settings.external.as_ref(), lib), constants(cx));
    quote! {
        /// Every decision of this module, as plain data.
        #lints
        #vis static #table: #lib::Matrix = {
            static #all_cells: [#lib::Cell; #cell_count] = #lib::cells(#cells);
            #constants
            // As statics, these two would get drop code in every debug build.
            #lib::matrix(#name, const { &#lib::capabilities(#columns) }, const { &#lib::lanes(&#all_cells, #rows) }, &[#(#authorities),*], #external)
        };
    }
}

/// The arguments that the library makes one list from: its entries, and their options.
struct List<'a> {
    lib: &'a Ident,
    option_type: Ident,
    count: usize,
    entries: TokenStream,
    options: TokenStream,
}

impl<'a> List<'a> {
    fn new(lib: &'a Ident, option_type: &str) -> Self {
        Self {
            lib,
            option_type: format_ident!("{option_type}"),
            count: 0,
            entries: TokenStream::new(),
            options: TokenStream::new(),
        }
    }

    /// Adds an entry, which ends in a comma.
    fn push(&mut self, entry: TokenStream) {
        self.entries.extend(entry);
        self.count += 1;
    }

    /// Gives the last entry an option, if there is one.
    fn option(&mut self, variant: Option<TokenStream>) {
        let (lib, option_type, index) = (self.lib, &self.option_type, self.count - 1);
        self.options
            .extend(variant.map(|it| quote!((#index, #lib::#option_type::#it),)));
    }
}

impl ToTokens for List<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (entries, options) = (&self.entries, &self.options);
        tokens.extend(quote!([#entries], &[#options]));
    }
}

/// The distinct cells of the whole matrix, which lanes refer to by index.
struct Cells<'a> {
    list: List<'a>,
    indices: HashMap<Key<'a>, usize>,
}

/// All that tells one of the library's cells from another.
#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    posture: &'static str,
    texts: [Option<&'a Text>; 2],
    expression: Option<&'a str>,
    escape: Option<&'a Text>,
    /// Only where it does not follow from the posture.
    presence: Option<Presence>,
    through_narrow: bool,
    only_from_outside: bool,
}

impl<'a> Cells<'a> {
    fn index(&mut self, decided: &'a Posture, cell: Cell, escape: Option<&'a Text>) -> usize {
        // The library takes such a cell for one that is held sometimes.
        let leaves_presence_open = decided.inherits() || matches!(decided, Posture::Shared);
        let presence = Some(cell.presence)
            .filter(|&presence| leaves_presence_open && presence != Presence::Sometimes);
        let expression = decided
            .expression()
            .map(|expression| expression.text.as_str());
        let key = Key {
            posture: decided.word(),
            texts: decided.texts(),
            expression,
            escape,
            presence,
            through_narrow: cell.through_narrow,
            only_from_outside: cell.only_from_outside,
        };
        let list = &mut self.list;
        *self.indices.entry(key).or_insert_with(|| {
            let lib = list.lib;
            list.push(posture(decided, lib));
            list.option(
                presence
                    .map(variant)
                    .map(|presence| quote!(Presence(#lib::Presence::#presence))),
            );
            list.option(match decided {
                Posture::Bound { from } => from.as_ref().map(|from| quote!(From(#from))),
                Posture::Conditional { .. } => expression.map(|text| quote!(Expression(#text))),
                _ => None,
            });
            list.option(escape.map(|reason| quote!(Escape(#reason))));
            list.option(cell.through_narrow.then(|| quote!(ThroughNarrow)));
            list.option(cell.only_from_outside.then(|| quote!(OnlyFromOutside)));
            list.count - 1
        })
    }
}

fn capability(capability: &Capability, list: &mut List<'_>) {
    let Capability {
        docs,
        kind,
        options,
        ..
    } = capability;
    let (lib, name) = (list.lib, capability.name.as_str());
    list.push(quote!((#name, #docs),));

    let sways_nothing = *kind == Kind::Value
        || matches!(options.effect, Some(Effect::Restriction | Effect::Neutral));
    let level = sways_nothing
        .then(|| format_ident!("None"))
        .or(options.participation.map(variant));
    let kind = (*kind != Kind::Slot).then(|| variant(kind));
    let (narrow, requires) = (
        options.narrow.as_ref(),
        options.requires.iter().map(Name::as_str),
    );
    list.option(kind.map(|it| quote!(Kind(#lib::Kind::#it))));
    list.option(
        options
            .effect
            .map(variant)
            .map(|it| quote!(Effect(#lib::Effect::#it))),
    );
    list.option(narrow.map(|it| &it.text).map(|it| quote!(Narrow(#it))));
    list.option(level.map(|it| quote!(Participation(#lib::Participation::#it))));
    list.option((requires.len() > 0).then(|| quote!(Requires(&[#(#requires),*]))));
    list.option(options.exclusive.then(|| quote!(Exclusive)));
    list.option(options.sync_only.then(|| quote!(SyncOnly)));
    list.option(options.mutable.then(|| quote!(Mutable)));
    list.option(options.replaceable.then(|| quote!(Replaceable)));
    list.option(options.shared.then(|| {
        let expression = option(options.shared_value.as_ref().map(|value| &value.text), lib);
        quote!(Shared(#expression))
    }));
}

fn lane<'a>(cx: &Expansion<'a>, row: usize, list: &mut List<'_>, cells: &mut Cells<'a>) {
    let (lib, lanes) = (&cx.lib, &cx.matrix.lanes.list);
    let lane = &lanes[row];
    let (wire_name, variant, docs) = (&lane.wire_name, lane.name.as_str(), &lane.docs);
    // After an error the table is never read, so any value will do.
    let authority = authority(
        lane.resume
            .as_ref()
            .map_or(Authority::Own, |it| it.authority),
        lib,
    );
    let order = order(cx, row, cells);
    list.push(quote!((#wire_name, #variant, #docs, #authority, #order),));
    if let Some(reason) = &lane.retired {
        return list.option(Some(quote!(Retired(#reason))));
    }

    let wire_names = |named: &LaneList| {
        let names = named.rows.iter().map(|&row| &lanes[row].wire_name);
        quote!(&[#(#names),*])
    };
    let handle = lane.resume.as_ref().map(|it| &it.handle);
    let handle = handle.filter(|it| !matches!(it, Posture::Bound { .. }));
    let continues = lane
        .resume
        .as_ref()
        .map(|it| &it.continues)
        .filter(|it| !it.rows.is_empty());
    list.option(
        handle
            .map(|it| posture(it, lib))
            .map(|it| quote!(Handle(#it))),
    );
    list.option(continues.map(wire_names).map(|it| quote!(Continues(#it))));
    list.option(
        lane.host
            .as_ref()
            .map(Name::as_str)
            .map(|it| quote!(Host(#it))),
    );
    list.option(lane.parents.as_ref().map(|parents| {
        let names = wire_names(&parents.lanes);
        let plugins = parents.plugins;
        let literal = option(lane.literal_max_depth(), lib);
        let computed = option(
            lane.computed_max_depth().map(|expression| &expression.text),
            lib,
        );
        quote!(Parents(#names, #plugins, #literal, #computed))
    }));
    list.option(
        lane.detached
            .as_ref()
            .map(|reason| quote!(Detached(#reason))),
    );
}

/// The index of each of a lane's cells, in two bytes.
fn order<'a>(cx: &Expansion<'a>, row: usize, cells: &mut Cells<'a>) -> Literal {
    let lane = &cx.matrix.lanes.list[row];
    let mut last_of_decision: Vec<Option<(Cell, u16)>> = vec![None; lane.decisions.len()];
    let mut bytes = Vec::new();
    for &cell in cx.matrix.cells[row].iter().flatten() {
        let last = &mut last_of_decision[cell.decision];
        let index = match (*last, &lane.decisions[cell.decision].posture) {
            (Some((same, index)), _) if same == cell => index,
            (_, Some(posture)) => {
                let escape = cell.escape.map(|index| &lane.escapes[index].1);
                let index = cells.index(posture, cell, escape);
                u16::try_from(index).expect("there are at most 256 × 256 cells")
            }
            (_, None) => continue,
        };
        *last = Some((cell, index));
        bytes.extend(index.to_le_bytes());
    }
    Literal::byte_string(&bytes)
}

/// Keeps a text's `const` in use while `cfg` switches off all that it speaks of.
fn constants(cx: &Expansion<'_>) -> Option<TokenStream> {
    cx.matrix.slots.disabled.first()?;
    let texts = cx.matrix.lanes.list.iter().flat_map(|lane| {
        let postures = lane.decisions.iter().flat_map(|it| &it.posture);
        let escapes = lane.escapes.iter().map(|(_, reason)| reason);
        postures.flat_map(Posture::texts).flatten().chain(escapes)
    });
    let constants = texts.filter_map(|it| it.constant.as_ref());
    Some(quote!(#(let _ = #constants;)*))
}

/// A variant of one of the library's enums, which the model's have the names of.
fn variant(variant: impl Debug) -> Ident {
    format_ident!("{}", format!("{variant:?}"))
}

fn option(value: Option<impl ToTokens>, lib: &Ident) -> TokenStream {
    value.map_or_else(|| quote!(#lib::None), |it| quote!(#lib::Some(#it)))
}

fn posture(posture: &Posture, lib: &Ident) -> TokenStream {
    match posture {
        Posture::Bound { .. } => quote!(#lib::Posture::Bound,),
        Posture::Conditional { when, .. } => quote!(#lib::Posture::Conditional { when: #when },),
        Posture::Fixed { value, reason } => {
            let value = &value.text;
            quote!(#lib::Posture::Fixed { value: #value, reason: #reason },)
        }
        Posture::Inherited => quote!(#lib::Posture::Inherited,),
        Posture::Narrowed(reason) => quote!(#lib::Posture::Narrowed { reason: #reason },),
        Posture::Overridable(reason) => quote!(#lib::Posture::Overridable { reason: #reason },),
        Posture::Declined(reason) => quote!(#lib::Posture::Declined { reason: #reason },),
        Posture::Shared => quote!(#lib::Posture::Shared,),
        Posture::Deferred { issue, waiting_on } => {
            let issue = issue.clone().unwrap_or_default();
            quote!(#lib::Posture::Deferred { issue: #issue, waiting_on: #waiting_on },)
        }
    }
}

pub(super) fn authority(authority: Authority, lib: &Ident) -> TokenStream {
    let variant = Ident::new(authority.name(), proc_macro2::Span::call_site());
    quote!(#lib::ResumeAuthority::#variant)
}

impl ToTokens for Text {
    /// A `const` is named rather than copied, so that it counts as used.
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match &self.constant {
            Some(constant) => constant.to_tokens(tokens),
            None => self.value.to_tokens(tokens),
        }
    }
}
