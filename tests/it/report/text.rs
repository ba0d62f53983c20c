//! The grid for a terminal.

use expect_test::expect;
use lane_tests::report::{generated, saying};
use lane_types::report::Report;

#[test]
fn shows_the_grid_a_legend_and_what_the_grid_cannot() {
    expect![[r#"
        before: 4 lanes × 4 capabilities, 3 deferrals, no escapes

                                          gate
                                          |  hooks
                                          |  |  bus
                                          |  |  |  halt
        lane                  resume      |  |  |  |
        lead                  own C       B  C  -  X
        fork                  parent X    I  i  Ip X
        fleet_worker          redispatch  B  B  -  -
        acme.review (plugin)  parent      W  G  -  ?

        B  bound: always held
        C  conditional: sometimes held
        I  inherited: held if the parent holds it
        i  narrowed: depends on both parent and site
        G  granted: requested and granted
        W  withheld: requested but not granted
        -  declined: left out on purpose
        X  deferred: owed, and not built yet
        ?  defaulted: not in the manifest, so not held
        p  outside: held only below a plugin or external lane
        Resume: own (it resumes itself), parent (its parent reports on it), redispatch
          (a supervisor runs it again).
        A mark after the authority is the posture of its handle.
        Plugin lanes are checked at load, not by the compiler.

        What is proven:
          fork, a child with its parent in hand: no escapes
            - proven: gate, bus, halt
            - proven for presence only: hooks
            - trusted to be replaceable: hooks

        Who can start whom:
          fork: started by any lane

        What children inherit:
          fork: sometimes holds gate, hooks; only below a plugin or external lane holds
            bus

        Kinds of capability:
          powers: gate, hooks, bus, halt
          replaceable: hooks

        Deferred:
          lead × halt: ENG-12, waiting on a way to say why
          fork × resume handle: #7, waiting on a frame store
          fork × halt: ENG-12, waiting on the lead's halt

        Held by no lane:
          bus, halt

        Plugin lanes:
          acme.review, from acme. Requested: gate, hooks. Granted: hooks.

        Retired:
          batch: it moved into a plugin
    "#]]
    .assert_eq(&super::everything().text());
}

#[test]
fn a_wide_matrix_is_split_to_fit_and_loses_no_cell() {
    for (lanes, capabilities) in [(7, 12), (90, 12), (24, 36), (3, 256)] {
        let matrix = generated(lanes, capabilities);
        let text = Report::new(&matrix).text();
        assert!(
            text.lines().all(|line| line.chars().count() <= 80),
            "{text}"
        );
        for lane in matrix.lanes {
            let rows = text.lines().filter(|line| line.starts_with(lane.name));
            let marks = rows.flat_map(|row| row.split_whitespace().skip(2));
            let held: Vec<_> = marks.map(|mark| "BCI".contains(mark)).collect();
            let expected: Vec<_> = lane.postures().map(lane_types::Posture::may_hold).collect();
            assert_eq!(held, expected);
        }
    }
}

#[test]
fn double_width_names_keep_the_columns_straight() {
    let text = Report::new(&saying("主車線")).text();
    assert!(text.contains("\n主車線             own C   -\n"), "{text}");
    assert!(text.contains("\nlane_that_narrows  own     i\n"), "{text}");
}

#[test]
fn an_empty_matrix_is_written_in_every_format() {
    for (lanes, capabilities) in [(0, 0), (2, 0), (0, 2)] {
        let report = Report::new(&generated(lanes, capabilities));
        let summary = format!("{lanes} lanes × {capabilities} capabilities, 0 deferrals");
        for document in [report.text(), report.markdown(), report.html()] {
            assert!(document.contains(&summary), "{document}");
        }
    }
}
