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

        #[detached(reason = "a tool starts it")]
        #[resume(Parent)]
        #[bound(budget)]
        Child,
    }
}

fn lead(writer: lane_types::durability::ParentWriter<u32>) -> turn::Assembly {
    turn::lanes::Lead::builder()
        .budget(1)
        .resume_own(writer)
        .build()
}

fn main() {}

// Fix: only an `Own` lane resumes. Open a resume point for it.
