//! Says `T: 'a` for each `&'a T` in a field or a handle, for an async `resolve`.
//!
//! rustc infers that from a return type, but not from a future's output.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{GenericArgument, Path, PathArguments, Type, TypeReference};

use super::Expansion;
use crate::tokens;

pub(super) fn predicates(cx: &Expansion<'_>) -> TokenStream {
    let mut unvisited = written_types(cx);
    let mut predicates = TokenStream::new();
    while let Some(ty) = unvisited.pop() {
        match ty {
            Type::Reference(TypeReference { lifetime, elem, .. }) => {
                // An object's own lifetime follows from the reference.
                let is_object = matches!(*elem, Type::TraitObject(_) | Type::Paren(_));
                if !is_object && let Some(lifetime) = lifetime {
                    predicates.extend(quote!(#elem: #lifetime,));
                }
                unvisited.push(*elem);
            }
            Type::Array(array) => unvisited.push(*array.elem),
            Type::Slice(slice) => unvisited.push(*slice.elem),
            Type::Group(group) => unvisited.push(*group.elem),
            Type::Tuple(tuple) => unvisited.extend(tuple.elems),
            Type::Path(named) => unvisited.extend(type_arguments(named.path)),
            _ => {}
        }
    }
    predicates
}

/// The type of each field and each handle, if syn can read it.
fn written_types(cx: &Expansion<'_>) -> Vec<Type> {
    let mut types = Vec::new();
    for capability in &cx.matrix.slots.list {
        types.extend(syn::parse2(cx.payload_type(capability)));
    }
    for handle in cx.matrix.resume.iter().flat_map(|resume| &resume.handles) {
        if let Some(payload) = &handle.payload {
            let ty = tokens::replace_self(payload.ty.clone(), &cx.generics.resume_type);
            types.extend(syn::parse2(ty));
        }
    }
    types
}

fn type_arguments(path: Path) -> Vec<Type> {
    let mut types = Vec::new();
    for segment in path.segments {
        let PathArguments::AngleBracketed(list) = segment.arguments else {
            continue;
        };
        for argument in list.args {
            if let GenericArgument::Type(ty) = argument {
                types.push(ty);
            }
        }
    }
    types
}
