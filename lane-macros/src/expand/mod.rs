//! Stage three: the checked model into code. It cannot fail.
//!
//! Checking this code is what users pay for in compile time, so it has few items, and whatever
//! needs no types of the declaration is a call into `lane_types::__private`.

mod bounds;
mod builder;
mod docs;
mod draft;
mod expansion;
mod expressions;
mod first_state;
mod fixture;
mod generics;
mod inheriting;
mod lanes_enum;
mod lints;
mod markers;
mod merging;
mod message_traits;
mod messages;
mod mutable;
mod outlives;
mod refusals;
mod resolve;
mod sealed;
mod setters;
mod sharing;
mod starts;
mod state;
mod table;
mod witnesses;

use proc_macro2::TokenStream;

use self::{expansion::Expansion, state::State};
use crate::model::{Matrix, Settings};
use crate::{errors::Errors, parse::Module};

pub(crate) fn module(
    mut module: Module,
    matrix: &Matrix,
    settings: &Settings,
    errors: Errors,
) -> TokenStream {
    let cx = Expansion::new(matrix, &module.scope, settings);
    let state = State::new(&cx);
    let setters = setters::of_cells(&cx, &state);
    let mut refusals = first_state::refusals(&cx);
    // `starts` adds each lane's refusals, so it has to come before `refusals.expand`.
    let generated = TokenStream::from_iter([
        errors.into_tokens(),
        cx.import(),
        table::expand(&cx, &module.name),
        lanes_enum::expand(&cx),
        markers::expand(&cx),
        sealed::expand(&cx),
        mutable::expand(&cx),
        expressions::expand(&cx),
        state.draft.expand(&cx),
        sharing::expand(&cx, &state.draft),
        builder::expand(&cx, &state, &setters),
        starts::expand(&cx, &state, &mut refusals),
        docs::outline(&cx, &setters),
        fixture::expand(&cx, &state.draft),
        refusals.expand(&cx, &state),
        resolve::expand(&cx),
        witnesses::expand(&cx, &module.name),
    ]);
    let table = docs::table(&cx);
    let derives = lanes_enum::derives(&cx);
    module.insert_docs(docs::MODULE_SUMMARY, &table);
    module.add_to_lanes_enum(&derives);
    module.into_tokens(&generated)
}
