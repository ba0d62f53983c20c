//! The slips that an author makes.

use fastrand::Rng;

use super::{Kind, MaxDepth, Posture, Sample, Word};

impl Sample {
    /// Changes one thing, which is a mistake more often than not.
    pub(crate) fn make_a_mistake(&mut self, rng: &mut Rng) {
        let row = rng.usize(..self.lanes.len());
        let lane = &mut self.lanes[row];
        let column = rng.usize(..self.fields.len());
        let next_field = self.fields[(column + 1) % self.fields.len()].name.clone();
        let field = &mut self.fields[column];
        let is_shared = field.is_shared();
        match rng.u8(..14) {
            0..2 => field.cells[row].posture = None,
            2..6 if !is_shared => {
                field.cells[row].posture = Some(field.random_posture(row, lane, rng));
            }
            6 if !is_shared => field.cells[row].escapes ^= true,
            7 | 8 => {
                let missing = rng.choice(&field.words).copied();
                field.words.retain(|&word| Some(word) != missing);
            }
            9 if field.kind != Kind::Flag && !is_shared => {
                field
                    .words
                    .extend(rng.choice([Word::Mutable, Word::Exclusive]));
            }
            10 => field.requires = Some(next_field),
            11 if field.kind == Kind::Value && !is_shared => {
                field.cells[row].posture = Some(Posture::Declined);
            }
            12 => lane.is_detached ^= true,
            _ => match &mut lane.parents {
                Some(parents) if !lane.is_detached => parents.max_depth = MaxDepth::Literal(1),
                _ if lane.continues.is_none() => lane.authority = "Parent",
                _ => {}
            },
        }
    }
}
