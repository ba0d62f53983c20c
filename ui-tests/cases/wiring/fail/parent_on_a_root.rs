//~ `depth` on lane `Fork` uses `parent`, but the lane has no parent

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        #[capability(neutral)]
        pub depth: u32,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(depth)]
        Lead,

        #[resume(Own)]
        #[fixed(depth = parent.depth + 1, reason = "it is one below")]
        Fork,
    }
}

fn main() {}
