//! Fixtures for the report part: matrices of sizes and texts that no declaration would spell out.

use lane_types::__private::{self as table, CellOption, ColumnOption, RowOption};
use lane_types::report::{Report, Snapshot};
use lane_types::{Cell, Effect, Matrix, Participation, Posture, ResumeAuthority};
use serde_json::{Value, json};

/// Texts that would be markup, or steer a terminal, if a format let them through.
pub const HOSTILE: &[&str] = &[
    "a | b \\| c",
    "`code` and ``` a fence",
    "first\nsecond\r\n\n# heading",
    "[link](javascript:alert(1)) ![image](https://example.com/x.png) [^note]",
    "</script><script>document.title='owned'</script><img src=x onerror=alert(1)><!--",
    "\u{1b}[31m red \u{7} \u{0} \u{9b}2J \u{200f}\u{202e}reversed\u{2028}",
    "*a* **b** _c_ __d__ ~~e~~ $f$ &amp; \"g\" 'h' {#id} \\",
    "@ann #2 `@bob` GH-3!",
    "- item",
    "12. item",
    "> quote",
    "---",
    "    indented #",
];

/// A matrix of any size, with every posture and a different reason in each cell that takes one.
pub fn generated(lanes: usize, capabilities: usize) -> Matrix {
    let capability = |column: usize| {
        let name = name(&["gate", "hook_approvals", "bus", "calibration"], column);
        let docs = "What the turn loop does with this slot, in one sentence.";
        let options = [
            (0, ColumnOption::Effect(Effect::Power)),
            (0, ColumnOption::Participation(Participation::Steering)),
            (0, ColumnOption::SyncOnly),
        ];
        let count = if column.is_multiple_of(5) { 3 } else { 2 };
        table::capabilities([(name, docs)], &options[..count])
    };
    let lane = |row: usize| {
        let entry = (
            name(&["lead", "fleet_worker", "serve_session"], row),
            "Generated",
            "Where this lane runs, in one sentence.",
            ResumeAuthority::ALL[row % 3],
            leak((0..=u16::MAX).take(capabilities).flat_map(u16::to_le_bytes)),
        );
        let cell = |column| table::cells([posture(row, column)], &[]);
        table::lanes(leak((0..capabilities).flat_map(cell)), [entry], &[])
    };
    let capabilities = leak((0..capabilities).flat_map(capability));
    let lanes = leak((0..lanes).flat_map(lane));
    table::matrix(
        "generated",
        capabilities,
        lanes,
        &ResumeAuthority::ALL,
        None,
    )
}

fn posture(row: usize, column: usize) -> Posture {
    let text = |start: &str| &*format!("{start} {row:03}.{column:03}").leak();
    match (row * 5 + column * 7) % 13 {
        0..4 => Posture::Bound,
        4..6 => Posture::Conditional {
            when: text("the workspace sets option"),
        },
        6 => Posture::Inherited,
        7 => Posture::Deferred {
            issue: format!("ENG-{:03}", row / 2).leak(),
            waiting_on: text("the design of part"),
        },
        _ => Posture::Declined {
            reason: text("nobody is there to use it, as decided in"),
        },
    }
}

/// A matrix with `text` in every place where a user's text can stand.
pub fn saying(text: &str) -> Matrix {
    let text: &'static str = text.to_owned().leak();
    let deferred = Posture::Deferred {
        issue: text,
        waiting_on: text,
    };
    let own = ResumeAuthority::Own;
    let with_shared = |cell: [Cell; 1]| leak([cell, table::cells([Posture::Shared], &[])].concat());
    let lane = |name, handle, cell| {
        let options = [
            RowOption::Handle(handle),
            RowOption::Host(text),
            RowOption::Parents(leak([text]), true, None, Some(text)),
            RowOption::Continues(leak([text])),
        ];
        table::lanes(
            with_shared(cell),
            [(name, text, text, own, &[0, 0, 1, 0])],
            &options.map(|it| (0, it)),
        )
    };
    let cell = |posture| table::cells([posture], &[]);
    let conditional = Posture::Conditional { when: text };
    let narrowed = Posture::Narrowed { reason: text };
    let declined = Posture::Declined { reason: text };
    let fixed = Posture::Fixed {
        value: text,
        reason: text,
    };
    let notes = [(0, CellOption::From(text)), (0, CellOption::Escape(text))];
    let escaping = table::cells([Posture::Bound], &notes);
    let options = [
        (0, ColumnOption::Requires(leak([text]))),
        (0, ColumnOption::Narrow(text)),
        (1, ColumnOption::Shared(Some(text))),
    ];
    let computed = table::cells([conditional], &[(0, CellOption::Expression(text))]);
    let detached = [
        (0, RowOption::Detached(text)),
        (0, RowOption::Parents(leak([text]), false, None, None)),
    ];
    let apart = ("lane_set_apart", text, text, own, &[0, 0, 1, 0][..]);
    let retired = ("lane_that_retired", text, text, own, &[][..]);
    let lanes = [
        lane(text, conditional, cell(declined)),
        lane("lane_that_defers", deferred, cell(deferred)),
        lane("lane_that_narrows", Posture::Bound, cell(narrowed)),
        lane("lane_that_fixes", declined, cell(fixed)),
        lane("lane_that_escapes", Posture::Bound, escaping),
        table::lanes(with_shared(computed), [apart], &detached),
        table::lanes(&[], [retired], &[(0, RowOption::Retired(text))]),
    ];
    let capabilities = leak(table::capabilities(
        [(text, text), ("shared_field", text)],
        &options,
    ));
    table::matrix(
        text,
        capabilities,
        leak(lanes.into_iter().flatten()),
        &ResumeAuthority::ALL,
        Some(text),
    )
}

/// `matrix` and a lane of `plugin`, with cells withheld for `reason`, granted, declined and
/// defaulted in turn. It goes through JSON, since no manifest could name a hostile capability.
pub fn with_plugin_lane(matrix: &Matrix, plugin: &str, reason: &str) -> Report {
    let cells = [
        json!({"posture": "withheld", "by": format!("the policy for {plugin}"), "reason": reason}),
        json!({"posture": "granted"}),
        json!({"posture": "declined", "reason": "the manifest declines it"}),
        json!({"posture": "defaulted"}),
    ];
    let names = matrix.capabilities.iter().map(|it| it.name);
    let cells: Value = names.zip(cells.into_iter().cycle()).collect();
    let lane = json!({"name": "acme.review", "plugin": plugin, "resume": "parent", "cells": cells});
    let mut json: Value = serde_json::from_str(&Report::new(matrix).json()).expect("our own JSON");
    json["lanes"].as_array_mut().expect("a list").push(lane);
    Snapshot::from_json(&json.to_string())
        .expect("a whole lane")
        .into()
}

fn name(stems: &[&str], index: usize) -> &'static str {
    format!("{}_{index:03}", stems[index % stems.len()]).leak()
}

fn leak<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Vec::from_iter(items).leak()
}
