//~ E0046
// Fix: write the site of each of this host's lanes.

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[lanes]
    pub enum Lane {
        #[lane(host = cli)]
        #[resume(Own)]
        Lead,

        #[lane(host = server)]
        #[resume(Own)]
        Serve,
    }
}

struct _Cli;

impl turn::hosts::cli::Resolve for _Cli {
    type Error = ();
}

fn main() {}
