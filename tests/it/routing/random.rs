//! Random events that mostly make sense for the router at hand, and sometimes do not.

use fastrand::Rng;
use lane_types::routing::view::RunView;
use lane_types::routing::{Event, Router, Settings};

use super::script::{self, CAST};

const PEOPLE: &[&str] = &["ada", "ada", "ada", "ada", "bo", "cy", "eve"];
const HARNESSES: &[&str] = &["lead", "eng", "qa", "ops", "shy"];
const SPACES: &[&str] = &["team", "side", "shop", "away", "spc_1", "spc_2", "spc_3"];

/// The cast, on a router whose cap is low enough to be met.
pub(super) fn router() -> Router {
    let mut router = Router::new(Settings {
        max_live_lanes: 3,
        ..Settings::default()
    });
    script::play(&mut router, CAST);
    router
}

pub(super) fn event(rng: &mut Rng, router: &Router) -> Event {
    let mut runs: Vec<_> = router.runs().collect();
    if rng.u8(..4) > 0 {
        runs.retain(|run| run.state().is_live());
    }
    let run = rng.choice(runs);
    let on = quoted(run.map_or("none", |run| run.id()));
    let stranger = pick(rng, HARNESSES);
    let mut or_stranger = |id: Option<_>| id.filter(|_| rng.u8(..12) > 0).unwrap_or(stranger);
    let owed = router.owed().next().or(run.and_then(RunView::as_lane));
    let own = or_stranger(run.map(|run| &**run.harness()));
    let lead = or_stranger(owed.map(|lane| &**lane.lead().harness()));
    let [lane_id, lane_run] = owed
        .map_or(["none"; 2], |lane| [lane.id(), lane.run().id()])
        .map(quoted);
    let (person, space, ask) = (pick(rng, PEOPLE), pick(rng, SPACES), rng.u8(..2));
    let cost = format!(r#"{{"usd":{}e-7}}"#, rng.u32(..));
    let cost = sometimes(rng, 2, &cost);

    let line = match rng.u8(..40) {
        0..3 => format!("lead run.started in={space} on=run_{}", rng.u8(..60)),
        3..19 => format!("{own} task on={on} on_behalf_of={person} {}", task(rng)),
        19..23 => format!(
            "{own} usage on={on} scope={} cost={cost}",
            pick(rng, &["run", "step", "lane"])
        ),
        23 => format!("{own} approval.request on={on} approval_id=a{ask}"),
        24 => format!("{own} question.ask on={on} ask_id=a{ask}"),
        25 => format!("{person} approval.resolved on={on} approval_id=a{ask}"),
        26 => format!("{person} question.answered on={on} ask_id=a{ask}"),
        27 => format!(
            "{person} {} on={on}",
            pick(rng, &["run.pause", "run.resume"])
        ),
        28 => format!("{own} context.usage on={on} used_tokens={ask} limit_tokens=9"),
        29..32 => format!(
            "{own} run.completed on={on} cost={cost} direct={}",
            rng.u8(..4) == 0
        ),
        32 => format!("{own} run.failed on={on} cost={cost}"),
        33 => format!("{person} run.cancel on={on}"),
        34 => format!("{lead} run.cancel on={lane_run}"),
        35 => format!("{lead} lane.delivered lane_id={lane_id}"),
        36 => format!("{lead} lane.delivery_failed lane_id={lane_id}"),
        37 => {
            let (kind, who) = (
                pick(rng, &["joined", "left"]),
                pick(rng, &[person, stranger]),
            );
            format!("host space.{kind} in={space} participant_id={who}")
        }
        _ => {
            let roots: Vec<_> = router
                .runs()
                .filter(|run| run.as_lane().is_none())
                .collect();
            format!(
                "host run.forget on={}",
                rng.choice(roots).map_or(on, |run| quoted(run.id()))
            )
        }
    };
    let key = format!("k{}", rng.u8(..40));
    let line = format!("{line} key={}", sometimes(rng, 6, &key));
    Event::from_json(script::event(&line).to_string()).unwrap()
}

fn task(rng: &mut Rng) -> String {
    let (id, autonomy) = (rng.u8(..60), rng.u8(..4).to_string());
    let to = if rng.u8(..20) == 0 {
        "ghost"
    } else {
        pick(rng, HARNESSES)
    };
    let [from, home, link] = [(); 3].map(|()| pick(rng, SPACES));
    format!(
        "task_id=lane_{id} to={to} in={} home={} link_to={} autonomy={} child={}",
        sometimes(rng, 10, from),
        sometimes(rng, 8, home),
        sometimes(rng, 3, link),
        sometimes(rng, 3, &autonomy),
        sometimes(rng, 5, r#"{"label":"Kid"}"#),
    )
}

/// An id as one word of a script. After fuzzing it may hold blanks, or look like a number.
fn quoted(id: &str) -> String {
    serde_json::json!(id)
        .to_string()
        .replace(char::is_whitespace, "?")
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// `value` one time in `times`, and otherwise the script's mark for an absent field.
fn sometimes<'a>(rng: &mut Rng, times: u8, value: &'a str) -> &'a str {
    if rng.u8(..times) == 0 { value } else { "-" }
}
