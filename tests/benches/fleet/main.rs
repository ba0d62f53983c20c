//! Times awaited commits to PostgreSQL against one `INSERT` for each, and what cancelling costs a runtime.

#[cfg(unix)]
mod cancelling;
#[cfg(unix)]
mod commits;
#[cfg(unix)]
#[path = "../durability/workload.rs"]
mod workload;

#[cfg(unix)]
fn main() {
    let server = lane_tests::postgres::Server::start();
    println!("PostgreSQL {}", server.sql("SHOW server_version"));
    commits::compare(&server);
    cancelling::compare(&server);
}

#[cfg(not(unix))]
fn main() {
    println!("This benchmark starts its server in a way that needs Unix.");
}
