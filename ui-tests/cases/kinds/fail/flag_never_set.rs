//~ lane `Lead` never sets `web`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub web: bool,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(web)]
        Lead,
    }
}

fn main() {
    let _ = turn::lanes::Lead::builder().resume_own().build();
}
