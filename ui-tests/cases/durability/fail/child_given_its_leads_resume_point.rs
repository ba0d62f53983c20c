//~ E0308
#[lane_types::lane_matrix]
mod turn {
    use lane_types::durability::{ParentWriter, ResumePoint};

    #[capabilities]
    pub struct Capabilities {
        pub budget: Option<u32>,
    }

    #[resume]
    pub enum Durability {
        Own(ResumePoint<u32>),
        Parent(ParentWriter<u32>),
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(budget)]
        Lead,

        #[resume(Parent)]
        #[bound(budget)]
        Child,
    }
}

fn child(point: lane_types::durability::ResumePoint<u32>) -> turn::Assembly {
    turn::lanes::Child::builder()
        .budget(1)
        .resume_parent(point)
        .build()
}

fn main() {}

// Fix: open a frame writer for the child, under a key of its own.
