//! The `#[context]` alias.

use quote::quote;
use syn::GenericParam;

use super::{args::Args, marked::Marked};
use crate::{errors::Errors, model::ContextItem};

pub(super) fn parse(item: &mut Marked, errors: &mut Errors) -> ContextItem {
    Args::of(&item.marker, "`#[context]`".to_owned(), errors).refuse_all(errors);
    let header = super::header(&item.input);
    let is_bounded = |param: &GenericParam| match param {
        GenericParam::Lifetime(param) => !param.bounds.is_empty(),
        GenericParam::Type(param) => !param.bounds.is_empty(),
        GenericParam::Const(_) => false,
    };
    // rustc warns that an alias's bounds have no effect. These have: each builder repeats them.
    if header.generics.params.iter().any(is_bounded) {
        item.added = quote!(#[allow(type_alias_bounds)]);
    }
    ContextItem::Declared(Box::new(header))
}
