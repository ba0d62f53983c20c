// What `tests/crates/rustdoc.rs` documents, as a library and as a binary.

pub trait Gate {}

pub struct Host {
    pub client: u8,
}

pub struct Log<L>(std::marker::PhantomData<L>);

impl<L> renamed::EraseLane for Log<L> {
    type Erased = Log<renamed::AnyLane>;

    fn erase_lane(self) -> Self::Erased {
        Log(std::marker::PhantomData)
    }
}

#[renamed::lane_matrix(crate = renamed, witnesses, external = "embedders", fixtures(true))]
pub mod turn {
    use super::Host;

    #[context]
    pub type Context<'a> = &'a Host;

    #[capabilities]
    pub struct Capabilities<'a> {
        #[capability(shared = context.client)]
        pub client: u8,
        /// Pauses the turn.
        #[capability(restriction)]
        pub gate: Option<&'a dyn super::Gate>,
        #[capability(neutral, mutable)]
        pub r#type: Option<Vec<u8>>,
        #[capability(power)]
        pub web: bool,
    }

    #[resume]
    pub type Resume<L> = super::Log<L>;

    #[lanes]
    pub enum Lane {
        /// The lead, which a [`Host`] starts.
        ///
        /// It waits at a [`super::Gate`], and starts [a fork](Self::Fork).
        #[resume(Own)]
        #[bound(gate, r#type)]
        #[conditional(web, when = "the person allows it")]
        Lead,

        /**
        A child.

        It has a *second* paragraph, and a [dead link](Nowhere).
        */
        #[allow(rustdoc::broken_intra_doc_links)]
        #[parents(Lead)]
        #[resume(Parent)]
        #[inherited(gate, r#type, web)]
        Fork,
    }
}
