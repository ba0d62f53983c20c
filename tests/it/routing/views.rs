//! What a host reads from the router: cards, names, participants and lists.

use lane_types::routing::event::{Ask, Autonomy, State};
use lane_types::routing::view::{CardKind, LaneView};
use lane_types::routing::{Router, Usd};

use super::script::{play, router_after};

fn cards<'a>(router: &'a Router, space: &str) -> Vec<(&'a str, CardKind)> {
    router
        .cards(space)
        .map(|card| (&**card.lane.id(), card.kind))
        .collect()
}

fn ids<'a>(lanes: impl Iterator<Item = LaneView<'a>>) -> Vec<&'a str> {
    lanes.map(|lane| &**lane.id()).collect()
}

#[test]
fn linked_spaces_show_a_route_card_and_the_home_a_task_card() {
    let router = router_after(
        "lead task on=run_0 task_id=lane_a to=eng link_to=side
         eng task on=run_a task_id=lane_b to=qa",
    );
    assert_eq!(cards(&router, "team"), [("lane_a", CardKind::Route)]);
    assert_eq!(cards(&router, "side"), [("lane_a", CardKind::Route)]);
    assert_eq!(
        cards(&router, "spc_a"),
        [("lane_a", CardKind::Task), ("lane_b", CardKind::Route)]
    );
    assert_eq!(cards(&router, "shop"), []);
    assert_eq!(cards(&router, "nowhere"), []);
}

#[test]
fn a_home_that_is_linked_shows_only_the_route_card() {
    let router = router_after(
        "lead task in=shop on=run_0 task_id=lane_a to=eng home=shop
         lead task in=team on=run_0 task_id=lane_b to=eng home=shop link_to=shop",
    );
    assert_eq!(
        cards(&router, "shop"),
        [("lane_a", CardKind::Route), ("lane_b", CardKind::Route)]
    );
}

#[test]
fn every_card_borrows_the_one_lane_and_names_its_person_home_and_run() {
    let router = router_after(
        "lead task on=run_0 task_id=lane_a to=eng on_behalf_of=bo
         ada run.pause on=run_a",
    );
    let [route, task] = ["team", "spc_a"].map(|space| router.cards(space).next().unwrap().lane);
    assert!(std::ptr::eq(route.run().goal(), task.run().goal()));
    for lane in [route, task] {
        assert_eq!((&**lane.person().id, lane.person().name), ("bo", "Bo"));
        assert_eq!((&**lane.home(), &**lane.run().id()), ("spc_a", "run_a"));
        assert_eq!(lane.state(), State::Waiting);
    }
}

#[test]
fn an_open_ask_shows_with_its_trail_on_each_card_above_until_the_ending() {
    let mut router = router_after(
        "lead task on=run_0 task_id=lane_a to=eng
         eng task on=run_a task_id=lane_b to=qa
         qa approval.request on=run_b approval_id=p",
    );
    let asks: Vec<_> = router.cards("team").next().unwrap().lane.asks().collect();
    assert!(router.lane("lane_b").unwrap().asks().eq(asks.clone()));
    let [open] = &asks[..] else {
        panic!("{asks:?}")
    };
    assert_eq!(open.ask, &Ask::Approval("p".into()));
    assert_eq!((&**open.run_id, &**open.lane_id), ("run_b", "lane_b"));
    let trail: Vec<_> = open
        .trail
        .iter()
        .map(|step| &*step.participant_id)
        .collect();
    assert_eq!(trail, ["ada", "lead", "eng"]);

    play(&mut router, "qa run.failed on=run_b");
    assert_eq!(router.lane("lane_a").unwrap().asks().count(), 0);
}

#[test]
fn a_heading_uses_the_label_and_on_a_self_route_the_harnesss_own_room() {
    for (room, task, heading) in [
        ("title=Research opened_by=lead", "to=eng", "Lead → Engineer"),
        (
            "title=Research opened_by=lead",
            "to=eng label=Fixer",
            "Lead → Fixer",
        ),
        (
            "title=Research opened_by=lead",
            r#"child={"label":"Scout"}"#,
            "Lead → Scout",
        ),
        (
            "title=Research opened_by=lead",
            "to=lead label=Engineer",
            "Research → Engineer",
        ),
        (
            "title=Research opened_by=lead",
            "to=lead",
            "Research → Lead",
        ),
        (
            "title=Research opened_by=ada",
            "to=lead label=Engineer",
            "Lead → Engineer",
        ),
        (
            "title=Research",
            "to=lead label=Engineer",
            "Lead → Engineer",
        ),
        (
            "opened_by=lead",
            "to=lead label=Engineer",
            "Lead → Engineer",
        ),
    ] {
        let router = router_after(&format!(
            r#"host space.opened in=room members=["lead"] {room}
               lead task in=room on=run_0 task_id=lane_a {task}"#
        ));
        assert_eq!(
            router.lane("lane_a").unwrap().heading(),
            heading,
            "{room} {task}"
        );
    }
}

#[test]
fn a_child_inherits_from_its_lead_and_retires_at_any_ending() {
    for ending in ["lead run.completed", "lead run.failed", "ada run.cancel"] {
        let mut router = router_after(
            r#"lead task on=run_0 task_id=lane_a child={"label":"Scout"} on_behalf_of=bo autonomy=3"#,
        );
        let child = router.participant("child_a").unwrap();
        assert_eq!(child.name, "Scout");
        assert_eq!(child.harness, router.participant("lead").unwrap().harness);
        let inherited = child.harness.unwrap();
        assert_eq!(
            (&**inherited.owner, inherited.autonomy),
            ("ada", Autonomy::Two)
        );
        assert_eq!(inherited.budget_usd, Some(Usd::from_cents(500)));

        play(&mut router, &format!("{ending} on=run_a"));
        assert_eq!(router.participant("child_a"), None);
        assert_eq!(router.lane("lane_a").unwrap().specialist_name(), "Scout");
    }
}

#[test]
fn the_host_lists_what_is_owed_and_what_outlives_its_lead() {
    let mut router = router_after("");
    for lane in ["owed", "direct", "told", "failed", "live"] {
        play(
            &mut router,
            &format!("lead task on=run_0 task_id={lane} to=eng"),
        );
    }
    play(
        &mut router,
        "eng task on=run_live task_id=below to=qa
         eng run.completed on=run_owed
         eng run.completed on=run_direct direct=true
         eng run.completed on=run_told
         eng run.failed on=run_failed
         lead lane.delivered lane_id=told",
    );
    assert_eq!(router.outliving().count(), 0);
    play(&mut router, "lead run.completed on=run_0");
    assert_eq!(ids(router.owed()), ["owed"]);
    assert_eq!(ids(router.outliving()), ["live"]);
}

#[test]
fn cost_rolls_up_to_the_first_lead_and_context_does_not() {
    let router = router_after(
        r#"lead task on=run_0 task_id=lane_a to=eng
           eng usage on=run_a scope=step cost={"usd":0.01,"estimated":true}
           eng usage on=run_a scope=step cost={"usd":0.02}
           eng context.usage on=run_a used_tokens=900 limit_tokens=1000"#,
    );
    let [lead, lane] = ["run_0", "run_a"].map(|id| router.run(id).unwrap());
    assert_eq!(
        (lead.cost().usd, lead.lanes_cost()),
        (Usd::ZERO, Usd::from_cents(3))
    );
    assert!(lane.cost().estimated);
    assert_eq!(lane.context().unwrap().used_tokens, 900);
    assert_eq!(lead.context(), None);
}
