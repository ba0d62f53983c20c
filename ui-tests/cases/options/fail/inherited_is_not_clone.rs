//~ lane `Fork` inherits `gate`, whose type is not `Clone`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<Box<dyn Fn()>>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Parent)]
        #[inherited(gate)]
        Fork,
    }
}

fn main() {}
