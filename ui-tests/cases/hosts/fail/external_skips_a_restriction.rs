//~ this external lane never sets `budget`

#[lane_types::lane_matrix(external = "embedders")]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(restriction)]
        pub budget: Option<u32>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(budget)]
        Lead,
    }
}

fn main() {
    let _ = turn::external("acme.chat".parse().unwrap())
        .resume_own()
        .build();
}
