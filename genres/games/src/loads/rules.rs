//! A stress scene has no simulation. Its rules only hold which scene it is, and its count.

use sightline_camera::WorldQuery;
use sightline_camera::query::EmptyWorld;
use sightline_sim::tick::{Outcome, Rules, Setup, SetupError, StateHash};

use super::stress::{COUNT, Load, NAME};

pub(super) struct LoadRules {
    pub(super) load: &'static Load,
    pub(super) count: u32,
}

impl Rules for LoadRules {
    type Command = ();
    type Snapshot = ();

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        let name: String = setup.option(NAME)?.unwrap_or_default();
        let load = Load::ALL.iter().find(|load| load.name == name);
        let load = load.ok_or_else(|| format!("there is no load called `{name}`"))?;
        let count = setup.option(COUNT)?.unwrap_or(load.default_count);
        if !(1..=load.max_count).contains(&count) {
            return Err(format!("{name} takes a --count from 1 to {}", load.max_count).into());
        }
        Ok(Self { load, count })
    }

    fn restart(&mut self) {}

    fn tick(&mut self, _: &[()]) {}

    fn interpolate(&mut self, _: f64, (): &mut ()) {}

    fn world(&self) -> impl WorldQuery + '_ {
        EmptyWorld
    }

    fn outcome(&self, _player: usize) -> Outcome {
        Outcome::Running
    }

    fn hash(&self, hash: &mut StateHash) {
        hash.add((self.load.name, self.count));
    }
}
