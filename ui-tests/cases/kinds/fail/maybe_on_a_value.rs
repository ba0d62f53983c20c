//~ lane `Lead` always holds `mode`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub mode: u8,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(mode)]
        Lead,
    }
}

fn main() {
    let _ = turn::lanes::Lead::builder()
        .maybe_mode(None)
        .resume_own()
        .build();
}
