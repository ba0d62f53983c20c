//! What only the macro's own crate can try quickly: many inputs, huge ones, and the expansion.

mod advice;
mod forks;
mod mutations;
mod sample;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use self::sample::{Sample, help::Error};
use crate::{cfg::Cfg, check, errors::Errors, model::Matrix, parse, stages};

/// How many declarations a seeded test tries: `usual`, unless `LANE_SEEDS` asks for more.
fn seeds(usual: u64) -> u64 {
    let asked = std::env::var("LANE_SEEDS").map(|count| count.parse().unwrap());
    usual.max(asked.unwrap_or(0))
}

/// The checked declaration, and its errors.
fn checked(sample: &Sample) -> (Matrix, Vec<Error>) {
    let cfg = &mut Cfg::default();
    let mut errors = Errors::default();
    let args = parse::Args::of_matrix(sample.options().parse().unwrap(), cfg, &mut errors);
    let source = sample.to_string().parse().unwrap();
    let mut module = parse::module(source, cfg, &mut errors).unwrap();
    let settings = parse::options(args, &module.scope, &mut errors);
    let declaration = parse::declaration(&mut module, cfg, &mut errors).unwrap();
    let matrix = check::matrix(declaration, &module.scope, &settings, &mut errors);

    let calls: syn::File = syn::parse2(errors.into_tokens()).unwrap();
    let errors = calls.items.iter().map(|item| {
        let syn::Item::Macro(call) = item else {
            panic!("each error is a call of `compile_error!`");
        };
        Error::new(&call.mac.parse_body::<syn::LitStr>().unwrap().value())
    });
    (matrix, errors.collect())
}

fn expand(module: &TokenStream) -> TokenStream {
    stages(&TokenStream::new(), module)
}

fn sized(lanes: usize, capabilities: usize) -> String {
    let fields: Vec<_> = (0..capabilities)
        .map(|index| format_ident!("slot{index}"))
        .collect();
    let variants = (0..lanes).map(|index| format_ident!("Lane{index}"));
    let cells = quote!(#[resume(Own)] #(#[bound(#fields)])*);
    let module = quote! {
        mod turn {
            #[capabilities] struct Slots { #(#fields: Option<u8>),* }
            #[lanes] enum Lane { #(#cells #variants),* }
        }
    };
    expand(&module).to_string()
}

#[test]
fn the_limit_is_256_each_way() {
    for within in [sized(256, 1), sized(1, 256)] {
        assert!(!within.contains("compile_error"));
    }
    let refusals = [
        (sized(257, 1), "`Lane` has 257 lanes"),
        (sized(1, 257), "`Slots` has 257 capabilities"),
    ];
    for (expansion, message) in refusals {
        assert_eq!(expansion.matches("compile_error").count(), 1);
        assert!(expansion.contains(message) && !expansion.contains("LaneBuilder"));
    }
}

#[test]
fn self_is_no_path_to_the_library() {
    let module = quote!(
        mod turn {
            #[capabilities]
            struct Slots {}
            #[lanes]
            enum Lane {}
        }
    );
    let expansion = stages(&quote!(crate = Self::facade), &module).to_string();
    assert!(
        expansion.contains("takes a name or a path")
            && !expansion.contains("facade :: __private as")
    );
}

#[test]
fn a_lifetime_called_self_is_left_for_rustc_to_refuse() {
    let module =
        quote!(mod turn { #[capabilities] struct Slots<'a, 'Self: 'a> {} #[lanes] enum Lane {} });
    assert!(syn::parse2::<syn::File>(expand(&module)).is_ok());
}

/// rustc stops at such a slip before it runs a macro, but an editor does not.
#[test]
fn a_half_typed_entry_costs_one_error_and_no_builder() {
    let module = |field: TokenStream, comma: TokenStream| {
        let module = quote! {
            mod turn {
                #[capabilities] struct Slots { gate: Option<u8>, #field }
                #[lanes] enum Lane {
                    #[resume(Own)] #[bound(gate, extra)] Lead #comma
                    #[resume(Own)] #[bound(gate, extra)] Worker
                }
            }
        };
        expand(&module).to_string()
    };
    let slips = [
        (quote!(extra), quote!(,)),
        (quote!(pub extra:), quote!(,)),
        (quote!(pub typing extra: Option<u8>), quote!(,)),
        (quote!(extra: Option<u8>), quote!()),
    ];
    for (field, comma) in slips {
        let expansion = module(field, comma);
        assert_eq!(expansion.matches("compile_error").count(), 1, "{expansion}");
        assert!(expansion.contains("fn gate") && expansion.contains("struct Worker"));
    }
}

#[test]
fn only_a_borrow_that_is_spelt_out_needs_the_context_to_have_the_structs_lifetime() {
    let is_refused = |lifetime: &str, value: &str| {
        let source = format!(
            "mod turn {{
                #[context] type Context<{lifetime}> = &{lifetime} Host;
                #[capabilities] struct Slots<'a> {{
                    #[capability(shared = {value})] gate: Option<Ref<(&'a Gate,)>>,
                }}
                #[lanes] enum Lane {{ #[resume(Own)] Lead }}
            }}"
        );
        let expansion = expand(&source.parse().unwrap()).to_string();
        expansion.contains("compile_error")
    };
    for borrow in [
        "Some(&context.gate)",
        "Some(&*context.0)",
        "context.gate.as_ref()",
        "context.r#gate.as_deref()",
    ] {
        assert!(is_refused("'c", borrow), "{borrow}");
        assert!(!is_refused("'a", borrow), "{borrow}");
    }
    for other in [
        "context.gate",
        "context.gate()",
        "Some(&context.defaults.gate)",
        "Some(&GATE)",
    ] {
        assert!(!is_refused("'c", other), "{other}");
    }
}

#[test]
fn the_expansion_in_the_docs_is_current() {
    let module = quote! {
        pub mod turn {
            #[capabilities]
            pub struct Capabilities<'a> {
                pub gate: Option<&'a dyn super::Gate>,
            }

            #[resume]
            pub enum Durability {
                Own(u32),
            }

            #[lanes]
            pub enum Lane {
                #[resume(Own)]
                #[bound(gate)]
                Lead,
                #[resume(Own)]
                #[declined(gate, reason = "nobody is there to pause it")]
                Worker,
            }
        }
    };
    let file = syn::parse2(expand(&module)).unwrap();
    let header = "// What `#[lane_matrix]` emits for two lanes and one capability. A test keeps it current.\n";
    expect_test::expect_file!["../../../docs/expansion.rs"]
        .assert_eq(&format!("{header}\n{}", prettyplease::unparse(&file)));
}
