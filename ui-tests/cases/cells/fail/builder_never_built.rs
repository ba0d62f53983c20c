//~ that must be used

#![deny(unused_must_use)]

use ui_tests::turn::lanes::Lead;

fn main() {
    Lead::builder().gate(1);
}

// Fix: end the chain with `.build()`, and keep the assembly.
