//~ this external lane never sets `mode`

#[lane_types::lane_matrix(external = "embedders")]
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
    let _ = turn::external("acme.chat".parse().unwrap())
        .resume_own()
        .build();
}
