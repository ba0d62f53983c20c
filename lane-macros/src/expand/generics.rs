//! An assembly's generics: the struct's, then any others of the resume enum's.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::GenericParam;

use crate::model::{Header, Matrix};
use crate::tokens;

/// Each list has a trailing comma, so that more parameters can follow it.
pub(super) struct Generics {
    /// The parameters, without bounds or defaults.
    pub(super) params: TokenStream,
    pub(super) args: TokenStream,
    /// Every bound, as the predicates of a `where` clause.
    pub(super) bounds: TokenStream,
    pub(super) slots_type: TokenStream,
    pub(super) resume_type: TokenStream,
    pub(super) merged: Vec<GenericParam>,
}

impl Generics {
    pub(super) fn new(matrix: &Matrix, lib: &Ident) -> Self {
        let (slots, resume) = (
            &matrix.slots.header,
            matrix.resume.as_ref().map(|it| &it.header),
        );
        let mut merged: Vec<GenericParam> = slots.generics.params.iter().cloned().collect();
        let own: Vec<_> = merged.iter().map(|it| argument(it).to_string()).collect();
        let others = resume.iter().flat_map(|it| &it.generics.params);
        merged.extend(
            others
                .filter(|it| !own.contains(&argument(it).to_string()))
                .cloned(),
        );
        merged.sort_by_key(|param| !matches!(param, GenericParam::Lifetime(_)));

        let (params, args) = (merged.iter().map(unbounded), merged.iter().map(argument));
        let mut bounds = predicates(slots, &[]);
        bounds.extend(resume.map(|it| predicates(it, &own)));
        Self {
            params: quote!(#(#params,)*),
            args: quote!(#(#args,)*),
            bounds,
            slots_type: type_of(slots),
            resume_type: resume.map_or_else(|| quote!(#lib::ResumeAuthority), type_of),
            merged,
        }
    }
}

pub(super) fn type_of(header: &Header) -> TokenStream {
    let (name, args) = (
        header.name.generated(),
        header.generics.params.iter().map(argument),
    );
    quote!(#name<#(#args),*>)
}

/// The parameters of a type alias: no bounds, and the defaults that are still trailing.
pub(super) fn for_alias<'a>(
    params: impl DoubleEndedIterator<Item = &'a GenericParam>,
) -> TokenStream {
    let mut trailing = true;
    let mut list = Vec::new();
    for param in params.rev() {
        let default = match param {
            GenericParam::Type(it) => it.default.as_ref().map(|(eq, value)| quote!(#eq #value)),
            GenericParam::Const(it) => it.default.as_ref().map(|(eq, value)| quote!(#eq #value)),
            GenericParam::Lifetime(_) => None,
        };
        trailing &= default.is_some();
        let (param, default) = (unbounded(param), default.filter(|_| trailing));
        list.push(quote!(#param #default,));
    }
    list.into_iter().rev().collect()
}

fn argument(param: &GenericParam) -> TokenStream {
    match param {
        GenericParam::Lifetime(it) => it.lifetime.to_token_stream(),
        GenericParam::Type(it) => it.ident.to_token_stream(),
        GenericParam::Const(it) => it.ident.to_token_stream(),
    }
}

fn unbounded(param: &GenericParam) -> TokenStream {
    match param {
        GenericParam::Const(syn::ConstParam { ident, ty, .. }) => quote!(const #ident: #ty),
        _ => argument(param),
    }
}

/// `?Sized` may be said only once, so it is left off the parameters that are `shared`.
fn predicates(header: &Header, shared: &[String]) -> TokenStream {
    let mut predicates = TokenStream::new();
    let mut add_type =
        |binder: TokenStream,
         ty: TokenStream,
         bounds: syn::punctuated::Iter<'_, syn::TypeParamBound>| {
            let is_shared = !shared.is_empty() && shared.contains(&ty.to_string());
            let is_relaxed =
                |it: &&_| matches!(it, syn::TypeParamBound::Trait(it) if it.maybe.is_some());
            let bounds: Vec<_> = bounds.filter(|it| !(is_shared && is_relaxed(it))).collect();
            if !bounds.is_empty() {
                predicates.extend(quote!(#binder #ty: #(#bounds)+*,));
            }
        };
    let mut others = TokenStream::new();
    for param in &header.generics.params {
        match param {
            GenericParam::Type(it) => {
                add_type(TokenStream::new(), argument(param), it.bounds.iter());
            }
            GenericParam::Lifetime(it) if !it.bounds.is_empty() => others.extend(quote!(#it,)),
            _ => {}
        }
    }
    for predicate in header
        .generics
        .where_clause
        .iter()
        .flat_map(|it| &it.predicates)
    {
        match predicate {
            syn::WherePredicate::Type(it) => {
                add_type(
                    it.lifetimes.to_token_stream(),
                    it.bounded_ty.to_token_stream(),
                    it.bounds.iter(),
                );
            }
            other => others.extend(quote!(#other,)),
        }
    }
    predicates.extend(others);
    tokens::replace_self(predicates, &type_of(header))
}
