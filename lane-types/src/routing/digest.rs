//! A short sum of an event, which tells it from a different one with the same key or task id.
//!
//! Snapshots hold these sums, so they must be the same in every release and on every platform.
//! That rules out `Hash`.

use serde_json::Value;

use super::event::{Assignee, Body, Event, Task};
use super::stable_json::stable_json;

pub(super) fn of(event: &Event) -> u32 {
    let mut sum = Sum(0);
    sum.text(event.run_id.as_deref());
    match &event.body {
        // A task is the same from whichever space its run sends it.
        Body::Task(task) => sum.task(task),
        body => {
            sum.text(event.space_id.as_deref());
            sum.body(body);
        }
    }
    // Many stores keep numbers as doubles, which cannot hold 64 bits.
    (sum.0 >> 32) as u32
}

struct Sum(u64);

impl Sum {
    fn body(&mut self, body: &Body) {
        match body {
            // By far the most frequent, and JSON would cost as much as the rest of applying it.
            Body::Usage { scope, cost } => {
                self.word(*scope as u64);
                if let Some(cost) = cost {
                    self.bytes(&cost.usd.nanos().to_le_bytes());
                    self.word(cost.estimated.into());
                }
            }
            _ => self.bytes(&stable_json(body)),
        }
    }

    fn task(&mut self, task: &Task) {
        let Task {
            task_id,
            to,
            on_behalf_of,
            goal,
            label,
            home,
            link_to,
            autonomy,
            origin,
            constraints,
            deadline,
        } = task;
        let (specialist, child) = match to {
            Assignee::Specialist(id) => (Some(&**id), None),
            Assignee::Child { label } => (None, Some(&**label)),
        };
        // Stored digests depend on this order.
        self.text(Some(task_id));
        self.text(Some(goal));
        self.text(specialist);
        self.text(child);
        self.text(on_behalf_of.as_deref());
        self.text(label.as_deref());
        self.text(home.as_deref());
        self.text(link_to.as_deref());
        self.word(autonomy.map_or(u64::MAX, |level| u8::from(level).into()));
        // The order of an object's keys, and `null` for an absent field, make no difference.
        for part in [origin, constraints, deadline] {
            match part {
                None | Some(Value::Null) => self.text(None),
                Some(value) => {
                    let mut sorted = value.clone();
                    sorted.sort_all_objects();
                    self.bytes(&stable_json(&sorted));
                }
            }
        }
    }

    fn text(&mut self, text: Option<&str>) {
        match text {
            Some(text) => self.bytes(text.as_bytes()),
            None => self.word(u64::MAX),
        }
    }

    fn bytes(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        self.word(bytes.len() as u64);
        for &word in words {
            self.word(u64::from_le_bytes(word));
        }
        let mut last_word = 0;
        for &byte in rest {
            last_word = (last_word << 8) | u64::from(byte);
        }
        self.word(last_word);
    }

    fn word(&mut self, word: u64) {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = (self.0 ^ word).wrapping_add(1).wrapping_mul(ODD);
        self.0 = (mixed ^ (mixed >> 32)).wrapping_mul(ODD);
    }
}
