//~ E0027

use ui_tests::turn::lanes::Lead;

fn main() {
    let lead = Lead::builder().gate(1).hooks(2).resume_own("point").build();
    let ui_tests::turn::Capabilities { gate: _ } = &**lead;
}

// Fix: name the new field, and make the loop consult it. A `..` would hide the next one.
