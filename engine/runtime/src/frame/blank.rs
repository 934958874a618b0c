//! An empty game with no views, which a host shows its own panels over.

use sightline_camera::query::EmptyWorld;
use sightline_camera::{Brain, WorldQuery};
use sightline_sim::scene::{Color, DrawList, Environment, Scene};
use sightline_sim::tick::{Moment, Outcome, Rules, Setup, SetupError, StateHash};

use super::interface::presenter::Presenter;

pub(super) struct Blank(Scene);

impl Presenter for Blank {
    type Rules = BlankRules;
    type Bot = ();

    fn new(_: &Setup, _: &BlankRules) -> Self {
        let mut scene = Scene::default();
        scene.environment = Environment::plain(Color::BLACK);
        Self(scene)
    }

    fn scene(&self) -> &Scene {
        &self.0
    }

    fn brains(&self, _players: usize) -> usize {
        0
    }

    fn cues(&mut self, _: usize, _: &mut Brain, _: &Moment<'_, BlankRules>) {}

    fn draw(&mut self, _: &mut DrawList, _: &Moment<'_, BlankRules>) {}
}

pub(super) struct BlankRules;

impl Rules for BlankRules {
    type Command = ();
    type Snapshot = ();

    fn new(_: &Setup) -> Result<Self, SetupError> {
        Ok(Self)
    }

    fn restart(&mut self) {}

    fn tick(&mut self, _: &[()]) {}

    fn interpolate(&mut self, _: f64, (): &mut ()) {}

    fn world(&self) -> impl WorldQuery + '_ {
        EmptyWorld
    }

    fn outcome(&self, _: usize) -> Outcome {
        Outcome::Running
    }

    fn hash(&self, _: &mut StateHash) {}
}
