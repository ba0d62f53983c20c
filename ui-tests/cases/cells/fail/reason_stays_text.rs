//~ lane `Lead` declines `gate`: {L} {0} "a" | [b] <script> \u{1b}[31m c

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub gate: Option<u8>,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        #[declined(gate, reason = "{L} {0} \"a\" | [b]\n<script> \u{1b}[31m c")]
        Lead,
    }
}

fn main() {
    let _ = turn::lanes::Lead::builder().gate(1).resume_own().build();
}
