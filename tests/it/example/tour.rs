//! The tour.

use super::ran;

#[test]
fn it_prints_the_table_then_a_turn_on_each_lane_then_a_routed_run() {
    let tour = ran(&mut crate::engine());
    assert_eq!((tour.status, &*tour.err), (Some(0), ""));
    let table = ran(crate::engine().arg("matrix")).out;
    let turns = tour
        .out
        .strip_prefix(&table)
        .expect("the table comes first");
    expect_test::expect_file!["tour.txt"].assert_eq(turns);
}
