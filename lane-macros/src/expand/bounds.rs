//! The bounds of the author's items, as the predicates of a `where` clause.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Token, TypeParamBound, WherePredicate, punctuated::Punctuated};

use super::generics::type_of;
use crate::{model::Header, tokens};

/// An item's bounds. A type that a bound names may need more of them, as `Self` needs `T: 'a` for a field
/// `&'a T`. rustc infers those for a struct or a function, and not for a trait.
#[derive(Default)]
pub(super) struct Predicates {
    /// Those that a trait can state.
    pub(super) on_params: TokenStream,
    /// Those that its methods have to.
    pub(super) on_types: TokenStream,
}

impl Predicates {
    /// Adds all of an item's bounds, but for any `?Sized` on the parameters in `kept_sized`.
    pub(super) fn add(&mut self, header: &Header, kept_sized: &[String]) {
        for TypeBounds { binder, ty, bounds } in type_bounds(header) {
            let name = ty.to_string();
            let has_a_lifetime = name.contains('\'');
            for bound in bounds {
                if is_maybe_sized(bound) && kept_sized.contains(&name) {
                    continue;
                }
                let predicate = quote!(#binder #ty: #bound,);
                if has_a_lifetime || tokens::names_self(&predicate) {
                    let predicate = tokens::replace_self(predicate, &type_of(header));
                    self.on_types.extend(predicate);
                } else {
                    self.on_params.extend(predicate);
                }
            }
        }

        // What remains are the bounds on lifetimes.
        for param in header.generics.lifetimes() {
            if !param.bounds.is_empty() {
                self.on_params.extend(quote!(#param,));
            }
        }
        for predicate in where_clause(header) {
            if !matches!(predicate, WherePredicate::Type(_)) {
                self.on_params.extend(quote!(#predicate,));
            }
        }
    }
}

impl ToTokens for Predicates {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.on_params.to_tokens(tokens);
        self.on_types.to_tokens(tokens);
    }
}

/// The names of the item's type parameters that are not `?Sized`.
pub(super) fn sized_params(header: &Header) -> Vec<String> {
    let mut sized = Vec::new();
    for param in header.generics.type_params() {
        sized.push(param.ident.to_string());
    }
    for TypeBounds { ty, bounds, .. } in type_bounds(header) {
        if bounds.iter().any(is_maybe_sized) {
            let relaxed = ty.to_string();
            sized.retain(|name| *name != relaxed);
        }
    }
    sized
}

/// `binder ty: bounds`, where a binder is a `for<'a>` or nothing.
struct TypeBounds<'a> {
    binder: TokenStream,
    ty: TokenStream,
    bounds: &'a Punctuated<TypeParamBound, Token![+]>,
}

/// The bounds on types, whether written on a parameter or in the `where` clause.
fn type_bounds(header: &Header) -> Vec<TypeBounds<'_>> {
    let mut found = Vec::new();
    for param in header.generics.type_params() {
        found.push(TypeBounds {
            binder: TokenStream::new(),
            ty: param.ident.to_token_stream(),
            bounds: &param.bounds,
        });
    }
    for predicate in where_clause(header) {
        if let WherePredicate::Type(predicate) = predicate {
            found.push(TypeBounds {
                binder: predicate.lifetimes.to_token_stream(),
                ty: predicate.bounded_ty.to_token_stream(),
                bounds: &predicate.bounds,
            });
        }
    }
    found
}

fn where_clause(header: &Header) -> impl Iterator<Item = &WherePredicate> {
    let clause = header.generics.where_clause.iter();
    clause.flat_map(|clause| &clause.predicates)
}

fn is_maybe_sized(bound: &TypeParamBound) -> bool {
    matches!(bound, TypeParamBound::Trait(bound) if bound.maybe.is_some())
}
