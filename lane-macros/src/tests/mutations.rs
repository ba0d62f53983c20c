//! Half-typed input never panics the macros, and what they add to valid Rust is valid Rust.

use fastrand::Rng;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

use crate::{stages, witness};

/// Raise it through `LANE_MUTATIONS` to fuzz for longer.
const CASES: u64 = 1000;

fn declaration() -> TokenStream {
    quote! {
        /// Docs.
        pub mod turn {
            use super::{Gate, inner::{self, Other as Renamed}};
            const WHY: &str = "a reason";
            impl<T> Trait for Lane {}

            #[capabilities]
            pub struct Slots<'a, 'b: 'a, T: ?Sized = str, const N: usize = 1> where T: Send {
                /// A `gate`.
                #[deprecated]
                #[capability(power)]
                pub gate: Option<&'a dyn Gate>,
                #[capability(participation = steering, requires(gate), replaceable, exclusive, sync_only)]
                pub r#type: Option<[Box<Self>; N]>,
                #[cfg_attr(test, allow(unused), cfg(unix))]
                #[capability(restriction, narrow = Ord::min)]
                pub _1: Option<&'b T>,
                #[capability(neutral, mutable)]
                pub mode: Mode<'a>,
                #[capability(power)]
                pub web: bool,
                #[capability(shared = context.client(|parent| parent))]
                pub client: Client,
            }

            #[context]
            pub type Context<'c, H: Host> = &'c H;

            #[resume]
            pub enum Durability<'h, T: ?Sized> { Own(&'h T), Parent }

            #[lanes(serde, skip(Display))]
            #[derive(Debug)]
            pub enum Lane {
                #[lane(host = cli)]
                #[resume(Own, when = WHY, continues(Super))]
                #[bound(gate, mode, from = WHY)]
                #[deferred(web, issue = "1", waiting_on = WHY)]
                #[conditional(r#type = context.r#type, when = "{x}")]
                #[fixed(_1 = Mode::<A, B>::new(|a, b| a), reason = WHY)]
                Lead = 3,
                #[lane(name = "f", host = core)]
                #[parents(Lead, _2, plugins, max_depth = context.depth + parent.depth())]
                #[resume(Parent, deferred(waiting_on = "it"))]
                #[inherited(gate)]
                #[inherited(_1, narrowed = "less")]
                #[inherited(mode, web, overridable = WHY)]
                #[escapes(web, reason = WHY)]
                #[declined(r#type, reason = WHY)]
                _2,
                #[lane(host = core)]
                #[detached(reason = WHY)]
                #[resume(Parent)]
                #[bound(gate, r#type, _1, mode, web)]
                Delegate,
                #[resume(Own)]
                #[retired(reason = "gone")]
                Super,
            }
        }
    }
}

fn flatten(tokens: TokenStream, into: &mut Vec<TokenTree>) {
    for token in tokens {
        if let TokenTree::Group(group) = &token {
            flatten(group.stream(), into);
        }
        into.push(token);
    }
}

/// Drops, repeats, replaces, wraps or cuts off at about one token in `rate`.
fn mutate(tokens: TokenStream, pool: &[TokenTree], rate: usize, rng: &mut Rng) -> TokenStream {
    let mut mutated = Vec::new();
    for mut token in tokens {
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), mutate(group.stream(), pool, rate, rng)).into();
        }
        let other = pool[rng.usize(..pool.len())].clone();
        match rng.usize(..rate * 6) {
            0 => {}
            1 => mutated.extend([token.clone(), token]),
            2 => mutated.push(other),
            3 => mutated.extend([token, other]),
            4 => mutated.push(Group::new(Delimiter::None, token.into()).into()),
            5 => break,
            _ => mutated.push(token),
        }
    }
    mutated.into_iter().collect()
}

fn each_mutation(originals: &[TokenStream; 2], mut check: impl FnMut(u64, [TokenStream; 2])) {
    let mut pool = Vec::new();
    flatten(
        quote!(#(#originals)* _ __ self Self crate build ready resume Held remote = "" 1.5),
        &mut pool,
    );
    let cases = std::env::var("LANE_MUTATIONS").map_or(CASES, |count| count.parse().unwrap());
    for seed in 0..cases {
        let mut rng = Rng::with_seed(seed);
        let rate = pool.len() / rng.usize(1..4);
        check(
            seed,
            originals
                .clone()
                .map(|original| mutate(original, &pool, rate, &mut rng)),
        );
    }
}

#[test]
fn a_mutated_declaration_expands_or_is_refused() {
    let options = quote!(
        __configured,
        witnesses,
        async_resolve,
        external = WHY,
        crate = self::facade,
        fixtures(test)
    );
    let mut accepted = 0;
    let mut refused = 0;
    each_mutation(&[options, declaration()], |seed, [options, module]| {
        let expansion = stages(&options, &module);
        if expansion.to_string().contains("compile_error") {
            refused += 1;
        } else {
            accepted += 1;
        }
        // As text, the input loses the invisible groups that only a mutation would put there.
        if let Ok(module) = syn::parse_str::<syn::ItemMod>(&module.to_string()) {
            let expansion = stages(&options, &quote!(#module));
            let parsed = syn::parse2::<syn::File>(expansion.clone());
            assert!(
                parsed.is_ok(),
                "seed {seed} gives {:?}:\n{expansion}",
                parsed.err()
            );
        }
    });
    assert!(
        accepted > 100 && refused > 100,
        "{accepted} accepted, {refused} refused"
    );
}

#[test]
fn a_mutated_witness_keeps_its_test() {
    let cells = quote!(engine::turn, Lead(gate, resume), Fork(r#type),);
    let test = quote!(
        #[tokio::test(flavor = "a")]
        pub async fn r#it() {
            body()
        }
    );
    each_mutation(&[cells, test], |seed, [cells, test]| {
        witness::require(cells.clone());
        let expansion = witness::attribute(cells, &test).to_string();
        assert!(expansion.contains(&test.to_string()), "seed {seed}");
    });
}
