//~ capability `hooks` is marked both `power` and `restriction`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(restriction, participation = steering)]
        pub hooks: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(hooks)]
        Lead,
    }
}

fn main() {}
