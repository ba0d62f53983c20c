//~ lane `Resumed` could lack the restriction `sandbox` where `Exec`, the lane that it continues, has it
//~ lane `Resumed` could hold the power `web` where `Exec`, the lane that it continues, lacks it

#[lane_types::lane_matrix]
mod turn {

    #[capabilities]
    pub struct Capabilities {
        #[capability(restriction)]
        pub sandbox: Option<u8>,
        #[capability(power)]
        pub web: bool,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[bound(sandbox)]
        #[declined(web, reason = "untrusted input")]
        Exec,

        #[resume(Own, continues(Exec))]
        #[conditional(sandbox, when = "the settings have one")]
        #[bound(web)]
        Resumed,
    }
}

fn main() {}
