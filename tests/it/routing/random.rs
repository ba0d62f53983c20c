//! Random events that mostly make sense for the router at hand, and sometimes do not.

use fastrand::Rng;
use lane_types::routing::view::RunView;
use lane_types::routing::{Event, Router, Settings};

use super::script::{self, CAST};

const PEOPLE: &[&str] = &["ada", "ada", "ada", "ada", "bo", "cy", "eve"];
const HARNESSES: &[&str] = &["lead", "eng", "qa", "ops", "shy"];
const SPACES: &[&str] = &["team", "side", "shop", "away", "spc_1", "spc_2", "spc_3"];

/// The cast, on a router whose limits are low enough to be met.
pub(super) fn router() -> Router {
    let mut router = Router::new(Settings {
        max_live_lanes: 3,
        max_tree_lanes: 6,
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
    // Otherwise few replies would find an open ask.
    let is_asking = |run: &RunView<'_>| run.asks().next().is_some();
    if runs.iter().any(is_asking) && rng.u8(..3) == 0 {
        runs.retain(is_asking);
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

    let or_host = |rng: &mut Rng, sender| if rng.u8(..4) == 0 { "host" } else { sender };
    let (watcher, driver, giver) = (or_host(rng, person), or_host(rng, own), or_host(rng, lead));
    let line = match rng.u8(..51) {
        0..3 => format!("lead run.started in={space} on=run_{}", rng.u8(..60)),
        3..19 => format!("{own} task on={on} on_behalf_of={person} {}", task(rng)),
        19..23 => format!(
            "{own} usage on={on} scope={} cost={cost}",
            pick(rng, &["run", "step", "lane"])
        ),
        23 | 40 => format!("{own} approval.request on={on} approval_id=a{ask}"),
        24 | 41 => format!("{own} question.ask on={on} ask_id=a{ask}"),
        25 => format!("{watcher} approval.resolved on={on} approval_id=a{ask}"),
        26 => format!("{watcher} question.answered on={on} ask_id=a{ask}"),
        27 => format!(
            "{watcher} {} on={on}",
            pick(rng, &["run.pause", "run.resume"])
        ),
        28 => format!("{own} context.usage on={on} used_tokens={ask} limit_tokens=9"),
        29..32 => format!(
            "{own} run.completed on={on} cost={cost} direct={}",
            rng.u8(..4) == 0
        ),
        32 => format!("{driver} run.failed on={on} cost={cost}"),
        33 => format!("{watcher} run.cancel on={on}"),
        34 => format!("{lead} run.cancel on={lane_run}"),
        35 => format!("{lead} lane.delivered lane_id={lane_id}"),
        36 => format!("{giver} lane.delivery_failed lane_id={lane_id}"),
        37 => {
            let (kind, who) = (
                pick(rng, &["joined", "left"]),
                pick(rng, &[person, stranger]),
            );
            format!("host space.{kind} in={space} participant_id={who}")
        }
        42 => format!("{driver} approval.withdrawn on={on} approval_id=a{ask}"),
        43 => format!("{driver} question.withdrawn on={on} ask_id=a{ask}"),
        44 => match rng.u8(..4) {
            0 => format!(
                "host harness.removed harness_id={}",
                pick(rng, &HARNESSES[1..])
            ),
            _ => {
                format!("host harness.added harness_id={stranger} name=Again owner=ada autonomy=2")
            }
        },
        45 => match rng.u8(..3) {
            0 => format!("host space.closed in={space}"),
            _ => format!(r#"host space.opened in={space} members=["ada","lead"]"#),
        },
        48..51 => format!("{watcher} {}", brake(rng, router)),
        _ => {
            let ended: Vec<_> = router.runs().filter(|run| !run.state().is_live()).collect();
            let ended = rng.choice(ended).filter(|_| rng.u8(..4) > 0);
            format!(
                "host run.forget on={}",
                ended.map_or(on, |run| quoted(run.id()))
            )
        }
    };
    let key = format!("k{}", rng.u8(..40));
    let line = format!("{line} key={}", sometimes(rng, 6, &key));
    Event::from_json(script::event(&line).to_string()).unwrap()
}

/// A brake on a run that has lanes, whether or not it has ended; or the lifting of a pause.
fn brake(rng: &mut Rng, router: &Router) -> String {
    let kind = pick(
        rng,
        &[
            "run.pause",
            "run.pause",
            "run.resume",
            "run.resume",
            "run.cancel",
        ],
    );
    let ids: Vec<_> = match kind {
        "run.resume" => router.runs().filter_map(RunView::paused_by).collect(),
        _ => router.lanes().map(|lane| lane.lead().id()).collect(),
    };
    format!(
        "{kind} on={}",
        quoted(rng.choice(ids).map_or("none", |id| id))
    )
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
        "task_id=lane_{id} to={to} constraints={} in={} home={} link_to={} autonomy={} child={}",
        sometimes(rng, 4, r#"{"seed":9007199254740993}"#),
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
