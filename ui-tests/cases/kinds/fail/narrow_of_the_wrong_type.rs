//~ E0308
// Fix: name a `fn(T, T) -> T`, where `T` is the field's type without any `Option`.

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(narrow = u32::min)]
        pub tools: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(tools)]
        Lead,
    }
}

fn main() {}
