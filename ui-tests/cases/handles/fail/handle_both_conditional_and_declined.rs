//~ the resume handle of lane `Review` is both conditional and declined

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[resume(Parent, when = "it is long", declined(reason = "it is short"))]
        Review,
    }
}

fn main() {}
