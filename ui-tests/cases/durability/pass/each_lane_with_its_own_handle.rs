#![deny(unused_must_use)]

use lane_types::durability::{Ending, Error, MemoryStore, Opened, Records};
use turn::lanes::{Child, Lead};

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
        #[resume(Own)]
        #[bound(budget)]
        Lead,

        #[detached(reason = "a tool starts it")]
        #[resume(Parent)]
        #[bound(budget)]
        Child,
    }
}

fn turn(assembly: turn::Assembly) -> Result<(), Error> {
    let mut handle = assembly.into_parts().1.unwrap();
    handle.commit(1)?;
    handle.complete()
}

pub fn main() -> Result<(), Error> {
    let records = Records::new(MemoryStore::default());
    let point = match records.open::<u32, Lead>("chat")? {
        Opened::Fresh(point) => point,
        Opened::Leftovers(leftovers) => leftovers.carry_on()?,
    };
    turn(Lead::builder().budget(1).resume_own(point).build())?;

    let mut writer = records.open::<u32, Child>("chat/child")?.start_fresh()?;
    let reader = writer.reader();
    turn(Child::builder().budget(1).resume_parent(writer).build())?;
    assert_eq!(reader.wait()?.ending, Ending::Completed);
    Ok(())
}
