//~ capability `web` is a `bool`, so it cannot have `narrow`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(power, narrow = Ord::min)]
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
