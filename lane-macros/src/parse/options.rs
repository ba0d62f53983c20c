//! The options of `#[lane_matrix]` itself.

use proc_macro2::TokenStream;

use super::args::Args;
use crate::cfg::{Cfg, SECOND_PASS};
use crate::rustdoc::DOCUMENTING;
use crate::{errors::Errors, model::Settings};

pub(crate) fn options(tokens: TokenStream, cfg: &mut Cfg, errors: &mut Errors) -> Settings {
    let mut args = Args::parse(tokens, "`#[lane_matrix]`".to_owned(), errors);
    if args.remove_word(SECOND_PASS) {
        *cfg = Cfg::Known(Vec::new());
    }
    let documenting = args.remove_word(DOCUMENTING);
    let mut args = args.keyed(&["witnesses", "fixtures", "crate"], errors);
    let krate = args.path("crate", "my_facade::lane_types", errors);
    let fixtures = args.list("fixtures", "feature = \"testing\"", errors);
    Settings {
        krate: krate.unwrap_or_else(|| syn::parse_quote!(::lane_types)),
        witnesses: args.flag("witnesses", errors),
        documenting,
        fixtures,
    }
}
