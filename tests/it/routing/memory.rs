//! A long-lived router's memory stays bounded.

use std::ops::Range;

use lane_types::routing::event::{Actor, Body};
use lane_types::routing::{Event, Router, limits};

use super::script::{play, router_after, send};

/// `Debug` shows the indexes and free slots too, which a snapshot leaves out.
fn size(router: &Router) -> usize {
    format!("{router:?}").matches(',').count()
}

/// Someone joins and leaves by turns, each time with a new key. Gives the count of duplicates.
fn come_and_go(router: &mut Router, keys: Range<usize>) -> usize {
    let is_duplicate = |n: &usize| {
        let participant_id = "cy".into();
        let body = match n % 2 {
            0 => Body::SpaceJoined { participant_id },
            _ => Body::SpaceLeft { participant_id },
        };
        let event = Event::new(Actor::system("host"), body).in_space("team");
        let outcome = router.apply(&event.with_key(n.to_string()));
        outcome.unwrap().duplicate
    };
    keys.filter(is_duplicate).count()
}

#[test]
fn a_router_that_forgets_does_not_grow() {
    let mut router = router_after("");
    come_and_go(&mut router, 0..limits::RECENT_KEYS);
    let mut size_after = |trees: Range<u32>| {
        for n in trees {
            let tree = format!(
                r#"lead run.started in=team on=top{n} key=a{n}
                   lead task on=top{n} task_id=a{n} to=eng link_to=side key=b{n}
                   eng task on=run_a{n} task_id=b{n} child={{"label":"Kid"}}
                   eng task on=run_a{n} task_id=c{n} to=ghost
                   host space.joined in=team participant_id=cy key=c{n}
                   host space.left in=team participant_id=cy key=d{n}
                   ada run.cancel on=top{n} key=e{n}
                   host run.forget on=top{n} key=f{n}"#
            );
            play(&mut router, &tree);
        }
        size(&router)
    };
    assert_eq!(size_after(0..10), size_after(10..300));
}

#[test]
fn only_the_oldest_keys_of_joining_and_leaving_are_let_go() {
    let added = "host person.added person_id=di key=added";
    let mut router = router_after(added);
    let count = limits::RECENT_KEYS;
    assert_eq!(come_and_go(&mut router, 0..count + 1), 0);
    assert_eq!(come_and_go(&mut router, 1..count + 1), count);
    assert_eq!(come_and_go(&mut router, 0..1), 0);
    assert!(send(&mut router, added).unwrap().duplicate);
}
