//~ capability `inbox` is `replaceable`, so it must also be marked `power` or `restriction`

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        #[capability(replaceable)]
        pub inbox: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(inbox)]
        Lead,
    }
}

fn main() {}
