//! The names and fragments that every generated item is written with.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};

use super::generics::Generics;
use crate::generated::Generated;
use crate::model::{Lane, Matrix, Scope, Settings};
use crate::prelude::Prelude;

pub(super) struct Context<'a> {
    pub(super) matrix: &'a Matrix,
    pub(super) settings: &'a Settings,
    scope: &'a Scope,
    pub(super) prelude: Prelude,
    /// The declaration has an error.
    pub(super) faulty: bool,
    /// The struct's visibility, which generated items copy.
    pub(super) vis: TokenStream,
    /// The lint levels that each item needs if it repeats the author's types.
    pub(super) lints: TokenStream,
    pub(super) generics: Generics,
    /// The alias of `lane_types::__private`.
    pub(super) lib: Ident,
    /// The private module that holds what no outsider may name.
    pub(super) private: Ident,
    pub(super) lanes_module: Ident,
    pub(super) capability_module: Ident,
    pub(super) builder: Ident,
    pub(super) table: Ident,
    /// A setter's parameter, and the local that it stores it in.
    pub(super) value: Ident,
    pub(super) draft: Ident,
    /// The type of that local, and the function that makes an empty one.
    pub(super) draft_type: Ident,
    pub(super) empty: Ident,
    /// The lanes enum.
    pub(super) lane_type: TokenStream,
}

impl<'a> Context<'a> {
    pub(super) fn new(
        matrix: &'a Matrix,
        scope: &'a Scope,
        settings: &'a Settings,
        prelude: Prelude,
        faulty: bool,
    ) -> Self {
        let lib = fresh(scope, "__lane_types");
        let generics = Generics::new(matrix, &lib);
        let lane_type = match &matrix.lanes.remote {
            Some(remote) => remote.to_token_stream(),
            None => matrix.lanes.header.name.generated().into_token_stream(),
        };

        Self {
            matrix,
            settings,
            scope,
            prelude,
            faulty,
            vis: as_generated(matrix.slots.header.vis.to_token_stream()),
            lints: lints(matrix),

            generics,
            lib,
            private: fresh(scope, "__private"),
            lanes_module: public(matrix, Generated::Lanes),
            capability_module: fresh(scope, "capability"),
            builder: fresh(scope, "LaneBuilder"),
            table: public(matrix, Generated::Table),
            value: fresh(scope, "value"),
            draft: fresh(scope, "draft"),
            draft_type: fresh(scope, "__Draft"),
            empty: fresh(scope, "__empty"),
            lane_type,
        }
    }

    pub(super) fn import(&self) -> TokenStream {
        let (krate, lib) = (&self.settings.krate, &self.lib);
        // The author wrote the path outside the module, one level up.
        let mut segments = krate.segments.iter();
        let krate = match segments.next() {
            Some(first) if first.ident == "self" => quote!(super #(::#segments)*),
            Some(first) if first.ident == "super" => quote!(super::#krate),
            _ => quote!(#krate),
        };
        quote!(use #krate::__private as #lib;)
    }

    /// A name for our own use, which hides none of the author's.
    pub(super) fn fresh(&self, name: &str) -> Ident {
        fresh(self.scope, name)
    }

    /// One of the names that the contract fixes.
    pub(super) fn public(&self, item: Generated) -> Ident {
        public(self.matrix, item)
    }

    /// A function's body. After an error only signatures matter, and a body could add errors.
    pub(super) fn body(&self, body: TokenStream) -> TokenStream {
        if self.faulty { quote!(loop {}) } else { body }
    }

    pub(super) fn variant(&self, lane: &Lane) -> TokenStream {
        let (lane_type, name) = (&self.lane_type, lane.name.generated());
        quote!(#lane_type::#name)
    }
}

fn fresh(scope: &Scope, name: &str) -> Ident {
    let mut name = name.to_owned();
    while scope.uses(&name) {
        name.push('_');
    }
    Ident::new(&name, Span::call_site())
}

fn public(matrix: &Matrix, item: Generated) -> Ident {
    let suffix = if matrix.taken.contains(&item) {
        "_"
    } else {
        ""
    };
    Ident::new(&[item.name(), suffix].concat(), Span::call_site())
}

/// An item that starts with one of the author's tokens would be linted as the author's.
fn as_generated(tokens: TokenStream) -> TokenStream {
    let respan = |mut token: proc_macro2::TokenTree| {
        token.set_span(Span::call_site());
        token
    };
    tokens.into_iter().map(respan).collect()
}

/// An `allow` is an error under the author's `forbid`, so we add one only for their `deprecated`.
fn lints(matrix: &Matrix) -> TokenStream {
    let Matrix {
        slots,
        resume,
        lanes,
        ..
    } = matrix;
    let headers = [&slots.header, &lanes.header]
        .into_iter()
        .chain(resume.iter().map(|it| &it.header));
    let items = headers.map(|it| &it.lints);
    let mut all = items
        .clone()
        .chain(slots.list.iter().map(|it| &it.lints))
        .chain(lanes.list.iter().map(|it| &it.lints))
        .chain(resume.iter().flat_map(|it| &it.handles).map(|it| &it.lints));
    let deprecated = all
        .any(|it| it.deprecated.is_some())
        .then(|| quote!(#[allow(deprecated)]));
    items
        .map(|it| it.allowed.clone())
        .chain(deprecated)
        .collect()
}
