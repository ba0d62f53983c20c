//~ E0277
// Fix: write `#[lanes(serde)]` in place of the derive, or derive `Deserialize` too.

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    #[derive(serde::Serialize)]
    pub enum Lane {
        #[resume(Own)]
        FleetWorker,
    }
}

fn is_read_back<T: serde::de::DeserializeOwned>() {}

fn main() {
    is_read_back::<turn::Lane>();
}
