//~ the resume alias `Resume` must have exactly one parameter for the lane

pub struct Log<L>(std::marker::PhantomData<L>);

impl<L> lane_types::EraseLane for Log<L> {
    type Erased = Log<lane_types::AnyLane>;

    fn erase_lane(self) -> Self::Erased {
        Log(std::marker::PhantomData)
    }
}

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[resume]
    pub type Resume = super::Log<()>;

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,
    }
}

fn main() {}
