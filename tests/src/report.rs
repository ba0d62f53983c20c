//! Fixtures for the report part: matrices of sizes and texts that no declaration would spell out.

use lane_types::{
    Capability, Lane, Matrix, Participation, PluginCell, PluginRow, Posture, ResumeAuthority,
};

#[cfg(doctest)]
#[doc = include_str!("../../docs/report.md")]
struct Manual;

/// Texts that would be markup, or steer a terminal, if a format let them through.
pub const HOSTILE: &[&str] = &[
    "a | b \\| c",
    "`code` and ``` a fence",
    "first\nsecond\r\n\n# heading",
    "[link](javascript:alert(1)) ![image](https://example.com/x.png) [^note]",
    "</script><script>document.title='owned'</script><img src=x onerror=alert(1)><!--",
    "\u{1b}[31m red \u{7} \u{0} \u{9b}2J \u{202e}reversed\u{2028}",
    "*a* **b** _c_ __d__ ~~e~~ $f$ &amp; \"g\" 'h' {#id} \\",
    "- item",
    "12. item",
    "> quote",
    "---",
    "    indented #",
];

/// A matrix of any size, with every posture and a different reason in each cell that takes one.
pub fn generated(lanes: usize, capabilities: usize) -> Matrix {
    let capability = |column: usize| Capability {
        name: name(&["gate", "hook_approvals", "bus", "calibration"], column),
        docs: "What the turn loop does with this slot, in one sentence.",
        participation: Participation::Steering,
        requires: &[],
        exclusive: false,
        sync_only: column.is_multiple_of(5),
    };
    let lane = |row: usize| Lane {
        name: name(&["lead", "fleet_worker", "serve_session"], row),
        variant: "Generated",
        docs: "Where this lane runs, in one sentence.",
        authority: ResumeAuthority::ALL[row % 3],
        handle: Posture::Bound,
        decisions: leak((0..capabilities).map(|column| posture(row, column))),
        cells: leak((0..=u8::MAX).take(capabilities)),
    };
    Matrix {
        name: "generated",
        capabilities: leak((0..capabilities).map(capability)),
        lanes: leak((0..lanes).map(lane)),
        authorities: &ResumeAuthority::ALL,
    }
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
    let lane = |name, handle, posture: Option<Posture>| Lane {
        name,
        variant: text,
        docs: text,
        authority: ResumeAuthority::Own,
        handle,
        decisions: leak(posture),
        cells: if posture.is_some() { &[0] } else { &[] },
    };
    let conditional = Posture::Conditional { when: text };
    let narrowed = Posture::Narrowed { reason: text };
    let declined = Posture::Declined { reason: text };
    Matrix {
        name: text,
        capabilities: leak([Capability {
            name: text,
            docs: text,
            participation: Participation::Arbiter,
            requires: leak([text]),
            exclusive: false,
            sync_only: false,
        }]),
        lanes: leak([
            lane(text, conditional, Some(declined)),
            lane("lane_that_defers", deferred, Some(deferred)),
            lane("lane_that_narrows", Posture::Bound, Some(narrowed)),
            lane("lane_that_retired", declined, None),
        ]),
        authorities: &ResumeAuthority::ALL,
    }
}

/// A lane of `plugin`, with cells withheld for `reason`, granted, declined and defaulted in turn.
pub fn plugin_row(matrix: &Matrix, plugin: &str, reason: &str) -> PluginRow {
    let withheld = PluginCell::Withheld {
        by: format!("the policy for {plugin}"),
        reason: reason.into(),
    };
    let cells = [
        withheld,
        PluginCell::Granted,
        PluginCell::Declined,
        PluginCell::Defaulted,
    ];
    let names = matrix.capabilities.iter().map(|it| it.name);
    PluginRow {
        id: "acme.review".parse().expect("a valid id"),
        plugin: plugin.into(),
        authority: ResumeAuthority::Parent,
        cells: names.zip(cells.into_iter().cycle()).collect(),
    }
}

fn name(stems: &[&str], index: usize) -> &'static str {
    format!("{}_{index:03}", stems[index % stems.len()]).leak()
}

fn leak<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Vec::from_iter(items).leak()
}
