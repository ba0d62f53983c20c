//~ E0277

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: std::rc::Rc<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate)]
        Lead,
    }
}

fn spawn(_task: impl Send) {}

fn _run(assembly: turn::Assembly) {
    spawn(assembly);
}

fn main() {}

// Fix: an assembly is `Send` when its fields and handle are, so use `Arc` and `dyn Port + Send + Sync`.
