//! Each stated limit, and each setting, at its edge.

use lane_types::routing::event::FlattenReason;
use lane_types::routing::limits::{DIRECT_MEMBERS, ID_BYTES, NAME_BYTES, TEXT_BYTES};
use lane_types::routing::{Ack, Refusal, Router, Settings};

use super::script::{CAST, play, router_after, send};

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
        (
            "lead run.completed on=run_0 summary=@",
            "summary",
            TEXT_BYTES,
        ),
        ("lead run.failed on=run_0 error=@", "error", TEXT_BYTES),
        ("ada run.cancel on=run_0 reason=@", "reason", TEXT_BYTES),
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
            Ack::Flattened { reason } => Some((n, reason)),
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
