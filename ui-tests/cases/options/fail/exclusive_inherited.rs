//~ lane `Fork` inherits `halt`, which is `exclusive`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(exclusive)]
        pub halt: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Parent)]
        #[inherited(halt)]
        Fork,
    }
}

fn main() {}
