//~ capability `budget` is a `mutable` restriction with no `narrow`, so the turn loop could loosen it

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        #[capability(restriction, mutable)]
        pub budget: Option<u32>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(budget)]
        Lead,
    }
}

fn main() {
    let mut lead = turn::lanes::Lead::builder().budget(9).resume_own().build();
    lead.mutable().budget.tighten(5);
}
