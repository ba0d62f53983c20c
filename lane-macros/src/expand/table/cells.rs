//! The distinct cells of the whole matrix, which lanes refer to by index.

use std::collections::{HashMap, hash_map::Entry};

use proc_macro2::{Ident, Literal};
use quote::quote;

use super::{List, variant};
use crate::expand::Expansion;
use crate::model::{Cell, Posture, Presence, Text};

pub(super) struct Cells<'a> {
    pub(super) list: List<'a>,
    indices: HashMap<Key<'a>, u16>,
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
    pub(super) fn new(lib: &'a Ident) -> Self {
        Self {
            list: List::new(lib, "CellOption"),
            indices: HashMap::new(),
        }
    }

    /// The index of each of a lane's cells, in two bytes. A cell that is new is added to the list.
    pub(super) fn of_lane(&mut self, cx: &Expansion<'a>, row: usize) -> Literal {
        let lane = &cx.matrix.lanes.list[row];
        // Most cells of one decision are equal. Remembering the last spares hashing its texts again.
        let mut last_of_decision: Vec<Option<(Cell, u16)>> = vec![None; lane.decisions.len()];
        let mut bytes = Vec::new();
        for &cell in cx.matrix.cells[row].iter().flatten() {
            let Some(posture) = &lane.decisions[cell.decision].posture else {
                continue;
            };
            let index = match last_of_decision[cell.decision] {
                Some((last, index)) if last == cell => index,
                _ => {
                    let escape = cell.escape.map(|escape| &lane.escapes[escape].1);
                    self.index(posture, cell, escape)
                }
            };
            last_of_decision[cell.decision] = Some((cell, index));
            bytes.extend(index.to_le_bytes());
        }
        Literal::byte_string(&bytes)
    }

    fn index(&mut self, posture: &'a Posture, cell: Cell, escape: Option<&'a Text>) -> u16 {
        // Unless it is told otherwise, the library takes such a cell for one that is held sometimes.
        let leaves_presence_open = posture.inherits() || matches!(posture, Posture::Shared);
        let must_tell_presence = leaves_presence_open && cell.presence != Presence::Sometimes;
        let key = Key {
            posture: posture.word(),
            texts: posture.texts(),
            expression: posture.expression().map(|value| value.text.as_str()),
            escape,
            presence: must_tell_presence.then_some(cell.presence),
            through_narrow: cell.through_narrow,
            only_from_outside: cell.only_from_outside,
        };
        match self.indices.entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let index =
                    u16::try_from(self.list.count).expect("there are at most 256 × 256 cells");
                add(&mut self.list, posture, new.key());
                *new.insert(index)
            }
        }
    }
}

fn add(list: &mut List<'_>, posture: &Posture, key: &Key<'_>) {
    let lib = list.lib;
    list.push(super::posture(posture, lib));
    if let Some(presence) = key.presence.map(variant) {
        list.option(&quote!(Presence(#lib::Presence::#presence)));
    }
    match (posture, key.expression) {
        (Posture::Bound { from: Some(from) }, _) => list.option(&quote!(From(#from))),
        // A fixed cell has its expression in its posture.
        (Posture::Conditional { .. }, Some(text)) => list.option(&quote!(Expression(#text))),
        _ => {}
    }
    if let Some(reason) = key.escape {
        list.option(&quote!(Escape(#reason)));
    }
    if key.through_narrow {
        list.option(&quote!(ThroughNarrow));
    }
    if key.only_from_outside {
        list.option(&quote!(OnlyFromOutside));
    }
}
