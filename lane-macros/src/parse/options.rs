//! The options of `#[lane_matrix]` itself.

use proc_macro2::TokenStream;

use super::args::Args;
use crate::cfg::{Cfg, SECOND_PASS};
use crate::errors::Errors;
use crate::model::{Scope, Settings};

impl Args {
    /// Also tells `cfg` which pass this is, which it must know before the module is read.
    pub(crate) fn of_matrix(tokens: TokenStream, cfg: &mut Cfg, errors: &mut Errors) -> Self {
        let mut args = Self::parse(tokens, "`#[lane_matrix]`".to_owned(), errors);
        if args.remove_word(SECOND_PASS) {
            *cfg = Cfg::Known(Vec::new());
        }
        args
    }
}

pub(crate) fn options(args: Args, scope: &Scope, errors: &mut Errors) -> Settings {
    let keys = [
        "witnesses",
        "async_resolve",
        "external",
        "fixtures",
        "crate",
    ];
    let mut args = args.keyed(&keys, errors);
    let krate = args.path("crate", "my_facade::lane_types", errors);
    Settings {
        krate: krate.unwrap_or_else(|| syn::parse_quote!(::lane_types)),
        witnesses: args.flag("witnesses", errors),
        async_resolve: args.flag("async_resolve", errors),
        external: args.text("external", scope, errors),
        fixtures: args.list("fixtures", "feature = \"testing\"", errors),
    }
}
