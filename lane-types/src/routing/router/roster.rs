//! The system's events about people, harnesses and spaces.

use super::access::{space_id, wrong_sender};
use super::change::Change;
use super::{Router, Rules};
use crate::routing::event::{ActorKind, Body, Delivery, Event};
use crate::routing::state::{Key, Participant, Profile, Space, SpaceInfo, SpaceKind};
use crate::routing::{ParticipantId, Refusal};

impl Router {
    pub(super) fn check_roster<'a>(
        &self,
        event: &'a Event,
        rules: Rules,
    ) -> Result<Change<'a>, Refusal> {
        let directory = &self.directory;
        match &event.body {
            Body::PersonAdded { person_id, name } => {
                self.check_add(person_id, name.as_deref(), None)
            }
            Body::HarnessAdded {
                harness_id,
                name,
                owner,
                autonomy,
                budget_usd,
            } => {
                let profile = Profile {
                    owner: owner.clone(),
                    autonomy: *autonomy,
                    budget_usd: *budget_usd,
                };
                self.check_add(harness_id, Some(name), Some(profile))
            }
            Body::HarnessRemoved { harness_id } => {
                let harness = directory.actor(ActorKind::Harness, harness_id)?;
                Ok(Change::RemoveHarness(harness))
            }
            Body::SpaceOpened {
                members,
                title,
                opened_by,
                direct,
            } => {
                let info = SpaceInfo {
                    id: space_id(event)?.clone(),
                    kind: if *direct {
                        SpaceKind::Direct
                    } else {
                        SpaceKind::Group
                    },
                    title: title.clone(),
                    opened_by: opened_by.clone(),
                    minted: false,
                };
                let members = directory.check_open(&info, members)?;
                Ok(Change::OpenSpace(info, members))
            }
            Body::SpaceJoined { participant_id } => {
                let space = directory.open_space(space_id(event)?)?;
                let who = directory.participant(participant_id)?;
                directory.check_join(space, who)?;
                Ok(Change::Join(space, who))
            }
            Body::SpaceLeft { participant_id } => {
                let space = directory.space(space_id(event)?)?;
                Ok(Change::Leave(space, directory.participant(participant_id)?))
            }
            Body::SpaceClosed => {
                let space = directory.open_space(space_id(event)?)?;
                Ok(Change::CloseSpace(space, rules))
            }
            _ => Err(wrong_sender(event)),
        }
    }

    fn check_add<'a>(
        &self,
        id: &ParticipantId,
        name: Option<&str>,
        profile: Option<Profile>,
    ) -> Result<Change<'a>, Refusal> {
        if self.runs.find_child(id).is_some() {
            return Err(Refusal::ParticipantExists {
                participant_id: id.clone(),
            });
        }
        self.directory.check_add(id, profile.as_ref())?;
        let participant = Participant::new(id.clone(), name.map(Into::into), profile);
        Ok(Change::Add(participant.into()))
    }

    /// Its runs fail, so that their leads learn why. Their lanes have no one left to report to.
    pub(super) fn remove_harness(&mut self, harness: Key<Participant>, out: &mut Vec<Event>) {
        for run in self.directory[harness].runs.clone() {
            if self.runs[run].is_live() {
                self.fail_and_tell(run, "its harness was removed".into(), out);
            }
            for lane in self.runs[run].opened.clone() {
                if self.runs[lane].is_owed() {
                    self.deliver(lane, Delivery::Failed, out);
                }
                let reason = "the harness of a lead above it was removed";
                self.cancel(lane, Some(reason), out);
            }
        }
        self.directory.remove(harness);
    }

    pub(super) fn close_space(&mut self, space: Key<Space>, rules: Rules, out: &mut Vec<Event>) {
        const REASON: Option<&str> = Some("a space that it depends on was closed");

        for key in self.directory[space].runs.clone() {
            let run = &mut self.runs[key];
            // A lane that was only shown here, by `link_to`, loses the link and goes on.
            if let Some(lane) = &mut run.lane
                && run.space != space
                && lane.also_linked == Some(space)
            {
                lane.also_linked = None;
                self.directory[space].runs.remove(&key);
                continue;
            }
            // An ended run may still have live lanes below it.
            if run.is_live() || rules == Rules::Current {
                self.cancel(key, REASON, out);
            }
        }
        self.directory.close(space);
    }
}
