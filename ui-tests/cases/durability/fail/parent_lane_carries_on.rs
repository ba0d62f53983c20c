//~ cannot carry on
use lane_types::durability::{Error, Leftovers};
use turn::lanes::Child;

#[lane_types::lane_matrix]
mod turn {
    #[capabilities]
    pub struct Capabilities {
        pub budget: Option<u32>,
    }

    #[resume]
    pub type Resume<L> = lane_types::durability::Handle<u32, L>;

    #[lanes]
    pub enum Lane {
        #[detached(reason = "a tool starts it")]
        #[resume(Parent)]
        #[bound(budget)]
        Child,
    }
}

fn again(leftovers: Leftovers<u32, Child>) -> Result<turn::Resume<Child>, Error> {
    leftovers.carry_on()
}

fn main() {}

// Fix: start fresh, since a parent reports on each attempt and none is resumed.
