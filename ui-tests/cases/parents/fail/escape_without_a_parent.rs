//~ lane `Lead` needs no escape for `web`: the lane has no parent to exceed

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
