//! What a report says of a cell is what the real builder does.

use std::cmp::min;

use lane_types::report::Report;

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub(crate) struct Slots {
        #[capability(power, narrow = Ord::min)]
        pub(crate) power: Option<u8>,
        #[capability(restriction, narrow = Ord::min)]
        pub(crate) limit: Option<u8>,
        #[capability(neutral, narrow = Ord::min)]
        pub(crate) note: Option<u8>,
        #[capability(power, replaceable)]
        pub(crate) inbox: Option<u8>,
        #[capability(restriction, replaceable)]
        pub(crate) gate: Option<u8>,
        #[capability(narrow = Ord::min)]
        pub(crate) tools: u8,
        #[capability(power)]
        pub(crate) web: bool,
        #[capability(restriction)]
        pub(crate) offline: bool,
    }

    #[lanes]
    pub(crate) enum Lane {
        #[resume(Own)]
        #[bound(tools)]
        #[conditional(power, limit, note, inbox, gate, web, offline, when = "it is set")]
        Lead,

        #[parents(Lead)]
        #[resume(Parent)]
        #[inherited(
            power,
            limit,
            note,
            inbox,
            gate,
            tools,
            web,
            offline,
            narrowed = "it asks"
        )]
        Narrows,

        #[parents(Lead)]
        #[resume(Parent)]
        #[inherited(
            power,
            limit,
            note,
            inbox,
            gate,
            tools,
            web,
            offline,
            overridable = "it may"
        )]
        #[escapes(power, inbox, web, reason = "it may have what its parent lacks")]
        Overrides,

        #[parents(Lead)]
        #[resume(Parent)]
        #[fixed(limit = 5, reason = "it only reads")]
        #[conditional(note, when = "it is set")]
        #[bound(tools, power)]
        #[escapes(power, reason = "it needs its own")]
        #[inherited(inbox, gate, web, offline)]
        Supplies,

        #[parents(Lead)]
        #[detached(reason = "it runs elsewhere")]
        #[resume(Parent)]
        #[bound(limit, gate, tools, offline)]
        #[declined(power, note, inbox, web, reason = "it needs none")]
        Apart,
    }
}

use turn::lanes::{Apart, Lead, Narrows, Overrides, Supplies};

/// What a cell holds. A flag that is set counts as `Some(1)`.
type Held = Option<u8>;

const PARENTS: [Held; 3] = [None, Some(3), Some(7)];
const ASKED: u8 = 5;

/// Each phrase that a report has for a cell, with what a reader would take it to mean.
fn meaning(explanation: &str) -> fn(Held, Held) -> Held {
    type Meaning = fn(Held, Held) -> Held;
    let phrases: [(&str, Meaning); 7] = [
        ("set if the parent or the site sets it", Option::or),
        (
            "set only if both the parent and the site set it",
            Option::and,
        ),
        (
            "the tighter of the parent's and the site's if both have one, and otherwise whichever exists",
            |parent, own| parent.into_iter().chain(own).min(),
        ),
        (
            "the tighter of the parent's and the site's if both have one, and otherwise empty",
            |parent, own| Some(min(parent?, own?)),
        ),
        (
            "the site's own if it gives one, and otherwise the parent's",
            |parent, own| own.or(parent),
        ),
        (
            "the site's own if the parent has one, and otherwise empty",
            Option::and,
        ),
        (
            "narrowed to the tighter of this and the parent's, if both have one",
            |parent, own| Some(min(parent.or(own)?, own?)),
        ),
    ];
    let mut found = phrases.into_iter();
    match found.find(|(phrase, _)| explanation.contains(phrase)) {
        Some((_, meaning)) => meaning,
        // A report that says nothing of the parent means the lane's own.
        None => |_, own| own,
    }
}

