//! The draft: what a builder or a fixture holds, in a type that no setter changes.
//!
//! A value is an `Option` here, as a slot is, since the author's struct cannot be made without it.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{Expansion, generics::Generics};
use crate::generated::Generated;
use crate::model::Kind;

/// Each setter leaves copies of its builder in a debug build's stack frame. Past this many
/// capabilities they could overflow it, so the draft is boxed.
const WIDE: usize = 64;

pub(super) struct Draft {
    /// A type parameter that is always `()`.
    ///
    /// rustc asks, for each setter anew, whether the draft needs dropping and what its layout is.
    /// Both answers would walk every slot, which is n² in all. It caches the first for a type of this
    /// crate, and gives up on the second at the first field whose type is a parameter.
    pub(super) unit: Ident,
    name: Ident,
    /// The function that makes an empty draft.
    empty: Ident,
    /// The function that turns a draft into an assembly.
    finish: Ident,
    /// A field for each capability. In a tuple, each use of one would make rustc walk all their types.
    pub(super) cells: Vec<Ident>,
}

/// The field that says what a setter does with the parent's, in a column that merges.
pub(super) fn merge_field(column: usize) -> Ident {
    format_ident!("merge{column}")
}

impl Draft {
    pub(super) fn new(cx: &Expansion<'_>) -> Self {
        let columns = 0..cx.matrix.slots.list.len();
        Self {
            unit: cx.fresh("_U"),
            name: cx.fresh("__Draft"),
            empty: cx.fresh("__empty"),
            finish: cx.fresh("__finish"),
            cells: columns
                .map(|column| format_ident!("cell{column}"))
                .collect(),
        }
    }

    /// Its type, as a builder or a fixture holds it.
    pub(super) fn ty(&self, cx: &Expansion<'_>, unit: &dyn ToTokens) -> TokenStream {
        let lib = &cx.lib;
        let name = &self.name;
        let args = &cx.generics.args;
        if is_wide(cx) {
            quote!(#lib::Box<#name<#args #unit>>)
        } else {
            quote!(#name<#args #unit>)
        }
    }

    /// An empty draft for a builtin lane.
    pub(super) fn empty(
        &self,
        cx: &Expansion<'_>,
        lane: &dyn ToTokens,
        depth: &dyn ToTokens,
    ) -> TokenStream {
        let lib = &cx.lib;
        let builtin = quote!(#lib::at_depth(#lane, #depth));
        if cx.settings.external.is_some() {
            self.empty_at(&quote!(#lib::Place::Builtin(#builtin)))
        } else {
            self.empty_at(&builtin)
        }
    }

    /// An empty draft. `place` is a `Place` if the matrix has `external`, and otherwise a `Builtin`.
    pub(super) fn empty_at(&self, place: &TokenStream) -> TokenStream {
        let empty = &self.empty;
        quote!(#empty(#place))
    }

    /// The assembly that `self.draft` makes.
    pub(super) fn finished(&self) -> TokenStream {
        let finish = &self.finish;
        quote!(#finish(self.draft))
    }

    pub(super) fn expand(&self, cx: &Expansion<'_>) -> TokenStream {
        let Expansion {
            lib,
            lints,
            lane_type,
            draft,
            ..
        } = cx;
        let Generics {
            params,
            args,
            bounds,
            slots_type,
            resume_type,
            ..
        } = &cx.generics;
        let Self {
            unit,
            name,
            empty,
            finish,
            ..
        } = self;

        let mut fields = TokenStream::new();
        let mut first_values = TokenStream::new();
        for (column, capability) in cx.matrix.slots.list.iter().enumerate() {
            let cell = &self.cells[column];
            let (ty, nothing) = match (capability.excuse, capability.kind) {
                // Its type may be the error, and should not be reported again.
                (Some(_), _) => (quote!(()), quote!(())),
                (None, Kind::Flag) => (cx.payload_type(capability), quote!(false)),
                (None, _) => (
                    cx.option_of(&cx.payload_type(capability)),
                    quote!(#lib::None),
                ),
            };
            fields.extend(quote!(#cell: #ty,));
            first_values.extend(quote!(#cell: #nothing,));
            if cx.setter_merges[column] {
                let merge = merge_field(column);
                fields.extend(quote!(#merge: #lib::Merge,));
                first_values.extend(quote!(#merge: #lib::Merge::Replace,));
            }
        }
        let place = cx.fresh("place");
        // A `Place` may need dropping, so a draft holds one only where a lane can be external.
        let place_type = if cx.settings.external.is_some() {
            quote!(#lib::Place<#lane_type>)
        } else {
            quote!(#lib::Builtin<#lane_type>)
        };
        let mut made =
            quote!(#name { marker: [], #first_values resume: #lib::None, place: #place });
        if is_wide(cx) {
            made = quote!(#lib::Box::new(#made));
        }
        let made = cx.body(made);
        let finished = cx.body(self.finish_body(cx));
        let ty = self.ty(cx, unit);
        let assembly = cx.public(Generated::Assembly);
        quote! {
            #[doc(hidden)] #lints
            struct #name<#params #unit> where #bounds {
                marker: #lib::Nothing<(#unit, #slots_type)>,
                #fields
                resume: #lib::Option<#resume_type>,
                place: #place_type,
            }

            #[doc(hidden)] #lints #[inline]
            fn #empty<#params #unit>(#place: #place_type) -> #ty where #bounds { #made }

            #[doc(hidden)] #lints #[inline]
            fn #finish<#params #unit>(#draft: #ty) -> self::#assembly<#args> where #bounds { #finished }
        }
    }

    fn finish_body(&self, cx: &Expansion<'_>) -> TokenStream {
        let Expansion {
            lib,
            private,
            draft,
            ..
        } = cx;
        let slots = &cx.matrix.slots;
        let mut fields = TokenStream::new();
        for (capability, cell) in slots.list.iter().zip(&self.cells) {
            let name = &capability.name;
            fields.extend(match capability.kind {
                Kind::Value => quote!(#name: #lib::given(#draft.#cell),),
                Kind::Slot | Kind::Flag => quote!(#name: #draft.#cell,),
            });
        }
        let place = if cx.settings.external.is_some() {
            quote!(#draft.place)
        } else {
            quote!(#lib::Place::Builtin(#draft.place))
        };
        let name = &slots.header.name;
        quote!(#lib::build(#private::Seal(()), #name { #fields }, #place, #draft.resume))
    }
}

fn is_wide(cx: &Expansion<'_>) -> bool {
    cx.matrix.slots.list.len() > WIDE
}
