//~ lane `Lead` never sets `proxy`, which every lane shares

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        #[capability(shared)]
        pub proxy: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,
    }
}

fn main() {
    let _ = turn::lanes::Lead::builder().resume_own().build();
}
