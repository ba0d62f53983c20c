//! The table of rules, in `scenarios/`, each run through `engine route --json`.
//!
//! `# title` starts a scenario on a new router that knows the [cast](CAST). Then come events, in
//! the form that [`script`] describes, each followed by what it must lead to:
//!
//! | Line | Meaning |
//! |---|---|
//! | `= outcome fields` | The ack. Without this or `!`, it must be `accepted` or `opened`, and no duplicate. |
//! | `! code fields` | The refusal. |
//! | `> type fields` | The next emitted event. Those listed must be all; `> nothing` lists none. |
//! | `? lane fields` | At the end, the next lane. Those listed must be all; `? nothing` lists none. |
//! | `$ arguments` | More arguments for the command. |

use serde_json::Value;

use super::command::{json_lines, route};
use super::script::{self, CAST};

macro_rules! tables {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            let table = include_str!(concat!("scenarios/", stringify!($name), ".txt"));
            table.split("\n# ").for_each(run);
        }
    )*};
}

tables!(
    brakes, cancelling, closing, costs, duplicates, endings, flattening, forgetting, opening,
    pausing, refusals, removing, waiting
);

struct Step<'a> {
    input: &'a str,
    answer: Option<&'a str>,
    emits: Vec<&'a str>,
}

fn run(scenario: &str) {
    let (title, body) = scenario.split_once('\n').unwrap();
    let (mut steps, mut lanes, mut arguments) = (Vec::<Step>::new(), vec![], vec!["--json", "-"]);
    for line in CAST
        .lines()
        .chain(body.lines())
        .filter(|line| !line.is_empty())
    {
        match line.split_once(' ').unwrap() {
            ("=" | "!", _) => steps.last_mut().unwrap().answer = Some(line),
            (">", event) => steps.last_mut().unwrap().emits.push(event),
            ("?", lane) => lanes.push(lane),
            ("$", more) => arguments.extend(more.split(' ')),
            _ => steps.push(Step {
                input: line,
                answer: None,
                emits: vec![],
            }),
        }
    }
    let input: Vec<_> = steps
        .iter()
        .map(|step| script::event(step.input).to_string())
        .collect();
    let output = route(&arguments, input.join("\n").as_bytes());
    let printed = json_lines(&output);

    let mut rest = &printed[..];
    for (line, step) in (1..).zip(&steps) {
        let end = rest
            .iter()
            .position(|value| value.get("frame").is_some())
            .unwrap();
        assert_eq!(rest[end]["line"], line);
        step.check(
            &format!("{title}\n  {}", step.input),
            &rest[end],
            &rest[..end],
        );
        rest = &rest[end + 1..];
    }
    assert!(rest.iter().all(|frame| frame["frame"] == "lane"));
    check_all(title, "lane_id", &lanes, rest);
    let refused = printed.iter().any(|frame| frame["frame"] == "error");
    assert_eq!(output.status.code(), Some(refused.into()), "{title}");
}

impl Step<'_> {
    fn check(&self, place: &str, frame: &Value, emitted: &[Value]) {
        match self.answer.map(|answer| answer.split_at(2)) {
            Some(("! ", refusal)) => check(place, "code", &format!("{refusal} frame=error"), frame),
            Some((_, ack)) => check(place, "outcome", &format!("{ack} frame=ack"), frame),
            None => assert!(
                frame["outcome"] == "accepted" || frame["outcome"] == "opened",
                "{place}\n  got {frame}"
            ),
        }
        let duplicate = self
            .answer
            .is_some_and(|ack| ack.contains("duplicate=true"));
        assert_eq!(
            frame["duplicate"] == true,
            duplicate,
            "{place}\n  got {frame}"
        );
        if duplicate || frame["frame"] == "error" {
            check_all(place, "type", &["nothing"], emitted);
        }
        check_all(place, "type", &self.emits, emitted);
    }
}

fn check_all(place: &str, tag: &str, expected: &[&str], actual: &[Value]) {
    if expected.is_empty() {
        return;
    }
    let expected = expected.strip_prefix(&["nothing"]).unwrap_or(expected);
    assert_eq!(expected.len(), actual.len(), "{place}\n  got {actual:#?}");
    for (expected, actual) in expected.iter().zip(actual) {
        check(place, tag, expected, actual);
    }
}

fn check(place: &str, tag: &str, expected: &str, actual: &Value) {
    let expected = format!("{tag}={expected}");
    for (name, value) in script::fields(expected.split_whitespace()) {
        let present = Some(&value).filter(|value| !value.is_null());
        assert_eq!(
            actual.get(&name),
            present,
            "{place}\n  `{name}` in {actual}"
        );
    }
}
