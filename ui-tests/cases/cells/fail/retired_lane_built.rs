//~ Batch` is retired: batch runs moved into a plugin

fn main() {
    let _ = ui_tests::turn::lanes::Batch::builder().gate(1).build();
}
