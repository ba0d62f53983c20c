//~ E0308

use ui_tests::turn::lanes::{Lead, SubSession};
use ui_tests::turn::{Ready, Resolve};

struct Host;

impl Resolve for Host {
    type Error = ();

    fn lead(self) -> Result<Ready<Lead>, ()> {
        Ok(Lead::builder().gate(1).hooks(2).resume_own("point").ready())
    }

    fn sub_session(self) -> Result<Ready<SubSession>, ()> {
        self.lead()
    }
}

fn main() {}

// Fix: start from the builder of the method's own lane.
