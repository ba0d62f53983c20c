//~ has no `reason`
//~ has no resume authority
//~ unknown capability `hoks`
//~ does not decide `hooks`

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
        pub hooks: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(hoks)]
        #[declined(gate)]
        Lead,
        #[bound(gate)]
        Worker,
    }
}

fn main() {}
