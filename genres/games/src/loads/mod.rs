//! Scenes that nobody plays: each loads one part of a GPU, as heavily as its count says.

mod crowd;
mod debris;
mod fill;
mod geometry;
mod rules;
mod shadows;
mod stress;

use glam::DVec3;
use sightline_camera::vr::{Head, PlaySpace};
use sightline_camera::{Brain, Frame, Pose, Target};
use sightline_engine::frame::{Game, Presenter};
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{Moment, Setup};

use rules::Choice;
pub use stress::Load;
use stress::Stress;

/// Each view looks in on the origin from one side.
const RIG: &str = r#"
[cameras.overlook]
follow = "origin"
lens = { vfov_deg = 45, near = 0.1, far = 1000 }
body = { kind = "follow", offset = [0, 18, 20], axes = "heading" }
aim = { kind = "look_at" }
"#;
/// Where whoever wears a headset stands. They look level, so it is low enough to see the scene.
const BALCONY: DVec3 = DVec3::new(0.0, 5.0, 20.0);

impl Load {
    /// Every load.
    pub const ALL: &[Self] =
        &[crowd::LOAD, debris::LOAD, fill::LOAD, geometry::LOAD, shadows::LOAD];
    /// What plays any of them, given its [`setup`](Self::setup).
    pub const GAME: Game = Game::new::<Bench>("load", "Load a GPU").with_rig(RIG);
}

struct Bench {
    scene: Scene,
    stress: Box<dyn Stress>,
    space: PlaySpace,
}

impl Presenter for Bench {
    type Rules = Choice;
    type Bot = ();

    const IS_FOR_HEADSET: bool = true;

    fn new(_setup: &Setup, choice: &Choice) -> Self {
        let (mut scene, mut space) = (Scene::default(), PlaySpace::default());
        let stress = (choice.load.build)(&mut scene, choice.count);
        let head = Head::flat(Pose::default(), 90.0, 1.0);
        space.update(&Target::at(BALCONY), &head, &Frame::new(0.0));
        Self { scene, stress, space }
    }

    fn scene(&self) -> &Scene {
        &self.scene
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, _moment: &Moment<'_, Choice>) {
        brain.cues_mut().set_target("origin", Target::at(DVec3::ZERO).facing(90.0 * index as f64));
    }

    fn play_space(&mut self) -> Option<&mut PlaySpace> {
        Some(&mut self.space)
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, Choice>) {
        self.stress.draw(list, moment.game_s);
    }
}
