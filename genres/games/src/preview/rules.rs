//! The preview's rules, which only advance its timeline.

use sightline_camera::WorldQuery;
use sightline_camera::clips::Clip;
use sightline_camera::query::EmptyWorld;
use sightline_sim::tick::{Outcome, Rules, Setup, SetupError, StateHash};

use super::Preview;
use super::scene::PreviewScene;
use crate::kit::transport::{Command, Playhead, Transport};

pub(super) struct PreviewRules {
    pub(super) preview: PreviewScene,
    transport: Transport,
}

impl Rules for PreviewRules {
    type Command = Command;
    type Snapshot = Playhead;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        let clip =
            setup.options.get(Preview::CLIP).map(|text| Clip::from_json(text)).transpose()?;
        let seconds = setup.option(Preview::SECONDS)?.unwrap_or_default();
        let transport = Transport::new(seconds, setup.switch(Preview::LOOP))?;
        Ok(Self { preview: PreviewScene::build(setup, clip)?, transport })
    }

    fn restart(&mut self) {
        self.transport.restart();
    }

    fn tick(&mut self, commands: &[Command]) {
        self.transport.tick(commands, Self::TICK_S);
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Playhead) {
        *snapshot = self.transport.at(alpha);
    }

    /// An empty world, so that collision never changes the authored path.
    fn world(&self) -> impl WorldQuery + '_ {
        EmptyWorld
    }

    fn outcome(&self, _player: usize) -> Outcome {
        self.transport.outcome()
    }

    fn hash(&self, hash: &mut StateHash) {
        self.transport.hash(hash);
    }
}
