//~ lane `Lead` escapes `web`, but it is compared with no other lane

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(power)]
        pub web: bool,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(web)]
        #[escapes(web, reason = "it looks things up")]
        Lead,
    }
}

fn main() {}
