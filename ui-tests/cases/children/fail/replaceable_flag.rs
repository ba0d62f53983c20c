//~ capability `web` is a `bool`, so it cannot be `replaceable`

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        #[capability(power, replaceable)]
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
