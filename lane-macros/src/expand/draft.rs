//! The draft: what a builder or a fixture holds, in a type that no setter changes.
//!
//! A value is an `Option` here, as a slot is, since the author's struct cannot be made without it.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{Context, generics::Generics};
use crate::generated::Generated;
use crate::model::Kind;

/// Past this many capabilities, the copies of a draft could overflow the stack of a debug build.
const WIDE: usize = 64;

pub(super) struct Draft {
    /// A type parameter that is always `()`.
    ///
    /// rustc asks, for each setter anew, whether the draft needs dropping and what its layout is.
    /// Both answers would walk every slot, which is n² in all. It caches the first for a type of this
    /// crate, and gives up on the second at the first field whose type is a parameter.
    pub(super) unit: Ident,
    name: Ident,
    empty: Ident,
    finish: Ident,
    /// One for each capability, then the resume handle and the lane's place.
    parts: Vec<Part>,
}

/// A field of the draft. In a tuple, each use of it would make rustc walk the types of all the others.
struct Part {
    /// It may need dropping, and borrows nothing. The library's `Owned` has a destructor, so around
    /// a borrow it would refuse sites that the author's struct allows.
    is_owned: bool,
    field: Ident,
}

impl Draft {
    pub(super) fn new(cx: &Context<'_>) -> Self {
        let payloads = cx.matrix.slots.list.iter().map(|it| &it.payload);
        let owned = payloads.map(|it| !it.is_copy && !cx.may_borrow(it.ty.clone()));
        let has_owned_resume = cx
            .matrix
            .resume
            .as_ref()
            .is_some_and(|it| it.header.generics.params.is_empty() && !it.is_copy());
        let part = |(index, is_owned)| Part {
            is_owned,
            field: format_ident!("part{index}"),
        };
        let owned = owned.chain([has_owned_resume, cx.settings.external.is_some()]);
        Self {
            unit: cx.fresh("_U"),
            name: cx.fresh("__Draft"),
            empty: cx.fresh("__empty"),
            finish: cx.fresh("__finish"),
            parts: owned.enumerate().map(part).collect(),
        }
    }

