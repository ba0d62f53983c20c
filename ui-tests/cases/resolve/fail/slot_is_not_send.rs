//~ E0277

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<std::rc::Rc<u8>>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate)]
        Lead,
    }
}

fn _spawn(assembly: turn::Assembly) {
    std::thread::spawn(move || assembly.names());
}

fn main() {}

// Fix: an assembly is `Send` when its slots and handle are, so use `Arc` and `dyn Port + Send + Sync`.
