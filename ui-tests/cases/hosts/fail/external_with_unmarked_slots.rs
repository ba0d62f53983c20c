//~ an external lane could leave out `web` and `budget`

#[lane_types::lane_matrix(external = "embedders")]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub web: bool,

        pub budget: Option<u32>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(web, budget)]
        Lead,
    }
}

fn main() {}
