// What `#[lane_matrix]` emits for two lanes and one capability. A test keeps it current.

/**The lanes of the turn loop, and what each one holds.

| | <a href="struct.Capabilities.html#structfield.gate">`gate`</a> | *resume* |
|-|:-:|:-:|
|<a href="lanes/struct.Lead.html">`Lead`</a>|**B**|Own|
|<a href="lanes/struct.Worker.html">`Worker`</a>|-|Own|

**B** bound, **C** conditional, **F** fixed, **I** inherited, **i** narrowed, **O** overridable, \- declined, **X** deferred, **!** may exceed its parent, **&lt;** goes through `narrow`. A lane's page gives its reasons, and the calls that assemble it.

*/
pub mod turn {
    pub struct Capabilities<'a> {
        pub gate: Option<&'a dyn super::Gate>,
    }
    pub enum Durability {
        Own(u32),
    }
    #[derive(
        ::core::clone::Clone,
        ::core::marker::Copy,
        ::core::cmp::PartialEq,
        ::core::cmp::Eq,
        ::core::cmp::PartialOrd,
        ::core::cmp::Ord,
        ::core::hash::Hash
    )]
    pub enum Lane {
        Lead,
        Worker,
    }
    use ::lane_types::__private as __lane_types;
    /// Every decision of this module, as plain data.
    pub static MATRIX: __lane_types::Matrix = {
        static __CELLS: [__lane_types::Cell; 2usize] = __lane_types::cells(
            [
                __lane_types::Posture::Bound,
                __lane_types::Posture::Declined {
                    reason: "nobody is there to pause it",
                },
            ],
            &[],
        );
        __lane_types::matrix(
            "turn",
            const { &__lane_types::capabilities([("gate", "")], &[]) },
            const {
                &__lane_types::lanes(
                    &__CELLS,
                    [
                        (
                            "lead",
                            "Lead",
                            "",
                            __lane_types::ResumeAuthority::Own,
                            b"\0\0",
                        ),
                        (
                            "worker",
                            "Worker",
                            "",
                            __lane_types::ResumeAuthority::Own,
                            b"\x01\0",
                        ),
                    ],
                    &[],
                )
            },
            &[__lane_types::ResumeAuthority::Own],
            __lane_types::None,
        )
    };
    impl Lane {
        #[doc(hidden)]
        #[inline]
        const fn __entry(self) -> &'static __lane_types::Lane {
            &MATRIX.lanes[self as __lane_types::usize]
        }
        /// Every lane, retired ones too, in the order of the declaration.
        pub const ALL: [Self; 2usize] = [Lane::Lead, Lane::Worker];
        /// The lane's wire name.
        #[inline]
        pub const fn name(self) -> &'static __lane_types::str {
            Self::__entry(self).name
        }
        /// Who reads what the lane leaves behind.
        #[inline]
        pub const fn authority(self) -> __lane_types::ResumeAuthority {
            Self::__entry(self).authority
        }
        /// Whether the lane is only a reserved name.
        #[inline]
        pub const fn is_retired(self) -> __lane_types::bool {
            Self::__entry(self).retired().is_some()
        }
    }
    __lane_types::to_supply_this_trait_yourself_write_lanes_skip!(Debug Lane MATRIX);
    __lane_types::to_supply_this_trait_yourself_write_lanes_skip!(Display Lane MATRIX);
    __lane_types::to_supply_this_trait_yourself_write_lanes_skip!(FromStr Lane MATRIX);
    /// One type for each lane, to start its builder from.
    pub mod lanes {
        ///The lane `Lead`.
        /**

# Assembling it

```text
Lead::builder()
    .gate(value: &'a dyn super::Gate)
    .resume_own(value: u32)
    .build()
```

Any other setter is a build error.

# What it holds

|Capability|Posture|Why or when|
|-|-|-|
|<a href="../struct.Capabilities.html#structfield.gate">`gate`</a>|bound||
|*resume:* `Own`|bound||
*/
        pub struct Lead {}
        ///The lane `Worker`.
        /**

# Assembling it

```text
Worker::builder()
    .resume_own(value: u32)
    .build()
```

Any other setter is a build error.

# What it holds

|Capability|Posture|Why or when|
|-|-|-|
|<a href="../struct.Capabilities.html#structfield.gate">`gate`</a>|declined|nobody is there to pause it|
|*resume:* `Own`|bound||
*/
        pub struct Worker {}
    }
    impl __lane_types::LiveLane for lanes::Lead {
        type Row = (
            declared::Declaration,
            __lane_types::Own,
            __lane_types::N0,
            __lane_types::N0,
        );
    }
    impl __lane_types::LiveLane for lanes::Worker {
        type Row = (
            declared::Declaration,
            __lane_types::Own,
            __lane_types::N0,
            __lane_types::N1,
        );
    }
    impl __lane_types::Declares for declared::Declaration {
        const MATRIX: &'static __lane_types::Matrix = &MATRIX;
    }
    /// The names that errors call the capabilities by.
    #[cfg_attr(doc, doc(hidden))]
    pub mod capability {
        ///A name.
        pub enum gate {}
    }
    /// A lane's finished capabilities and resume handle: what the turn loop takes.
    pub type Assembly<'a> = __lane_types::Assembly<Capabilities<'a>, Lane, Durability>;
    /// The sealed capabilities of one turn, with their lane: what a fork inherits from.
    pub type Held<'a> = __lane_types::Held<Capabilities<'a>, Lane>;
    /// An assembly with its lane kept in the type: what a builder's `ready()` gives.
    pub type Ready<'a, Lane_> = __lane_types::Ready<
        __lane_types::Assembly<Capabilities<'a>, Lane, Durability>,
        Lane_,
    >;
    #[doc(hidden)]
    impl<'a> __lane_types::CapabilitiesMayNotImplementDefault for Capabilities<'a> {}
    #[doc(hidden)]
    impl<'a> __lane_types::Capabilities<Lane> for Capabilities<'a> {
        const MATRIX: &'static __lane_types::Matrix = &self::MATRIX;
        type Seal = declared::Seal;
        #[inline]
        fn __row(lane: Lane) -> __lane_types::usize {
            lane as __lane_types::usize
        }
        #[inline]
        fn __is_filled(&self, column: __lane_types::usize) -> __lane_types::bool {
            match column {
                0 => __lane_types::Option::is_some(&self.gate),
                _ => false,
            }
        }
        #[inline]
        fn __clear(&mut self, column: __lane_types::usize) {
            match column {
                0 => self.gate = __lane_types::None,
                _ => {}
            }
        }
    }
    #[doc(hidden)]
    impl __lane_types::ResumeHandle for Durability {
        #[inline]
        fn authority(&self) -> __lane_types::ResumeAuthority {
            match *self {
                Self::Own(ref __handle) => {
                    let _ = Self::Own;
                    __lane_types::ResumeAuthority::Own
                }
            }
        }
    }
    #[doc(hidden)]
    struct __Draft<'a, _U> {
        marker: __lane_types::Nothing<(_U, Capabilities<'a>)>,
        cell0: __lane_types::Option<&'a dyn super::Gate>,
        resume: __lane_types::Option<Durability>,
        place: __lane_types::Builtin<Lane>,
    }
    #[doc(hidden)]
    #[inline]
    fn __empty<'a, _U>(place: __lane_types::Builtin<Lane>) -> __Draft<'a, _U> {
        __Draft {
            marker: [],
            cell0: __lane_types::None,
            resume: __lane_types::None,
            place: place,
        }
    }
    #[doc(hidden)]
    #[inline]
    fn __finish<'a, _U>(draft: __Draft<'a, _U>) -> self::Assembly<'a> {
        __lane_types::build(
            declared::Seal(()),
            Capabilities { gate: draft.cell0 },
            __lane_types::Place::Builtin(draft.place),
            draft.resume,
        )
    }
    #[cfg(not(doc))]
    /**Assembles one lane. Start it with that lane's `builder()`.

Its type also tracks which cells are set. That is no part of the API, so do not name it.*/
    #[must_use = "a builder does nothing until `build()` or `ready()`"]
    pub struct LaneBuilder<'a, _U, _L, _G0> {
        state0: __lane_types::Nothing<_L>,
        state1: __lane_types::Nothing<_G0>,
        draft: __Draft<'a, _U>,
    }
    #[cfg(not(doc))]
    impl<'a, _U, _L, _S0, _S1> LaneBuilder<'a, _U, _L, (_S0, _S1)> {
        /**Sets `gate`.

Required on `Lead`. */
        #[inline(always)]
        pub fn gate(
            mut self,
            value: &'a dyn super::Gate,
        ) -> LaneBuilder<'a, _U, _L, (__lane_types::Done, _S1)>
        where
            declared::Declaration: __lane_types::AllowsSetter<_S0, capability::gate, _L>,
        {
            self.draft.cell0 = __lane_types::Some(value);
            LaneBuilder {
                draft: self.draft,
                state0: [],
                state1: [],
            }
        }
        #[doc(hidden)]
        pub fn maybe_gate(
            mut self,
            value: __lane_types::Option<&'a dyn super::Gate>,
        ) -> LaneBuilder<'a, _U, _L, (__lane_types::Done, _S1)>
        where
            declared::Declaration: __lane_types::AllowsMaybeSetter<
                _S0,
                capability::gate,
                _L,
            >,
        {
            self.draft.cell0 = value;
            LaneBuilder {
                draft: self.draft,
                state0: [],
                state1: [],
            }
        }
        /**Sets the `Own` resume handle.

Required on `Lead` and `Worker`. */
        #[inline(always)]
        pub fn resume_own(
            mut self,
            value: u32,
        ) -> LaneBuilder<'a, _U, _L, (_S0, __lane_types::Done)>
        where
            declared::Declaration: __lane_types::AllowsResumeSetter<
                _S1,
                __lane_types::Own,
                __lane_types::Bound,
                _L,
            >,
        {
            self.draft.resume = __lane_types::Some(<Durability>::Own(value));
            LaneBuilder {
                draft: self.draft,
                state0: [],
                state1: [],
            }
        }
        #[doc(hidden)]
        pub fn maybe_resume_own(
            mut self,
            value: __lane_types::Option<u32>,
        ) -> LaneBuilder<'a, _U, _L, (_S0, __lane_types::Done)>
        where
            declared::Declaration: __lane_types::AllowsResumeSetter<
                _S1,
                __lane_types::Own,
                __lane_types::Conditional,
                _L,
            >,
        {
            self.draft.resume = __lane_types::Option::map(value, <Durability>::Own);
            LaneBuilder {
                draft: self.draft,
                state0: [],
                state1: [],
            }
        }
    }
    #[cfg(not(doc))]
    impl<'a, _U, _L, _G0> LaneBuilder<'a, _U, _L, _G0> {
        ///Seals the lane's capabilities, once each cell that it sets is set.
        #[inline(always)]
        #[must_use]
        pub fn build(self) -> self::Assembly<'a>
        where
            _L: declared::Complete<_L, _G0>,
        {
            __finish(self.draft)
        }
        ///The same as `build`, with the lane kept in the type, for a `Resolve` method.
        #[inline(always)]
        pub fn ready(self) -> self::Ready<'a, _L>
        where
            _L: declared::Complete<_L, _G0>,
        {
            __lane_types::ready(declared::Seal(()), __finish(self.draft))
        }
    }
    #[cfg(not(doc))]
    #[inline(always)]
    fn __start<'a, _L, _G0>(lane: Lane) -> LaneBuilder<'a, (), _L, _G0> {
        LaneBuilder {
            draft: __empty(__lane_types::at_depth(lane, 0)),
            state0: [],
            state1: [],
        }
    }
    #[cfg(not(doc))]
    impl lanes::Lead {
        ///Starts assembling this lane.
        #[inline(always)]
        pub fn builder<'a>() -> LaneBuilder<
            'a,
            (),
            Self,
            (
                __lane_types::Bound,
                __lane_types::Resumes<__lane_types::Own, __lane_types::Bound>,
            ),
        > {
            __start(Lane::Lead)
        }
    }
    #[cfg(not(doc))]
    impl lanes::Worker {
        ///Starts assembling this lane.
        #[inline(always)]
        pub fn builder<'a>() -> LaneBuilder<
            'a,
            (),
            Self,
            (
                __lane_types::Refused<declared::Reason0>,
                __lane_types::Resumes<__lane_types::Own, __lane_types::Bound>,
            ),
        > {
            __start(Lane::Worker)
        }
    }
    #[cfg(doc)]
    /**Assembles one lane. Start it with that lane's `builder()`.

A lane's page lists the setters that it must call and may call. Any other call is a build error.

The real type has more parameters than this page shows, which track the cells that are set. They are no part of the API, so do not name this type.*/
    pub struct LaneBuilder<'a, ForLane> {
        #[doc(hidden)]
        lane: __lane_types::PhantomData<self::Ready<'a, ForLane>>,
    }
    #[cfg(doc)]
    impl<'a, ForLane> LaneBuilder<'a, ForLane> {
        /**Sets `gate`.

Required on `Lead`. */
        pub fn gate(self, value: &'a dyn super::Gate) -> Self {
            self
        }
        /**Sets the `Own` resume handle.

Required on `Lead` and `Worker`. */
        pub fn resume_own(self, value: u32) -> Self {
            self
        }
        ///Seals the lane's capabilities, once each cell that it sets is set.
        pub fn build(self) -> self::Assembly<'a> {
            __lane_types::never_called()
        }
        ///The same as `build`, with the lane kept in the type, for a `Resolve` method.
        pub fn ready(self) -> self::Ready<'a, ForLane> {
            __lane_types::never_called()
        }
    }
    #[cfg(doc)]
    impl lanes::Lead {
        ///Starts assembling this lane.
        pub fn builder<'a>() -> LaneBuilder<'a, Self> {
            __lane_types::never_called()
        }
    }
    #[cfg(doc)]
    impl lanes::Worker {
        ///Starts assembling this lane.
        pub fn builder<'a>() -> LaneBuilder<'a, Self> {
            __lane_types::never_called()
        }
    }
    /// For tests: a builder that takes anything, and whose type no setter changes.
    #[cfg(any(test))]
    #[must_use = "a fixture does nothing until `build()`"]
    pub struct Fixture<'a> {
        #[doc(hidden)]
        draft: __Draft<'a, ()>,
    }
    #[cfg(any(test))]
    impl<'a> Fixture<'a> {
        /// Sets this, whatever the lane declares.
        pub fn gate(mut self, value: &'a dyn super::Gate) -> Self {
            self.draft.cell0 = __lane_types::Some(value);
            self
        }
        /// Sets this, whatever the lane declares.
        pub fn maybe_gate(
            mut self,
            value: __lane_types::Option<&'a dyn super::Gate>,
        ) -> Self {
            self.draft.cell0 = value;
            self
        }
        /// Sets this, whatever the lane declares.
        pub fn resume_own(mut self, value: u32) -> Self {
            self.draft.resume = __lane_types::Some(<Durability>::Own(value));
            self
        }
        /// Sets this, whatever the lane declares.
        pub fn maybe_resume_own(mut self, value: __lane_types::Option<u32>) -> Self {
            self.draft.resume = __lane_types::Option::map(value, <Durability>::Own);
            self
        }
        /// Seals what was set. It panics, with their names, if any values are unset.
        #[must_use]
        #[track_caller]
        pub fn build(self) -> self::Assembly<'a> {
            __lane_types::require_values(&[]);
            __finish(self.draft)
        }
    }
    /// For tests: starts with only what the declaration can give without a context or a parent.
    #[cfg(any(test))]
    pub fn fixture<'a>(lane: Lane) -> Fixture<'a> {
        let mut draft = __empty(__lane_types::at_depth(lane, 0));
        Fixture { draft: draft }
    }
    #[cfg_attr(doc, doc(hidden))]
    mod declared {
        use super::{lanes, __lane_types::{Allows, Done, ExternalLane}};
        pub struct Seal(pub(super) ());
        pub enum Declaration {}
        pub trait Complete<L, _G0> {}
        enum Nobody {}
        #[diagnostic::on_unimplemented(
            message = "lane `Lead` never sets `gate`, which it declares as bound",
            label = "call `.gate(…)` before this"
        )]
        pub trait IsSet0 {}
        impl IsSet0 for Done {}
        #[diagnostic::on_unimplemented(
            message = "lane `Lead` is declared `#[resume(Own)]`, so it takes exactly one call of `.resume_own(…)`",
            label = "make that the only resume setter in this chain"
        )]
        pub trait MayCall1 {}
        impl MayCall1 for Nobody {}
        #[diagnostic::on_unimplemented(
            message = "lane `Lead` is declared `#[resume(Own)]`, and is never given its resume handle",
            label = "call `.resume_own(…)` before this"
        )]
        pub trait IsSet2 {}
        impl IsSet2 for Done {}
        #[diagnostic::on_unimplemented(
            message = "lane `Worker` declines `gate`: nobody is there to pause it",
            label = "remove this call, or change the declaration"
        )]
        pub trait MayCall3 {}
        impl MayCall3 for Nobody {}
        #[diagnostic::on_unimplemented(
            message = "lane `Worker` is declared `#[resume(Own)]`, so it takes exactly one call of `.resume_own(…)`",
            label = "make that the only resume setter in this chain"
        )]
        pub trait MayCall4 {}
        impl MayCall4 for Nobody {}
        #[diagnostic::on_unimplemented(
            message = "lane `Worker` is declared `#[resume(Own)]`, and is never given its resume handle",
            label = "call `.resume_own(…)` before this"
        )]
        pub trait IsSet5 {}
        impl IsSet5 for Done {}
        pub enum Reason0 {}
        impl<Site: MayCall1> Allows<Site, lanes::Lead> for Declaration {}
        impl<L, _S0: IsSet0, _S1: IsSet2> Complete<lanes::Lead, (_S0, _S1)> for L {}
        impl<Site: MayCall3> Allows<Site, lanes::Worker> for Reason0 {}
        impl<Site: MayCall4> Allows<Site, lanes::Worker> for Declaration {}
        impl<L, _S0, _S1: IsSet5> Complete<lanes::Worker, (_S0, _S1)> for L {}
    }
    /// The assembly sites: one method for each live lane whose builder takes no parent.
    ///
    /// Implement it on a reference to the host, or on a request that carries one call's inputs.
    pub trait Resolve<'a>: __lane_types::Sized {
        /// Why a site can fail.
        type Error;
        ///Assembles lane `Lead`.
        fn r#lead(
            self,
        ) -> __lane_types::Result<self::Ready<'a, lanes::Lead>, Self::Error>;
        ///Assembles lane `Worker`.
        fn r#worker(
            self,
        ) -> __lane_types::Result<self::Ready<'a, lanes::Worker>, Self::Error>;
    }
    /// Assembles `lane` at its site.
    pub fn resolve<'a, Host: self::Resolve<'a>>(
        host: Host,
        lane: Lane,
    ) -> __lane_types::Result<
        self::Assembly<'a>,
        __lane_types::ResolveError<Lane, Host::Error>,
    > {
        match lane {
            Lane::Lead => __lane_types::call_site(Host::r#lead, host),
            Lane::Worker => __lane_types::call_site(Host::r#worker, host),
            _ => __lane_types::no_site::<Capabilities<'a>, _, _, _>(lane),
        }
    }
}
