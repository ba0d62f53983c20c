#![deny(unused_must_use)]

use lane_types::durability::{Ending, Error, MemoryStore, Opened, Records};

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

fn main() -> Result<(), Error> {
    let records = Records::new(MemoryStore::default());
    let point = match records.own("chat", "lead")? {
        Opened::Fresh(point) => point,
        Opened::Leftovers(leftovers) => leftovers.carry_on()?,
    };
    turn(
        turn::lanes::Lead::builder()
            .budget(1)
            .resume_own(point)
            .build(),
    )?;

    let (writer, reader) = records.parent("chat/child", "child")?;
    turn(
        turn::lanes::Child::builder()
            .budget(1)
            .resume_parent(writer)
            .build(),
    )?;
    assert_eq!(reader.wait()?.ending, Ending::Completed);
    Ok(())
}
