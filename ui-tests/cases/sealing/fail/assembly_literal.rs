//~ E0451

use ui_tests::turn::lanes::Lead;

fn main() {
    let lead = Lead::builder().gate(1).hooks(2).resume_own("point").build();
    let (held, resume) = lead.into_parts();
    let _ = ui_tests::turn::Assembly { held, resume };
}

// Fix: use a lane's builder, a plugin grant or, in a test, `fixture`.
