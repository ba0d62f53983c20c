//! Every passing case, as one program, so that they are compiled and linked once.
//!
//! Those of `witnesses` are left out, since each must be the root of a crate.

#![allow(unused, unreachable_pub, clippy::all, clippy::pedantic)]

use std::process::{ExitCode, Termination};

macro_rules! cases {
    ($($name:ident = $path:literal,)*) => {
        $(#[path = $path] mod $name;)*

        /// Prints the path of each case that it runs.
        fn main() {
            $(
                println!("cases/{}", $path);
                assert_eq!($name::main().report(), ExitCode::SUCCESS);
            )*
        }
    };
}

cases! {
    cells = "cells/pass/mended.rs",
    children = "children/pass/mended.rs",
    each_authority_with_its_own_handle = "durability/pass/each_authority_with_its_own_handle.rs",
    each_lane_with_its_own_handle = "durability/pass/each_lane_with_its_own_handle.rs",
    external_lane_given_its_own_handle = "handles/pass/external_lane_given_its_own_handle.rs",
    handles = "handles/pass/mended.rs",
    hosts = "hosts/pass/mended.rs",
    kinds = "kinds/pass/mended.rs",
    names = "names/pass/mended.rs",
    neighbours = "neighbours/pass/mended.rs",
    options = "options/pass/mended.rs",
    parents = "parents/pass/mended.rs",
    grant_comes_from_a_report = "plugins/pass/grant_comes_from_a_report.rs",
    offer_has_every_slot = "plugins/pass/offer_has_every_slot.rs",
    reasons = "reasons/pass/mended.rs",
    resolve = "resolve/pass/mended.rs",
    remote_lane_declared_with_fields = "resolve/pass/remote_lane_declared_with_fields.rs",
    remote_lane_has_fields = "resolve/pass/remote_lane_has_fields.rs",
    resume = "resume/pass/mended.rs",
    each_step_in_its_order = "routing/pass/each_step_in_its_order.rs",
    sealing = "sealing/pass/mended.rs",
    shape = "shape/pass/mended.rs",
    spelling = "spelling/pass/mended.rs",
    totality = "totality/pass/mended.rs",
    wiring = "wiring/pass/mended.rs",
}
