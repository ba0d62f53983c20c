#[renamed::lane_matrix(crate = renamed, witnesses)]
pub mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
        pub web: bool,
        pub mode: u8,
        #[cfg(any())]
        pub switched_off: bool,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(gate, web, mode)]
        Lead,

        #[resume(Parent)]
        #[inherited(gate, web, mode)]
        Fork,
    }
}

pub fn lead() -> turn::Assembly {
    turn::lanes::Lead::builder()
        .gate(1)
        .web()
        .mode(2)
        .resume_own()
        .build()
}

pub fn fork() -> turn::Assembly {
    turn::lanes::Fork::builder(&lead()).resume_parent().build()
}
