//! Every kind of generics, on the struct and on the resume enum.

use std::fmt::Display;

#[lane_types::lane_matrix]
mod everything {
    use super::Display;

    pub(super) trait Model {
        type Reply;
    }

    impl Model for u8 {
        type Reply = char;
    }

    type Callback = Box<dyn Fn(&str) + Send>;

    #[capabilities]
    pub(super) struct Capabilities<'a, 'b: 'a, T: ?Sized + 'b, M = u8, const N: usize = 2>
    where
        M: Model,
        T: Display,
        Self: Sized,
    {
        pub(super) shown: Option<&'b T>,
        #[capability(power, replaceable)]
        pub(super) counter: Option<&'a mut u32>,
        pub(super) replies: Option<[M::Reply; N]>,
        #[capability(power)]
        pub(super) outer: Option<Box<Self>>,
        #[expect(
            clippy::type_complexity,
            reason = "the setters must inherit this leave"
        )]
        #[capability(power)]
        pub(super) callback: Option<Box<dyn Fn(&str) + Send>>,
        #[capability(power)]
        pub(super) callbacks: Option<[Callback; u8::BITS as usize - 8]>,
        pub(super) pick: Option<for<'x> fn(&'x str, &str) -> &'x str>,
    }

    #[resume]
    pub(super) enum Durability<'h, T: ?Sized + Display, W: Default = String> {
        Own(W),
        Parent((&'h T, Option<Box<Self>>)),
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[bound(shown, counter, replies, callback, pick)]
        #[conditional(outer, callbacks, when = "there are any")]
        Lead,

        #[resume(Parent)]
        #[inherited(shown, replies, pick)]
        #[inherited(counter, narrowed = "it counts apart")]
        #[declined(outer, callback, callbacks, reason = "they cannot be shared")]
        Fork,
    }
}

struct Host<'a>(&'a mut u32);

impl<'a> everything::Resolve<'a, 'static, 'static, str, u8, 2, String> for Host<'a> {
    type Error = ();

    fn lead(
        self,
    ) -> Result<
        everything::Ready<'a, 'static, 'static, str, u8, 2, String, everything::lanes::Lead>,
        (),
    > {
        Ok(everything::lanes::Lead::builder()
            .shown("text")
            .counter(self.0)
            .replies(['a', 'b'])
            .maybe_outer(None)
            .callback(Box::new(|text| assert_eq!(text, "called")))
            .callbacks([])
            .pick(|first, _| first)
            .resume_own(String::new())
            .ready())
    }
}

#[test]
fn all_kinds_of_parameter_reach_the_assembly_with_their_defaults() {
    let (mut count, mut apart) = (0, 0);
    let lead: everything::Assembly<'_, '_, '_, str> =
        everything::resolve(Host(&mut count), everything::Lane::Lead).unwrap();
    let fork: everything::Assembly<'_, '_, '_, str> = everything::lanes::Fork::builder(&lead)
        .counter(&mut apart)
        .resume_parent(("frame", None))
        .build();
    assert_eq!((fork.shown, fork.replies), (Some("text"), Some(['a', 'b'])));
    assert_eq!(fork.pick.unwrap()("x", "y"), "x");

    let held: everything::Held<'_, '_, str> = lead.into_parts().0;
    let slots = held.into_inner();
    slots.callback.unwrap()("called");
    *slots.counter.unwrap() += 1;
    assert_eq!(count, 1);
}

#[lane_types::lane_matrix]
mod named_like_ours {
    #[capabilities]
    pub(super) struct Capabilities<Held, Ready, Host, LaneBuilder, Lane, _L, const MATRIX: usize> {
        pub(super) all: Option<(Held, Ready, Host, LaneBuilder, Lane, [_L; MATRIX])>,
    }

    #[resume]
    pub(super) enum Durability<Assembly, Resolve, _S0> {
        Own((Assembly, Resolve, _S0)),
        Parent,
    }

    #[lanes]
    pub(super) enum Lanes {
        #[resume(Own)]
        #[bound(all)]
        Lead,

        #[resume(Own)]
        #[inherited(all)]
        Fork,
    }
}

#[test]
fn a_parameter_may_have_the_name_of_anything_that_we_generate() {
    use named_like_ours::lanes::{Fork, Lead};

    let lead = Lead::builder()
        .all((1, 2, 3, 4, 5, [6]))
        .resume_own((7, 8, 9))
        .build();
    let fork = Fork::builder(&lead).resume_own(('a', 'b', 'c')).build();
    assert_eq!(fork.all, Some((1, 2, 3, 4, 5, [6])));
}

#[lane_types::lane_matrix]
mod entangled {
    #[capabilities]
    #[derive(Clone)]
    pub(super) struct Capabilities<'a, T: ?Sized, I: Iterator, U = <I as Iterator>::Item> {
        pub(super) shown: Option<&'a T>,
        pub(super) items: Option<(I, U)>,
        pub(super) outer: Option<Box<Self>>,
    }

    /// It needs `T: Sized`, so an assembly does too.
    #[resume]
    pub(super) enum Durability<T> {
        Own(T),
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[conditional(shown, items, outer, when = "there are any")]
        Lead,

        #[resume(Own)]
        #[inherited(shown, items, outer)]
        Fork,
    }
}

#[test]
fn bounds_that_depend_on_each_other_are_merged() {
    use entangled::lanes::{Fork, Lead};

    let lead = Lead::builder()
        .shown(&1)
        .items((0..2, 'u'))
        .maybe_outer(None)
        .resume_own(2)
        .build();
    assert_eq!(
        Fork::builder(&lead).resume_own(3).build().items,
        Some((0..2, 'u'))
    );
}

#[lane_types::lane_matrix]
mod empty {
    #[capabilities]
    pub(super) struct Capabilities {
        pub(super) sized_by_self: Option<[u8; Self::SIZE]>,
    }

    impl Capabilities {
        const SIZE: usize = 2;
    }

    #[lanes]
    pub(super) enum Lane {}
}

#[test]
fn a_matrix_may_have_no_lanes_yet() {
    let slots = empty::Capabilities {
        sized_by_self: Some([1, 2]),
    };
    assert_eq!((empty::Lane::ALL, slots.sized_by_self), ([], Some([1, 2])));
}

macro_rules! lent {
    () => { Vec<&'a T> };
}

#[lane_types::lane_matrix]
mod hidden_by_a_macro {
    #[capabilities]
    pub(super) struct Capabilities<'a, T> {
        pub(super) lent: Option<lent!()>,
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[bound(lent)]
        Lead,
    }
}

#[test]
fn a_macro_in_a_type_may_name_the_parameters() {
    let number = 7;
    let lead = hidden_by_a_macro::lanes::Lead::builder().lent(vec![&number]);
    assert_eq!(lead.resume_own().build().lent, Some(vec![&7]));
}
