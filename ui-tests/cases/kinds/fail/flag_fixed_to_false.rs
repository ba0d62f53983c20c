//~ lane `Lead` fixes the flag `web` to something other than `true`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub web: bool,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[fixed(web = false, reason = "it is offline")]
        Lead,
    }
}

fn main() {}
