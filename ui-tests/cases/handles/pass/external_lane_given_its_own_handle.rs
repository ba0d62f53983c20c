pub struct Log<L>(std::marker::PhantomData<L>);

impl<L> lane_types::EraseLane for Log<L> {
    type Erased = Log<lane_types::AnyLane>;

    fn erase_lane(self) -> Self::Erased {
        Log(std::marker::PhantomData)
    }
}

#[lane_types::lane_matrix(external = "embedders")]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[resume]
    pub type Resume<L> = super::Log<L>;

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[resume(Own)]
        Helper,
    }
}

fn _embed(id: lane_types::LaneId, log: Log<lane_types::ExternalLane>) -> turn::Assembly {
    turn::external(id).resume_own(log).build()
}

pub fn main() {}