    /// Its type, as a builder or a fixture holds it.
    pub(super) fn ty(&self, cx: &Context<'_>, unit: &dyn ToTokens) -> TokenStream {
        let (lib, name, args) = (&cx.lib, &self.name, &cx.generics.args);
        if is_wide(cx) {
            quote!(#lib::Wide<#name<#args #unit>>)
        } else {
            quote!(#name<#args #unit>)
        }
    }

    /// The fields that lead from a draft to a cell. The last cell is the resume handle.
    pub(super) fn cell(&self, cell: usize) -> TokenStream {
        let Part { is_owned, field } = &self.parts[cell];
        if *is_owned {
            quote!(owned.#field)
        } else {
            quote!(#field)
        }
    }

    /// An empty draft for a builtin lane.
    pub(super) fn empty(
        &self,
        cx: &Context<'_>,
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

    pub(super) fn empty_at(&self, place: &TokenStream) -> TokenStream {
        let empty = &self.empty;
        quote!(#empty(#place))
    }

    /// The assembly that `self.draft` makes.
    pub(super) fn finished(&self) -> TokenStream {
        let finish = &self.finish;
        quote!(#finish(self.draft))
    }

    pub(super) fn expand(&self, cx: &Context<'_>) -> TokenStream {
        let (lib, lints, lane_type) = (&cx.lib, &cx.lints, &cx.lane_type);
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
        let (draft, place, list) = (&cx.draft, cx.fresh("place"), &cx.matrix.slots.list);
        let place_type = if cx.settings.external.is_some() {
            quote!(#lib::Place<#lane_type>)
        } else {
            quote!(#lib::Builtin<#lane_type>)
        };
        let types = list.iter().map(|it| match (it.fault, it.kind) {
            (Some(_), _) => quote!(()),
            (_, Kind::Flag) => cx.payload_type(it),
            _ => cx.option_of(&cx.payload_type(it)),
        });
        let [mut fields, owned_types] =
            self.fields(types.chain([cx.option_of(resume_type), place_type.clone()]));
        let (none, unset) = (quote!(#lib::None), quote!(false));
        let nothing = list
            .iter()
            .map(|it| if it.kind == Kind::Flag { &unset } else { &none });
        let [mut values, owned] = self.fields(nothing.chain([&none, &quote!(#place)]));

        let owned = self.has_owned().then(|| {
            let name = cx.fresh("__Owned");
            fields.extend(quote!(owned: #lib::Owned<#name>,));
            values.extend(quote!(owned: #lib::owned(#name { #owned }),));
            quote!(#lints struct #name { #owned_types })
        });
        if (0..list.len()).any(|column| cx.only_notes_parent(column)) {
            fields.extend(quote!(parent_lacks: #lib::ParentLacks,));
            values.extend(quote!(parent_lacks: #lib::ParentLacks::NOTHING,));
        }
        let mut made = quote!(#name { marker: [], #values });
        if is_wide(cx) {
            made = quote!(#lib::wide(#made));
        }
        let (made, finished) = (cx.body(made), cx.body(self.finish_body(cx)));
        let (ty, assembly) = (self.ty(cx, unit), cx.public(Generated::Assembly));
        // A debug build is faster with one copy of each than with one at every site.
        let inline = quote!(#[cfg_attr(not(debug_assertions), inline(always))]);
        quote! {
            #owned

            #lints
            struct #name<#params #unit> where #bounds {
                marker: #lib::Nothing<(#unit, #slots_type, #resume_type)>,
                #fields
            }

            #lints #inline
            fn #empty<#params #unit>(#place: #place_type) -> #ty where #bounds { #made }

            #lints #inline
            fn #finish<#params #unit>(#draft: #ty) -> self::#assembly<#args> where #bounds { #finished }
        }
    }

    fn has_owned(&self) -> bool {
        self.parts.iter().any(|it| it.is_owned)
    }

    /// Gives each part its type or its value: first the draft's own fields, then the owned ones.
    fn fields(&self, each: impl Iterator<Item = impl ToTokens>) -> [TokenStream; 2] {
        let mut lists = [TokenStream::new(), TokenStream::new()];
        for (Part { is_owned, field }, tokens) in self.parts.iter().zip(each) {
            lists[usize::from(*is_owned)].extend(quote!(#field: #tokens,));
        }
        lists
    }

    fn finish_body(&self, cx: &Context<'_>) -> TokenStream {
        let (lib, private, slots) = (&cx.lib, &cx.private, &cx.matrix.slots);
        let (draft, owned) = (&cx.draft, cx.fresh("owned"));
        let take = |part: usize| match &self.parts[part] {
            Part { is_owned, field } if *is_owned => quote!(#owned.#field),
            Part { field, .. } => quote!(#draft.#field),
        };
        let fields = slots.list.iter().enumerate().map(|(column, it)| {
            let (name, taken) = (it.name.generated(), take(column));
            if it.kind == Kind::Value {
                quote!(#name: #lib::given(#taken))
            } else {
                quote!(#name: #taken)
            }
        });
        let (name, count) = (slots.header.name.generated(), slots.list.len());
        let (resume, mut place) = (take(count), take(count + 1));
        if cx.settings.external.is_none() {
            place = quote!(#lib::Place::Builtin(#place));
        }
        let open = self.has_owned();
        let open = open.then(|| quote!(let #owned = #lib::into_parts(#draft.owned);));
        quote!(#open #lib::build(#private::Seal(()), #name { #(#fields),* }, #place, #resume))
    }
}

fn is_wide(cx: &Context<'_>) -> bool {
    cx.matrix.slots.list.len() > WIDE
}
