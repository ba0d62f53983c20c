//~ E0594

use ui_tests::turn::lanes::Lead;

fn main() {
    let lead = Lead::builder().gate(1).hooks(2).resume_own("point").build();
    lead.gate = None;
}
