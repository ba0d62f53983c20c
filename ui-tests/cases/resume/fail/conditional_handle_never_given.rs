//~ lane `Serve` is declared `#[resume(Own)]`, and is never given its resume handle

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[resume]
    pub enum Durability {
        Own(&'static str),
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own, when = "the client names a session")]
        Serve,
    }
}

fn main() {
    let _ = turn::lanes::Serve::builder().build();
}
