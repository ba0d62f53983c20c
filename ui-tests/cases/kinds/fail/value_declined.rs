//~ lane `Lead` could leave `mode` empty, but that field is not an `Option` or a `bool`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub mode: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[declined(mode, reason = "it needs none")]
        Lead,
    }
}

fn main() {}
