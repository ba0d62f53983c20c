//! The `route` command's router: in memory, or in a store.

use std::path::Path;

use lane_types::routing::{Event, Outcome, Refusal, Router, Settings, StoredRouter};

use crate::{Fallible, commands::store};

const KEY: &str = "router";

pub(super) enum AnyRouter {
    InMemory(Router),
    Stored(StoredRouter),
}

impl AnyRouter {
    pub(super) fn open(store: Option<&Path>) -> Fallible<Self> {
        Ok(match store {
            Some(place) => Self::Stored(StoredRouter::open(&store::create(place)?, KEY)?),
            None => Self::InMemory(Router::default()),
        })
    }

    pub(super) fn get(&self) -> &Router {
        match self {
            Self::InMemory(router) => router,
            Self::Stored(stored) => stored.router(),
        }
    }

    pub(super) fn set_settings(&mut self, settings: Settings) -> Fallible<()> {
        match self {
            Self::InMemory(router) => router.set_settings(settings),
            Self::Stored(stored) => stored.set_settings(settings)?,
        }
        Ok(())
    }

    pub(super) fn apply_all<'a>(
        &mut self,
        events: impl Iterator<Item = &'a Event>,
    ) -> Fallible<Vec<Result<Outcome, Refusal>>> {
        Ok(match self {
            Self::InMemory(router) => events.map(|event| router.apply(event)).collect(),
            Self::Stored(stored) => stored.apply_all(events)?,
        })
    }

    pub(super) fn close(self) -> Fallible<()> {
        if let Self::Stored(stored) = self {
            stored.close()?;
        }
        Ok(())
    }
}
