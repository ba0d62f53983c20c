//! The names and fragments that every generated item is written with.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::{generics::Generics, lints, merging};
use crate::generated::Generated;
use crate::model::{Authority, Capability, Handle, Lane, Matrix, Payload, Scope, Settings};
use crate::tokens;

/// What every part of this stage is given, as `cx`.
pub(super) struct Expansion<'a> {
    pub(super) matrix: &'a Matrix,
    pub(super) settings: &'a Settings,
    pub(super) scope: &'a Scope,

    /// The struct's visibility, which generated items copy.
    pub(super) vis: TokenStream,
    /// The lint levels that each item needs if it repeats the author's types.
    pub(super) lints: TokenStream,
    pub(super) generics: Generics,
    /// The alias of `lane_types::__private`.
    pub(super) lib: Ident,
    /// The same as text, for code that is written for each cell.
    pub(super) lib_name: String,
    /// The private module that holds what no outsider may name.
    pub(super) private: Ident,
    pub(super) private_name: String,
    pub(super) lanes_module: Ident,
    pub(super) capability_module: Ident,
    pub(super) builder: Ident,
    pub(super) table: Ident,
    /// A setter's parameter.
    pub(super) value: Ident,
    /// The local in which a builder's first contents are gathered.
    pub(super) draft: Ident,
    /// The function that makes a builder with nothing in it.
    pub(super) start: Ident,
    /// The parameters of `builder`.
    pub(super) context: Ident,
    pub(super) parent: Ident,
    /// The lanes enum.
    pub(super) lane_type: TokenStream,
    /// For each capability, whether its setters may meet the parent's on some lane.
    pub(super) setter_merges: Vec<bool>,
}

impl<'a> Expansion<'a> {
    pub(super) fn new(matrix: &'a Matrix, scope: &'a Scope, settings: &'a Settings) -> Self {
        let lib = fresh(scope, "__lane_types");
        let private = fresh(scope, "declared");
        let generics = Generics::new(matrix, &lib);
        let lane_type = match &matrix.lanes.remote {
            Some(remote) => remote.to_token_stream(),
            None => matrix.lanes.header.name.to_token_stream(),
        };

        Self {
            matrix,
            settings,
            scope,

            vis: as_generated(matrix.slots.header.vis.to_token_stream()),
            lints: lints::levels(matrix),
            generics,
            lib_name: lib.to_string(),
            lib,
            private_name: private.to_string(),
            private,
            lanes_module: public(matrix, Generated::Lanes),
            capability_module: fresh(scope, "capability"),
            builder: fresh(scope, "LaneBuilder"),
            table: public(matrix, Generated::Table),
            value: fresh(scope, "value"),
            draft: fresh(scope, "draft"),
            start: fresh(scope, "__start"),
            context: fresh(scope, "context"),
            parent: fresh(scope, "parent"),
            lane_type,
            setter_merges: merging::in_setters(matrix),
        }
    }

