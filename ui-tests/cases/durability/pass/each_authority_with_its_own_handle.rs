#![deny(unused_must_use)]

use lane_types::durability::{Ending, Error, MemoryStore, Opened, Records};
use turn::lanes::{Child, Lead};

#[lane_types::lane_matrix]
mod turn {
    use lane_types::durability::{ParentWriter, ResumePoint};

    #[capabilities]
    pub struct Capabilities {
        pub budget: Option<u32>,
    }

    #[resume]
    pub enum Durability {
        Own(ResumePoint<u32>),
        Parent(ParentWriter<u32>),
    }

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
    let mut handle = match assembly.into_parts().1.unwrap() {
        turn::Durability::Own(point) => point.into_any(),
        turn::Durability::Parent(writer) => writer.into_any(),
    };
    handle.commit(1)?;
    handle.complete()
}

pub fn main() -> Result<(), Error> {
    let records = Records::new(MemoryStore::default());
    let point = match records.open::<u32, Lead>("chat")? {
        Opened::Fresh(point) => point,
        Opened::Leftovers(leftovers) => leftovers.carry_on()?,
    };
    turn(
        Lead::builder()
            .budget(1)
            .resume_own(point.into_authority())
            .build(),
    )?;

    let mut writer = records.open::<u32, Child>("chat/child")?.start_fresh()?;
    let reader = writer.reader();
    turn(
        Child::builder()
            .budget(1)
            .resume_parent(writer.into_authority())
            .build(),
    )?;
    assert_eq!(reader.wait()?.ending, Ending::Completed);
    Ok(())
}
