//~ Lead` never sets `gate`

use ui_tests::turn::lanes::Lead;

fn main() {
    let _ = Lead::builder().hooks(2).resume_own("point").ready();
}
