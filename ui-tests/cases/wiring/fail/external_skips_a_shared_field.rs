//~ this external lane never sets `proxy`

#[lane_types::lane_matrix(external = "embedders")]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        #[capability(shared = None)]
        pub proxy: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,
    }
}

fn main() {
    let _ = turn::external("acme".parse().unwrap()).resume_own().build();
}
