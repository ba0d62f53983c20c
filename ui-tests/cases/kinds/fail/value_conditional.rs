//~ lane `Lead` could leave `gate` empty, but that field is not an `Option` or a `bool`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Maybe,
    }

    type Maybe = Option<u8>;

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[conditional(gate, when = "there is a terminal")]
        Lead,
    }
}

fn main() {}
