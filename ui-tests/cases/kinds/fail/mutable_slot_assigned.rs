//~ E0308
// Fix: change what the slot holds, through `get_mut()`. The loop cannot fill or empty a slot.

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(mutable)]
        pub notes: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(notes)]
        Lead,
    }
}

fn main() {
    let mut lead = turn::lanes::Lead::builder().notes(1).resume_own().build();
    lead.mutable().notes = None;
}
