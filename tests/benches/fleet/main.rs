//! Times fleets on PostgreSQL: commits, whole jobs, a restart, and what cancelling costs a runtime.
//!
//! Name some of `commits`, `jobs`, `restart` and `cancelling` after `--` to run only those.

#[cfg(unix)]
mod cancelling;
#[cfg(unix)]
mod commits;
#[cfg(unix)]
mod jobs;
#[cfg(unix)]
mod restart;
#[cfg(unix)]
#[path = "../durability/workload.rs"]
mod workload;

#[cfg(unix)]
fn main() {
    let server = lane_tests::postgres::Server::start();
    println!("PostgreSQL {}", server.sql("SHOW server_version"));
    let parts: [(_, fn(&_)); 4] = [
        ("commits", commits::compare),
        ("jobs", jobs::compare),
        ("restart", restart::measure),
        ("cancelling", cancelling::compare),
    ];
    for (name, run) in parts {
        if workload::is_asked_for(name) {
            run(&server);
        }
    }
}

#[cfg(not(unix))]
fn main() {
    println!("This benchmark starts its server in a way that needs Unix.");
}
