// What `#[lane_matrix]` emits for two lanes and one capability. A test keeps it current.

/**The lanes of the turn loop, and what each one holds.

| | [`gate`](struct.Capabilities.html#structfield.gate) | *resume* |
|-|:-:|:-:|
|[`Lead`](lanes/struct.Lead.html)|**B**|Own|
|[`Worker`](lanes/struct.Worker.html)|·|Own|

**B** bound, **C** conditional, **I** inherited, **N** inherited but narrowed, · declined, **X** deferred. A lane's page gives its reasons.*/
pub mod turn {
    pub struct Capabilities<'a> {
        pub gate: Option<&'a dyn super::Gate>,
    }
    pub enum Durability {
        Own(u32),
    }
    #[derive(
        ::core::fmt::Debug,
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
    pub static MATRIX: __lane_types::Matrix = __lane_types::Matrix {
        name: "turn",
        capabilities: &[
            __lane_types::Capability {
                name: "gate",
                docs: "",
                participation: __lane_types::Participation::Arbiter,
                requires: &[],
                exclusive: false,
                sync_only: false,
            },
        ],
        lanes: &[
            __lane_types::Lane {
                name: "lead",
                variant: "Lead",
                docs: "",
                authority: __lane_types::ResumeAuthority::Own,
                handle: __lane_types::Posture::Bound,
                decisions: &[__lane_types::Posture::Bound],
                cells: b"\0",
            },
            __lane_types::Lane {
                name: "worker",
                variant: "Worker",
                docs: "",
                authority: __lane_types::ResumeAuthority::Own,
                handle: __lane_types::Posture::Bound,
                decisions: &[
                    __lane_types::Posture::Declined {
                        reason: "nobody is there to pause it",
                    },
                ],
                cells: b"\0",
            },
        ],
        authorities: &[__lane_types::ResumeAuthority::Own],
    };
    impl Lane {
        /// Every lane, retired ones too, in the order of the declaration.
        pub const ALL: [Self; 2usize] = [Lane::Lead, Lane::Worker];
        /// The lane's wire name.
        #[inline]
        pub const fn name(self) -> &'static __lane_types::str {
            MATRIX.lanes[self as __lane_types::usize].name
        }
        /// Who reads what the lane leaves behind.
        #[inline]
        pub const fn authority(self) -> __lane_types::ResumeAuthority {
            MATRIX.lanes[self as __lane_types::usize].authority
        }
        /// Whether the lane is only a reserved name.
        #[inline]
        pub const fn is_retired(self) -> __lane_types::bool {
            MATRIX.lanes[self as __lane_types::usize].retired().is_some()
        }
    }
    __lane_types::lane_trait!(Display Lane MATRIX);
    __lane_types::lane_trait!(FromStr Lane MATRIX);
    __lane_types::lane_trait!(Serialize Lane MATRIX);
    __lane_types::lane_trait!(Deserialize Lane MATRIX);
    /// One type for each lane, to start its builder from.
    pub mod lanes {
        /**The lane `Lead`.

|Capability|Posture|Why or when|
|-|-|-|
|[`gate`](../struct.Capabilities.html#structfield.gate)|bound||
|*resume:* `Own`|bound||
*/
        pub struct Lead {}
        /**The lane `Worker`.

|Capability|Posture|Why or when|
|-|-|-|
|[`gate`](../struct.Capabilities.html#structfield.gate)|declined|nobody is there to pause it|
|*resume:* `Own`|bound||
*/
        pub struct Worker {}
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
    impl<'a> __lane_types::CapabilitiesMayNotImplementDefault for Capabilities<'a> {}
    #[doc(hidden)]
    impl<'a> __lane_types::Capabilities<Lane> for Capabilities<'a> {
        const MATRIX: &'static __lane_types::Matrix = &self::MATRIX;
        type Seal = __private::Seal;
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
    /// Assembles one lane. Start it with that lane's `builder()`.
    ///
    /// Its last type parameters track which cells are set. They are no part of the API.
    #[must_use = "a builder does nothing until `build()` or `ready()`"]
    pub struct LaneBuilder<'a, _L, _G0>(
        __lane_types::Draft<Capabilities<'a>, Lane, Durability>,
        __lane_types::PhantomData<(_L, _G0)>,
    );
    impl<'a, _L, _S0, _S1> LaneBuilder<'a, _L, (_S0, _S1)> {
        /**Sets [`gate`](struct.Capabilities.html#structfield.gate).

The plain setter is required on `Lead`.*/
        #[inline]
        pub fn gate(
            mut self,
            value: &'a dyn super::Gate,
        ) -> LaneBuilder<'a, _L, (__lane_types::Done, _S1)>
        where
            __private::Key: __lane_types::Set<_S0, capability::gate, _L>,
        {
            self.0.capabilities.gate = __lane_types::Some(value);
            LaneBuilder(self.0, __lane_types::PhantomData)
        }
        /**Sets [`gate`](struct.Capabilities.html#structfield.gate).

The plain setter is required on `Lead`.*/
        #[inline]
        pub fn maybe_gate(
            mut self,
            value: __lane_types::Option<&'a dyn super::Gate>,
        ) -> LaneBuilder<'a, _L, (__lane_types::Done, _S1)>
        where
            __private::Key: __lane_types::SetMaybe<_S0, capability::gate, _L>,
        {
            self.0.capabilities.gate = value;
            LaneBuilder(self.0, __lane_types::PhantomData)
        }
        /**Gives the lane its `Own` resume handle.

The plain setter is required on `Lead`, `Worker`.*/
        #[inline]
        pub fn resume_own(
            mut self,
            value: u32,
        ) -> LaneBuilder<'a, _L, (_S0, __lane_types::Done)>
        where
            __private::Key: __lane_types::Resume<
                _S1,
                __lane_types::Own,
                __lane_types::Bound,
                _L,
            >,
        {
            self.0.resume = __lane_types::Some(<Durability>::Own(value));
            LaneBuilder(self.0, __lane_types::PhantomData)
        }
        /**Gives the lane its `Own` resume handle.

The plain setter is required on `Lead`, `Worker`.*/
        #[inline]
        pub fn maybe_resume_own(
            mut self,
            value: __lane_types::Option<u32>,
        ) -> LaneBuilder<'a, _L, (_S0, __lane_types::Done)>
        where
            __private::Key: __lane_types::Resume<
                _S1,
                __lane_types::Own,
                __lane_types::Conditional,
                _L,
            >,
        {
            self.0.resume = __lane_types::Option::map(value, <Durability>::Own);
            LaneBuilder(self.0, __lane_types::PhantomData)
        }
    }
    impl<'a, _L, _S0, _S1> LaneBuilder<'a, _L, (_S0, _S1)> {
        /// Seals the lane's capabilities. Each cell that the lane sets must have been set.
        #[inline]
        #[must_use]
        pub fn build(self) -> self::Assembly<'a>
        where
            __private::Key: __lane_types::Settled<_S0, capability::gate, _L>,
            __private::Key: __lane_types::Resumed<_S1, _L>,
        {
            __lane_types::Draft::build(self.0)
        }
        /// Does what `build` does, and keeps the lane in the type, for a `Resolve` method.
        #[inline]
        pub fn ready(self) -> self::Ready<'a, _L>
        where
            __private::Key: __lane_types::Settled<_S0, capability::gate, _L>,
            __private::Key: __lane_types::Resumed<_S1, _L>,
        {
            __lane_types::Draft::ready(self.0)
        }
    }
    #[inline]
    fn __empty<'a, _L, _G0>(lane: Lane) -> LaneBuilder<'a, _L, _G0> {
        LaneBuilder(
            __lane_types::Draft::new(
                __private::Seal(()),
                Capabilities {
                    gate: __lane_types::None,
                },
                lane,
            ),
            __lane_types::PhantomData,
        )
    }
    /// For tests: a builder for `lane` that asks for nothing and takes anything.
    #[cfg(any(test))]
    pub fn fixture<'a>(
        lane: Lane,
    ) -> LaneBuilder<'a, __lane_types::Fixture, (__lane_types::Any, __lane_types::Any)> {
        __empty(lane)
    }
    impl lanes::Lead {
        /// Starts assembling this lane.
        #[inline]
        pub fn builder<'a>() -> LaneBuilder<
            'a,
            Self,
            (
                __lane_types::Bound,
                __lane_types::Handle<__lane_types::Own, __lane_types::Bound>,
            ),
        > {
            __empty(Lane::Lead)
        }
    }
    impl lanes::Worker {
        /// Starts assembling this lane.
        #[inline]
        pub fn builder<'a>() -> LaneBuilder<
            'a,
            Self,
            (
                __lane_types::Refused<__private::Reason0>,
                __lane_types::Handle<__lane_types::Own, __lane_types::Bound>,
            ),
        > {
            __empty(Lane::Worker)
        }
    }
    mod __private {
        pub struct Seal(pub(super) ());
        pub enum Key {}
        pub enum Reason0 {}
        #[diagnostic::on_unimplemented(
            message = "lane `{Self}` declines `{C}`: nobody is there to pause it",
            label = "remove this call",
            note = "to give it to the lane, change that posture in the declaration"
        )]
        pub trait Allows0<C> {}
        #[diagnostic::do_not_recommend]
        impl Allows0<Key> for Key {}
        impl<C, L: Allows0<C>> super::__lane_types::Explain<C, L> for Reason0 {}
    }
    /// The assembly sites: one method for each live lane that does not inherit.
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
    /// The one door: assembles `lane` at its site.
    pub fn resolve<'a, Host: self::Resolve<'a>>(
        host: Host,
        lane: Lane,
    ) -> __lane_types::Result<
        self::Assembly<'a>,
        __lane_types::ResolveError<Lane, Host::Error>,
    > {
        match lane {
            Lane::Lead => __lane_types::open(Host::r#lead(host)),
            Lane::Worker => __lane_types::open(Host::r#worker(host)),
            _ => __lane_types::refuse::<Capabilities<'a>, _, _, _>(lane),
        }
    }
}
