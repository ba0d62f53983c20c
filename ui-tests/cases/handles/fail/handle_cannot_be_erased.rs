//~ the resume handle `Log<_L>` does not implement `EraseLane`

pub struct Log<L>(std::marker::PhantomData<L>);

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {}

    #[resume]
    pub type Resume<L> = super::Log<L>;

    #[lanes]
    pub enum Lane {
        #[resume(Own)]
        Lead,

        #[resume(Own)]
        Helper,
    }
}

fn main() {}