/// What the page and the Markdown say of one cell.
fn explanations(report: &Report, lane: &str, capability: &str) -> [String; 2] {
    let page = report.html();
    let (_, cell) = page
        .split_once(&format!("id=\"{lane}/{capability}\""))
        .unwrap();
    let (panel, _) = cell.split_once("</td>").unwrap();

    let markdown = report.markdown();
    let (_, section) = markdown.split_once(&format!("### Lane {lane}\n")).unwrap();
    let mut lines = section.lines();
    let fact = lines.find(|line| line.contains(&format!("[{capability}]")));
    [panel.to_owned(), fact.unwrap().to_owned()]
}

fn lead(held: Held) -> turn::Assembly {
    Lead::builder()
        .maybe_power(held)
        .maybe_limit(held)
        .maybe_note(held)
        .maybe_inbox(held)
        .maybe_gate(held)
        .tools(held.unwrap_or(u8::MAX))
        .maybe_web(held.is_some())
        .maybe_offline(held.is_some())
        .resume_own()
        .build()
}

fn cell(assembly: &turn::Assembly, capability: &str) -> Held {
    match capability {
        "power" => assembly.power,
        "limit" => assembly.limit,
        "note" => assembly.note,
        "inbox" => assembly.inbox,
        "gate" => assembly.gate,
        "tools" => Some(assembly.tools),
        "web" => assembly.web.then_some(1),
        "offline" => assembly.offline.then_some(1),
        other => panic!("no capability is called {other}"),
    }
}

/// Builds `lane` under each parent, and checks each cell that `asked` has an entry for.
fn check(lane: &str, asked: &[(&str, Held)], build: impl Fn(&turn::Assembly) -> turn::Assembly) {
    let report = Report::new(&turn::MATRIX);
    for &(capability, own) in asked {
        for explanation in explanations(&report, lane, capability) {
            for parent in PARENTS.map(lead) {
                let parents = cell(&parent, capability);
                assert_eq!(
                    cell(&build(&parent), capability),
                    meaning(&explanation)(parents, own),
                    "{lane} × {capability}, given {own:?} under {parents:?}: {explanation}"
                );
            }
        }
    }
}

/// Checks a lane whose site may give each cell or leave it out.
macro_rules! check_every_cell {
    ($lane:ident, $name:literal) => {
        for own in [None, Some(ASKED)] {
            let slots =
                ["power", "limit", "note", "inbox", "gate", "tools"].map(|name| (name, own));
            let flags = ["web", "offline"].map(|name| (name, own.and(Some(1))));
            check($name, &[&slots[..], &flags].concat(), |parent| {
                let builder = $lane::builder(parent).unwrap();
                let builder = builder.maybe_power(own).maybe_limit(own).maybe_note(own);
                let builder = builder.maybe_inbox(own).maybe_gate(own).maybe_tools(own);
                let builder = builder.maybe_web(own.is_some());
                builder.maybe_offline(own.is_some()).resume_parent().build()
            });
        }
    };
}

#[test]
fn a_narrowed_cell_is_as_described() {
    check_every_cell!(Narrows, "narrows");
}

#[test]
fn an_overridable_cell_is_as_described() {
    check_every_cell!(Overrides, "overrides");
}

#[test]
fn a_fixed_bound_or_conditional_cell_is_as_described() {
    for note in [None, Some(ASKED)] {
        let given = Some(ASKED);
        let asked = [
            ("limit", given),
            ("tools", given),
            ("power", given),
            ("note", note),
        ];
        check("supplies", &asked, |parent| {
            let builder = Supplies::builder(parent).unwrap().maybe_note(note);
            builder.tools(ASKED).power(ASKED).resume_parent().build()
        });
    }
}

#[test]
fn a_detached_child_can_exceed_its_parent_where_it_is_not_compared() {
    let parent = lead(Some(3));
    let builder = Apart::builder().limit(9).gate(9).tools(9).offline();
    let child = builder.resume_parent().build();
    assert!(child.limit > parent.limit && child.tools > parent.tools);

    let text = Report::new(&turn::MATRIX).text();
    let expected = "  apart, a detached child of lead: no escapes
    - proven: power, inbox, web, offline
    - proven for presence only: limit, gate
    - trusted to be neutral: note
    - not compared: the contents of limit, gate, tools
";
    assert!(text.contains(expected), "{text}");
}
