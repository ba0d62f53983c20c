//~ Lead` never sets `gate`
//~ Lead` never sets `hooks`

use ui_tests::turn::lanes::Lead;

fn main() {
    let _ = Lead::builder().resume_own("point").build();
}
