//~ lane `Live` declines `gate`: nobody pauses it
//~ lane `Live` never sets `hooks`, which it declares as conditional

pub mod hooks {}
pub mod gate {}
pub struct Live;

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        pub hooks: Option<u8>,
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[conditional(hooks, when = "the workspace has hooks")]
        #[declined(gate, reason = "nobody pauses it")]
        Live,
    }
}

fn main() {
    let _ = turn::lanes::Live::builder().gate(1).resume_own().build();
}
