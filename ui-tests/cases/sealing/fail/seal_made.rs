//~ E0451

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate)]
        Lead,
    }
}

type Seal = <turn::Capabilities as lane_types::Capabilities<turn::Lane>>::Seal;

fn main() {
    let _ = Seal { 0: () };
}

// Fix: there is none. Use a builder.
