//~ Lead` never sets `hooks`

use ui_tests::turn::lanes::Lead;

fn main() {
    let _ = Lead::builder().gate(1).resume_own("point").build();
}
