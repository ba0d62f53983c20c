//! The system's events about people, harnesses and spaces.

use super::Router;
use super::access::space_id;
use crate::routing::Refusal;
use crate::routing::event::{Body, Event};
use crate::routing::state::{Keep, Participant, Profile, Room, SpaceKind};

impl Router {
    pub(super) fn update_roster(&mut self, event: &Event) -> Result<Keep, Refusal> {
        match &event.body {
            Body::PersonAdded { person_id, name } => self.add(Participant {
                id: person_id.clone(),
                name: name.clone(),
                harness: None,
            }),
            Body::HarnessAdded {
                harness_id,
                name,
                owner,
                autonomy,
                budget_usd,
            } => self.add(Participant {
                id: harness_id.clone(),
                name: Some(name.clone()),
                harness: Some(Profile {
                    owner: owner.clone(),
                    autonomy: *autonomy,
                    budget_usd: *budget_usd,
                }),
            }),
            Body::SpaceOpened {
                members,
                title,
                opened_by,
                direct,
            } => {
                let room = Room {
                    id: space_id(event)?.clone(),
                    kind: if *direct {
                        SpaceKind::Direct
                    } else {
                        SpaceKind::Group
                    },
                    title: title.clone(),
                    opened_by: opened_by.clone(),
                };
                self.directory.open(room, members)?;
                Ok(Keep::Lasting)
            }
            Body::SpaceJoined { participant_id } => {
                let space = self.directory.space(space_id(event)?)?;
                let who = self.directory.participant(participant_id)?;
                self.directory.join(space, who)?;
                Ok(Keep::Recent)
            }
            Body::SpaceLeft { participant_id } => {
                let space = self.directory.space(space_id(event)?)?;
                let who = self.directory.participant(participant_id)?;
                self.directory.leave(space, who);
                Ok(Keep::Recent)
            }
            _ => Err(Refusal::WrongSender {
                sender: event.actor.kind,
                allowed: event.body.senders(),
            }),
        }
    }

    fn add(&mut self, participant: Participant) -> Result<Keep, Refusal> {
        if self.runs.find_child(&participant.id).is_some() {
            let participant_id = participant.id;
            return Err(Refusal::ParticipantExists { participant_id });
        }
        self.directory.add(participant)?;
        Ok(Keep::Lasting)
    }
}
