//~ lane `Review` declines its resume handle: its findings are its whole result

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[detached(reason = "another process starts it")]
        #[resume(Parent, declined(reason = "its findings are its whole result"))]
        Review,
    }
}

fn main() {
    let _ = turn::lanes::Review::builder().resume_parent().build();
}
