//~ E0046

use ui_tests::turn::lanes::Lead;
use ui_tests::turn::{Ready, Resolve};

struct Host;

impl Resolve for Host {
    type Error = ();

    fn lead(self) -> Result<Ready<Lead>, ()> {
        Ok(Lead::builder().gate(1).hooks(2).resume_own("point").ready())
    }
}

fn main() {}

// Fix: add the method that rustc names. It is the new lane's assembly site.
