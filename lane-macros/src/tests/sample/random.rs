//! Makes declarations in which each word suits its field, and leaves the rule for children to chance.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Cell, Expression, Field, Kind, Lane, MaxDepth, Parents, Posture, Sample, When, Word};

fn one_in(count: u8, rng: &mut Rng) -> bool {
    rng.u8(..count) == 0
}

impl Sample {
    pub(crate) fn random(fields: usize, rng: &mut Rng) -> Self {
        let count = rng.usize(2..6);
        let mut lanes: Vec<_> = (0..count).map(|row| lane(row, count, rng)).collect();
        for row in 1..count {
            let other = rng.usize(..count);
            if other != row && lanes[other].authority == lanes[row].authority && rng.bool() {
                lanes[row].continues = Some(other);
            }
        }
        let has_external = one_in(3, rng);
        let fields = (0..fields).map(|column| field(column, &lanes, has_external, rng));
        Self {
            has_external,
            fields: fields.collect(),
            lanes,
        }
    }
}

/// The first lane starts by itself.
fn lane(row: usize, count: usize, rng: &mut Rng) -> Lane {
    let is_detached = row > 0 && one_in(4, rng);
    let has_parents = row > 0 && !one_in(4, rng);
    let parents = has_parents.then(|| parents(row, count, is_detached, rng));
    let authority = if (is_detached || has_parents) && rng.bool() {
        "Parent"
    } else if one_in(6, rng) {
        "Redispatch"
    } else {
        "Own"
    };
    Lane {
        parents,
        is_detached,
        authority,
        continues: None,
    }
}

fn parents(row: usize, count: usize, is_detached: bool, rng: &mut Rng) -> Parents {
    let earlier = Some(rng.usize(..row));
    let everyone = (0..count).map(Some).chain([None]);
    let listed = everyone
        .filter(|&parent| parent == earlier || one_in(5, rng))
        .collect();
    let max_depth = match rng.u8(..4) {
        0 if !is_detached => MaxDepth::Literal(rng.usize(1..4)),
        1 if !is_detached => MaxDepth::Computed,
        _ => MaxDepth::Unlimited,
    };
    Parents { listed, max_depth }
}

fn field(column: usize, lanes: &[Lane], has_external: bool, rng: &mut Rng) -> Field {
    let kinds = [Kind::Slot, Kind::Slot, Kind::Slot, Kind::Flag, Kind::Value];
    let kind = rng.choice(kinds).unwrap();
    let mut field = Field {
        name: format!("f{column}"),
        kind,
        words: words(kind, has_external, rng),
        requires: None,
        cells: vec![Cell::default(); lanes.len()],
    };
    if !field.is_shared() {
        for (row, lane) in lanes.iter().enumerate() {
            field.cells[row] = Cell {
                posture: Some(field.random_posture(row, lane, rng)),
                escapes: row > 0 && one_in(12, rng),
            };
        }
    }
    field
}

fn words(kind: Kind, has_external: bool, rng: &mut Rng) -> BTreeSet<Word> {
    let effect = match rng.u8(..8) {
        0..3 if kind != Kind::Value => Some(Word::Power),
        3..6 => Some(Word::Restriction),
        6 => Some(Word::Neutral),
        _ if has_external && kind != Kind::Value => Some(Word::Neutral),
        _ => None,
    };
    let has_narrow = kind != Kind::Flag && rng.bool();
    let has_a_bearing = matches!(effect, Some(Word::Power | Word::Restriction));
    let is_replaceable = kind == Kind::Slot && has_a_bearing && one_in(4, rng);
    let may_change = effect != Some(Word::Restriction) || has_narrow || is_replaceable;
    let is_mutable = kind != Kind::Flag && may_change && one_in(3, rng);
    let sharing = match rng.u8(..16) {
        0 => Some(Word::Shared),
        1 => Some(Word::SharedByExpression),
        2 => Some(Word::Exclusive),
        _ => None,
    };
    let words = [
        effect,
        has_narrow.then_some(Word::Narrow),
        is_replaceable.then_some(Word::Replaceable),
        is_mutable.then_some(Word::Mutable),
        sharing,
    ];
    words.into_iter().flatten().collect()
}

impl Field {
    /// One that suits the field and the lane, whatever the other lanes hold.
    pub(super) fn random_posture(&self, row: usize, lane: &Lane, rng: &mut Rng) -> Posture {
        let mut expressions = vec![Expression::Literal, Expression::Context];
        if lane.parents.is_some() && !lane.is_detached {
            expressions.push(Expression::Parent);
        }
        let expression = rng.choice(expressions).unwrap();

        let mut postures = vec![Posture::Bound];
        if self.kind == Kind::Flag {
            postures.push(Posture::Fixed(Expression::Literal));
        } else if !self.is(Word::Mutable) || self.is(Word::Narrow) {
            postures.push(Posture::Fixed(expression));
        }
        if self.kind != Kind::Value {
            postures.extend([
                Posture::Conditional(When::Of(row), rng.bool().then_some(expression)),
                Posture::Conditional(When::Common, None),
                Posture::Conditional(When::Common, Some(Expression::Context)),
                Posture::Conditional(When::Common, Some(Expression::Literal)),
                Posture::Declined,
                Posture::Deferred,
            ]);
        }
        if row > 0 && !lane.is_detached && !self.is(Word::Exclusive) {
            postures.extend([Posture::Inherited, Posture::Inherited, Posture::Overridable]);
            if self.can_be_narrowed() {
                postures.extend([Posture::Narrowed; 2]);
            }
        }
        rng.choice(postures).unwrap()
    }

    fn can_be_narrowed(&self) -> bool {
        match self.kind {
            Kind::Value => self.is(Word::Narrow),
            Kind::Slot if self.is(Word::Restriction) => {
                self.is(Word::Narrow) || self.is(Word::Replaceable)
            }
            Kind::Slot | Kind::Flag => [Word::Power, Word::Restriction, Word::Neutral]
                .into_iter()
                .any(|word| self.is(word)),
        }
    }
}
