//~ Lead` sets `gate` twice

use ui_tests::turn::lanes::Lead;

fn main() {
    let _ = Lead::builder()
        .gate(1)
        .gate(1)
        .hooks(2)
        .resume_own("point")
        .build();
}
