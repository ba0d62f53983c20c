//~ lane `Fork` inherits `client`, whose type is not `Clone`

#[lane_types::lane_matrix]
mod turn {
    pub struct Client;

    #[capabilities]
    pub struct Capabilities {
        #[capability(shared)]
        pub client: Client,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[parents(Lead)]
        #[resume(Parent)]
        Fork,

        #[parents(Lead)]
        #[resume(Parent)]
        Review,
    }
}

fn main() {}
