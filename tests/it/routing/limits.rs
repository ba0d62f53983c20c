//! Each stated limit, and each setting, at its edge.

use lane_types::routing::event::{Actor, Body, FlattenReason, Task};
use lane_types::routing::limits::{ENDING_BYTES, EVENT_BYTES, TEXT_BYTES};
use lane_types::routing::{Ack, Event, Refusal, Router, Settings};

use super::script::{CAST, play, router_after, send};

const ID_BYTES: usize = 256;
const NAME_BYTES: usize = 1024;
const DIRECT_MEMBERS: usize = 16;

#[test]
fn a_text_is_taken_up_to_its_limit_and_refused_past_it() {
    let task = "lead task on=run_0 task_id=lane_a to=eng";
    for (line, field, limit) in [
        ("host person.added person_id=@", "person_id", ID_BYTES),
        ("host person.added person_id=x name=@", "name", NAME_BYTES),
        (
            "host harness.added harness_id=x name=@ owner=ada autonomy=1",
            "name",
            NAME_BYTES,
        ),
        ("host space.opened in=@ members=[]", "space_id", ID_BYTES),
        (
            "host space.opened in=x members=[] title=@",
            "title",
            NAME_BYTES,
        ),
        ("lead run.started in=team on=@", "run_id", ID_BYTES),
        ("lead run.started in=team on=x goal=@", "goal", TEXT_BYTES),
        ("lead question.ask on=run_0 ask_id=@", "ask_id", ID_BYTES),
        (
            "lead approval.request on=run_0 approval_id=@",
            "approval_id",
            ID_BYTES,
        ),
        (
            "lead usage on=run_0 scope=run key=@",
            "idempotency_key",
            ID_BYTES,
        ),
        (&format!("{task} goal=@"), "goal", TEXT_BYTES),
        (&format!("{task} label=@"), "label", NAME_BYTES),
        (
            &format!(r#"{task} child={{"label":"@"}}"#),
            "child.label",
            NAME_BYTES,
        ),
        (
            &format!(r#"{task} constraints=["@"]"#),
            "constraints",
            TEXT_BYTES - r#"[""]"#.len(),
        ),
        (&format!("{task} origin=@"), "origin", TEXT_BYTES - 2),
        (&format!("{task} deadline=@"), "deadline", TEXT_BYTES - 2),
        (
            &format!("{task} task_id=@"),
            "task_id, as minted",
            ID_BYTES - "run_".len(),
        ),
    ] {
        let mut router = router_after("");
        let mut send = |bytes| send(&mut router, &line.replace('@', &"x".repeat(bytes)));
        let refusal = send(limit + 1);
        assert!(
            matches!(refusal, Err(Refusal::TooLong { field: named, .. }) if named == field),
            "{line}: {refusal:?}"
        );
        assert!(!send(limit).unwrap().duplicate, "{line}");
    }
}

#[test]
fn a_direct_space_holds_only_a_few() {
    let mut router = router_after("");
    let people: Vec<_> = (0..=DIRECT_MEMBERS).map(|n| format!("p{n}")).collect();
    for person in &people {
        play(
            &mut router,
            &format!("host person.added person_id={person}"),
        );
    }
    let open = |members: &[String]| {
        format!(
            "host space.opened in=dm direct=true members={}",
            serde_json::json!(members)
        )
    };
    assert_eq!(
        send(&mut router, &open(&people)),
        Err(Refusal::TooManyMembers)
    );
    play(&mut router, &open(&people[1..]));
    play(&mut router, "host space.joined in=dm participant_id=p1");
    let joined = send(&mut router, "host space.joined in=dm participant_id=p0");
    assert_eq!(joined, Err(Refusal::TooManyMembers));
}

#[test]
fn by_default_a_run_may_have_1024_live_lanes() {
    let mut router = router_after("");
    let refused = (0..2000).find_map(|n| {
        match send(
            &mut router,
            &format!("lead task on=run_0 task_id=t{n} to=eng"),
        )
        .unwrap()
        .ack
        {
            Ack::Flattened { reason, .. } => Some((n, reason)),
            _ => None,
        }
    });
    assert_eq!(refused, Some((1024, FlattenReason::TooWide)));
}

#[test]
fn a_host_chooses_how_ids_are_minted() {
    let mut router = Router::new(Settings {
        lane_prefix: "task/".into(),
        run_prefix: "run/".into(),
        space_prefix: "room/".into(),
        child_prefix: "agent/".into(),
        ..Settings::default()
    });
    play(&mut router, CAST);
    let mut router = Router::restore(&router.snapshot()).unwrap();
    play(
        &mut router,
        r#"lead task on=run_0 task_id=task/7 child={"label":"Kid"}"#,
    );
    let run = router.lane("task/7").unwrap().run();
    let ids: [&str; 3] = [run.id(), run.space(), run.participant().id];
    assert_eq!(ids, ["run/7", "room/7", "agent/7"]);
}

#[test]
fn by_default_a_tree_may_have_1024_live_lanes() {
    let mut router =
        router_after("lead task on=run_0 task_id=a to=eng\nlead task on=run_0 task_id=b to=eng");
    let flattened = (2..2000).find(|n| {
        let line = format!("eng task on=run_{} task_id=t{n} to=qa", ["a", "b"][n % 2]);
        matches!(send(&mut router, &line).unwrap().ack, Ack::Flattened { .. })
    });
    assert_eq!(flattened, Some(1024));
}

#[test]
fn an_ending_is_cut_and_not_lost_to_its_length() {
    for (ending, field) in [
        ("eng run.completed on=run_a summary", "summary"),
        ("eng run.failed on=run_a error", "summary"),
        ("ada run.cancel on=run_a reason", "reason"),
    ] {
        let told = |text: &str| {
            let mut router = router_after("lead task on=run_0 task_id=lane_a to=eng");
            let outcome = send(&mut router, &format!("{ending}={text}")).unwrap();
            assert!(!router.lane("lane_a").unwrap().state().is_live());
            serde_json::json!(outcome.events[0])[field]
                .as_str()
                .unwrap()
                .to_owned()
        };
        let fits = "x".repeat(TEXT_BYTES);
        assert_eq!(told(&fits), fits);
        let cut = "€".repeat((TEXT_BYTES - " [cut]".len()) / 3) + " [cut]";
        for bytes in [TEXT_BYTES + 3, 2 * EVENT_BYTES] {
            assert_eq!(told(&"€".repeat(bytes / 3)), cut);
        }
    }
    let past_all = format!(
        "lead run.failed on=run_0 error={}",
        "x".repeat(ENDING_BYTES)
    );
    let refusal = send(&mut router_after(""), &past_all).unwrap_err();
    assert!(
        refusal
            .to_string()
            .ends_with("or 16777216 for one that ends a run"),
        "{refusal}"
    );
}

#[test]
fn the_next_home_of_the_longest_id_can_still_be_named() {
    let id = "é".repeat((ID_BYTES - "run_".len()) / 2);
    let router = router_after(&format!(
        "lead task on=run_0 task_id={id} to=eng
         host run.cancel on=run_{id}
         host run.forget on=run_{id}
         lead task on=run_0 task_id={id} to=qa"
    ));
    let home = router.lane(&id).unwrap().home();
    assert!(home.ends_with("é_5") && home.len() <= ID_BYTES, "{home}");
}

#[test]
fn constraints_that_no_parser_would_take_back_are_refused() {
    let deep = (0..200).fold(serde_json::json!(1), |inner, _| vec![inner].into());
    let task = Task {
        constraints: Some(deep),
        ..Task::to_specialist("t", "eng", "ada", "Work")
    };
    let event = Event::new(Actor::harness("lead"), Body::Task(task.into())).on_run("run_0");
    let refusal = router_after("").apply(&event).unwrap_err();
    assert!(
        refusal.to_string().contains("cannot be read back"),
        "{refusal}"
    );
}
