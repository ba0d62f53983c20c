//~ capability `web` is a `bool`, so it cannot be `mutable`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(mutable)]
        pub web: bool,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(web)]
        Lead,
    }
}

fn main() {}
