//~ E0594

use ui_tests::turn::lanes::Lead;

fn main() {
    let lead = Lead::builder().gate(1).hooks(2).resume_own("point").build();
    lead.gate = None;
}

// Fix: decide at the site. `into_inner()` gives the plain struct, and gives up the seal.
