// Every call that a failing case makes too early, too late or twice, made once and in time.
use lane_types::routing::event::{Delivery, Scope, Task};
use lane_types::routing::handle::{Heard, Lane, Live, Routed, Run};
use lane_types::routing::{Cost, Router};

fn open(router: &mut Router, lead: &Run<Live>, id: &str) -> (Lane<Live>, Run<Live>) {
    let (sent, task) = lead.task(Task::to_child(id, "Scout", "ada", "Look"));
    let outcome = router.apply(&task).unwrap();
    let lane = match sent.acknowledged(&outcome.ack).unwrap() {
        Routed::Lane(lane) => lane,
        Routed::Flattened(task) => panic!("{}", task.reason),
    };
    let accepted = outcome.events.iter().find_map(|it| Run::accept(it).ok());
    (lane, accepted.unwrap().0)
}

pub fn main() {
    let mut router = Router::default();
    for fields in [
        r#""type":"person.added","person_id":"ada""#,
        r#""type":"harness.added","harness_id":"lead","name":"Lead","owner":"ada","autonomy":2"#,
        r#""type":"space.opened","space_id":"team","members":["ada","lead"]"#,
    ] {
        let json = format!(r#"{{"actor":{{"kind":"system","id":"host"}},{fields}}}"#);
        router.apply_json(json).unwrap();
    }
    let (lead, started) = Run::start("lead", "team", "run_1", "Ship");
    router.apply(&started).unwrap();

    let (lane, run) = open(&mut router, &lead, "lane_a");
    router
        .apply(&run.usage(Scope::Step, Cost::default()))
        .unwrap();
    router.apply(&run.ask_question("ask_1")).unwrap();
    let news = router.apply(&run.complete("Fixed", None).1).unwrap().events;
    let Heard::Completed(lane) = lane.hear(&news[0]) else {
        panic!("it completed");
    };
    router.apply(&lane.delivered()).unwrap();

    let (lane, _) = open(&mut router, &lead, "lane_b");
    router.apply(&lane.cancel(None).1).unwrap();
    router.apply(&lead.fail("Broke", None).1).unwrap();

    let deliveries: Vec<_> = router.lanes().map(|lane| lane.delivery()).collect();
    assert_eq!(deliveries, [Delivery::Delivered, Delivery::Failed]);
}
