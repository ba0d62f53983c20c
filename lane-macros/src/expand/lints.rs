//! The lint levels that a generated item needs if it repeats the author's types.

use proc_macro2::TokenStream;
use quote::quote;

use crate::model::Matrix;

pub(super) fn levels(matrix: &Matrix) -> TokenStream {
    // Generated code repeats the items' generics and each field's type, so it allows what they allow.
    let mut repeated = vec![&matrix.slots.header.lints, &matrix.lanes.header.lints];
    if let Some(resume) = &matrix.resume {
        repeated.push(&resume.header.lints);
    }
    for capability in &matrix.slots.list {
        repeated.push(&capability.lints);
    }
    let mut levels = TokenStream::new();
    for lints in &repeated {
        levels.extend(lints.allowed.clone());
    }

    // It also names each lane and each handle.
    let mut named = repeated;
    for lane in &matrix.lanes.list {
        named.push(&lane.lints);
    }
    for handle in matrix.resume.iter().flat_map(|resume| &resume.handles) {
        named.push(&handle.lints);
    }
    // An `allow` is an error under the author's `forbid`, so we add one only for their `deprecated`.
    if named.iter().any(|lints| lints.deprecated.is_some()) {
        levels.extend(quote!(#[allow(deprecated)]));
    }
    levels
}