    /// The `use` that makes `lib` a name in the module.
    pub(super) fn import(&self) -> TokenStream {
        let lib = &self.lib;
        let krate = &self.settings.krate;
        // The author wrote the path outside the module, one level up.
        let mut segments = krate.segments.iter();
        let krate = match segments.next() {
            Some(first) if first.ident == "self" => quote!(super #(::#segments)*),
            Some(first) if first.ident == "super" => quote!(super::#krate),
            _ => quote!(#krate),
        };
        quote!(use #krate::__private as #lib;)
    }

    /// The library's alias, for a path that errors should place at `span`.
    pub(super) fn lib_at(&self, span: Span) -> Ident {
        let mut lib = self.lib.clone();
        lib.set_span(span);
        lib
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
        if self.matrix.excuse.is_some() {
            quote!(loop {})
        } else {
            body
        }
    }

    /// A lane as a value. Only `ALL` names a remote one, so that one with fields is reported once.
    pub(super) fn variant(&self, row: usize) -> TokenStream {
        if self.matrix.lanes.remote.is_some() {
            let all = self.public(Generated::All);
            return quote!(#all[#row]);
        }
        self.pattern(&self.matrix.lanes.list[row])
    }

    /// A lane as a pattern.
    pub(super) fn pattern(&self, lane: &Lane) -> TokenStream {
        let lane_type = &self.lane_type;
        let name = &lane.name;
        if self.matrix.lanes.remote.is_none() {
            return quote!(#lane_type::#name);
        }
        // In brackets the path starts at the lane, so that is where rustc reports it.
        quote_spanned!(name.span()=> <#lane_type>::#name)
    }

    /// A lane as a type.
    pub(super) fn lane_marker(&self, lane: &Lane) -> TokenStream {
        let module = &self.lanes_module;
        let name = lane.name.generated();
        quote!(#module::#name)
    }

    /// The last argument of a `ForkError`, which says how that spells a lane.
    pub(super) fn lane_names(&self) -> Option<TokenStream> {
        self.matrix.lanes.remote.as_ref()?;
        let alias = self.fresh("LaneNames");
        Some(quote!(self::#alias))
    }

    pub(super) fn held_type(&self) -> TokenStream {
        let held = self.public(Generated::Held);
        let args = &self.generics.slots_args;
        quote!(self::#held<#args>)
    }

    /// One of the library's states of a cell, as text.
    pub(super) fn state(&self, name: &str) -> String {
        [&self.lib_name, "::", name].concat()
    }

    /// What a capability's plain setter takes, as it is written outside the struct.
    pub(super) fn payload_type(&self, capability: &Capability) -> TokenStream {
        let Payload { ty, names_self, .. } = &capability.payload;
        if *names_self {
            tokens::replace_self(ty.clone(), &self.generics.slots_type)
        } else {
            ty.clone()
        }
    }

    pub(super) fn option_of(&self, ty: &TokenStream) -> TokenStream {
        let lib = &self.lib;
        quote!(#lib::Option<#ty>)
    }

    /// Whether a type of the struct's depends on one of its type or const parameters.
    pub(super) fn is_generic(&self, ty: TokenStream) -> bool {
        let params = &self.matrix.slots.header.generics;
        let types = params.type_params().map(|param| &param.ident);
        let constants = params.const_params().map(|param| &param.ident);
        let names: Vec<_> = types.chain(constants).collect();
        let mut found = false;
        tokens::each_path_start(ty, &mut |ident| {
            found |= ident == "Self" || names.contains(&&ident);
        });
        found
    }

    /// The resume enum's variant for an authority.
    pub(super) fn handle(&self, authority: Authority) -> Option<&'a Handle> {
        let handles = &self.matrix.resume.as_ref()?.handles;
        handles.iter().find(|handle| handle.authority == authority)
    }

    /// What the authority's plain setter takes on `lane`, if it has a parameter.
    pub(super) fn handle_payload(
        &self,
        authority: Authority,
        lane: &TokenStream,
    ) -> Option<TokenStream> {
        if let Some(alias) = self.generics.handle_type(lane) {
            return Some(alias);
        }
        let payload = self.handle(authority)?.payload.as_ref()?;
        Some(tokens::replace_self(
            payload.ty.clone(),
            &self.generics.resume_type,
        ))
    }

    /// Whether the authority's plain setter has a parameter.
    pub(super) fn takes_a_handle(&self, authority: Authority) -> bool {
        let has_payload = self
            .handle(authority)
            .is_some_and(|handle| handle.payload.is_some());
        has_payload || self.generics.has_lane_parameter()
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
    // The clash has been reported. With a name of its own, our item adds no second error.
    let suffix = if matrix.taken.contains(&item) {
        "_"
    } else {
        ""
    };
    Ident::new(&[item.name(), suffix].concat(), Span::call_site())
}

/// An item that starts with one of the author's tokens would be linted as the author's.
pub(super) fn as_generated(tokens: TokenStream) -> TokenStream {
    let respan = |mut token: proc_macro2::TokenTree| {
        token.set_span(Span::call_site());
        token
    };
    tokens.into_iter().map(respan).collect()
}
