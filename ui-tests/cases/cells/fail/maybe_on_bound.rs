//~ Lead` always holds `gate`

use ui_tests::turn::lanes::Lead;

fn main() {
    let _ = Lead::builder()
        .maybe_gate(None)
        .hooks(2)
        .resume_own("point")
        .build();
}
