//! Sites that stop halfway.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

#[lane_types::lane_matrix]
mod turn {
    use std::rc::Rc;

    #[capabilities]
    pub(super) struct Capabilities<'a> {
        pub(super) slot: Option<Rc<()>>,
        pub(super) value: Rc<()>,
        pub(super) borrows: Option<Vec<&'a String>>,
    }

    #[resume]
    pub(super) enum Resume {
        Own(Rc<()>),
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[bound(slot, value, borrows)]
        Lead,
    }
}

#[test]
fn each_part_is_dropped_once_wherever_a_site_stops() {
    for stop in 0..=4 {
        let (shared, mut calls) = (Rc::new(()), 0);
        let mut next = || {
            assert!(calls < stop, "it stops here");
            calls += 1;
            Rc::clone(&shared)
        };
        let built = catch_unwind(AssertUnwindSafe(|| {
            let builder = turn::lanes::Lead::builder().slot(next()).value(next());
            let builder = builder.resume_own(next());
            builder.borrows((next(), Vec::new()).1).build()
        }));
        assert_eq!(Rc::strong_count(&shared), if stop == 4 { 4 } else { 1 });
        assert!(built.iter().all(|lead| Rc::ptr_eq(&lead.value, &shared)));
        drop(built);
        assert_eq!(Rc::strong_count(&shared), 1);
    }
}

/// As with the struct itself, a borrow need not outlive a builder that is only dropped.
fn gives_back(text: String, shared: &Rc<()>) -> Result<(), String> {
    let builder = turn::lanes::Lead::builder().borrows(vec![&text]);
    let builder = builder.slot(Rc::clone(shared));
    if text.is_empty() {
        return Err(text);
    }
    drop(builder);
    Ok(())
}

#[test]
fn a_site_may_move_what_it_lent_as_it_gives_up() {
    let shared = Rc::new(());
    assert_eq!(gives_back(String::new(), &shared), Err(String::new()));
    assert_eq!(Rc::strong_count(&shared), 1);
}
