//! The draft: the part of a builder or a fixture whose type no setter changes.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{Context, generics::Generics, state::State};
use crate::model::Kind;

/// The draft's type, and the function that makes an empty one.
///
/// rustc asks, for each setter anew, whether this type needs dropping and what its layout is. Both
/// answers would walk every slot, which is n² in all. It caches the first for a type of this crate,
/// and gives up on the second at the first field whose type is a parameter.
pub(super) fn expand(cx: &Context<'_>, state: &State) -> TokenStream {
    let (lib, lints, lane_type) = (&cx.lib, &cx.lints, &cx.lane_type);
    let Generics {
        params,
        args,
        bounds,
        resume_type,
        ..
    } = &cx.generics;
    let (draft, empty, marker, place) = (&cx.draft_type, &cx.empty, &state.lane, cx.fresh("place"));
    let place_type = if cx.settings.external.is_some() {
        quote!(#lib::Place<#lane_type>)
    } else {
        quote!(#lib::Builtin<#lane_type>)
    };
    let [declaration, slots_type, no_slots] = slots(cx);
    let notes_parent = (0..cx.merging.len()).any(|column| cx.only_notes_parent(column));
    let parent_lacks = notes_parent.then(|| quote!(parent_lacks: #lib::ParentLacks));
    let lacks_nothing = notes_parent.then(|| quote!(parent_lacks: #lib::ParentLacks::NOTHING));
    let body = cx.body(quote! {
        #draft { marker: [], slots: #no_slots, resume: #lib::None, place: #place, #lacks_nothing }
    });
    quote! {
        #declaration

        #lints
        struct #draft<#params #marker> where #bounds {
            marker: [#marker; 0],
            slots: #slots_type,
            resume: #lib::Option<#resume_type>,
            place: #place_type,
            #parent_lacks
        }

        #lints #[inline(always)]
        fn #empty<#params #marker>(#place: #place_type) -> #draft<#args #marker> where #bounds { #body }
    }
}

/// What holds the slots and flags: any declaration that it needs, its type, and an empty one.
///
/// It is the author's struct, unless that has values and so cannot be made yet.
fn slots(cx: &Context<'_>) -> [TokenStream; 3] {
    let (lib, lints, slots) = (&cx.lib, &cx.lints, &cx.matrix.slots);
    let Generics {
        params,
        args,
        bounds,
        slots_type,
        ..
    } = &cx.generics;
    let names: Vec<_> = slots.optional().map(|it| it.name.generated()).collect();
    let (none, unset) = (quote!(#lib::None), quote!(false));
    let empty = slots
        .optional()
        .map(|it| if it.kind == Kind::Slot { &none } else { &unset });
    let empty = quote!(#(#names: #empty,)*);
    if slots.values().next().is_none() {
        let name = slots.header.name.generated();
        return [
            TokenStream::new(),
            slots_type.clone(),
            quote!(#name { #empty }),
        ];
    }
    let (name, marker, resume_type) = (
        cx.fresh("__Slots"),
        marker_field(cx),
        &cx.generics.resume_type,
    );
    let types = slots.optional().map(|it| {
        if it.fault.is_some() {
            quote!(())
        } else {
            cx.field_type(it)
        }
    });
    let declaration = quote! {
        #lints
        struct #name<#params> where #bounds {
            #(#names: #types,)*
            #marker: #lib::PhantomData<(#slots_type, #resume_type)>,
        }
    };
    let empty = quote!(#name { #empty #marker: #lib::PhantomData });
    [declaration, quote!(#name<#args>), empty]
}

/// A name for a field that stands beside the capabilities.
pub(super) fn marker_field(cx: &Context<'_>) -> Ident {
    let mut name = "_marker".to_owned();
    while cx.matrix.slots.columns.contains_key(&name) {
        name.push('_');
    }
    format_ident!("{name}")
}

/// An empty draft for a builtin lane.
pub(super) fn empty(cx: &Context<'_>, lane: &dyn ToTokens, depth: &dyn ToTokens) -> TokenStream {
    let (lib, empty) = (&cx.lib, &cx.empty);
    let builtin = quote!(#lib::at_depth(#lane, #depth));
    if cx.settings.external.is_some() {
        quote!(#empty(#lib::Place::Builtin(#builtin)))
    } else {
        quote!(#empty(#builtin))
    }
}

/// The arguments of the library's `build`, from `self.draft` and an expression for each value.
pub(super) fn parts(cx: &Context<'_>, values: &[TokenStream]) -> TokenStream {
    let (lib, private, slots) = (&cx.lib, &cx.private, &cx.matrix.slots);
    let whole = if values.is_empty() {
        quote!(self.draft.slots)
    } else {
        let name = slots.header.name.generated();
        let optional = slots.optional().map(|it| it.name.generated());
        let names = slots.values().map(|it| it.name.generated());
        quote!(#name { #(#optional: self.draft.slots.#optional,)* #(#names: #values,)* })
    };
    let place = if cx.settings.external.is_some() {
        quote!(self.draft.place)
    } else {
        quote!(#lib::Place::Builtin(self.draft.place))
    };
    quote!(#private::Seal(()), #whole, #place, self.draft.resume)
}
