//~ lane `Lead` sets `mode` twice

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
        .mode(1)
        .mode(2)
        .resume_own()
        .build();
}
