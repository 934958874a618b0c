//! GPU stress scenes. Each loads one part of the GPU, in proportion to its count.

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

use rules::LoadRules;
use stress::Animation;
pub use stress::Load;

/// Each view looks at the origin from a different side.
const RIG: &str = r#"
[cameras.overlook]
follow = "origin"
lens = { vfov_deg = 45, near = 0.1, far = 1000 }
body = { kind = "follow", offset = [0, 18, 20], axes = "heading" }
aim = { kind = "look_at" }
"#;
/// Where a headset's player stands. It is low enough to see the scene while looking straight ahead.
const HEADSET_POSITION: DVec3 = DVec3::new(0.0, 5.0, 20.0);

impl Load {
    /// Every load.
    pub const ALL: &[Self] =
        &[crowd::LOAD, debris::LOAD, fill::LOAD, geometry::LOAD, shadows::LOAD];
    /// The game that runs any of them, given its [`setup`](Self::setup).
    pub const GAME: Game = Game::new::<LoadPresenter>("load", "Load a GPU").with_rig(RIG);
}

struct LoadPresenter {
    scene: Scene,
    animation: Box<dyn Animation>,
    space: PlaySpace,
}

impl Presenter for LoadPresenter {
    type Rules = LoadRules;
    type Bot = ();

    const IS_FOR_HEADSET: bool = true;

    fn new(_setup: &Setup, rules: &LoadRules) -> Self {
        let mut scene = Scene::default();
        // A load is a known amount of work.
        scene.keeps_full_detail = true;
        let mut space = PlaySpace::default();
        let animation = (rules.load.build)(&mut scene, rules.count);
        let head = Head::flat(Pose::default(), 90.0, 1.0);
        space.update(&Target::at(HEADSET_POSITION), &head, &Frame::new(0.0));
        Self { scene, animation, space }
    }

    fn scene(&self) -> &Scene {
        &self.scene
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, _moment: &Moment<'_, LoadRules>) {
        brain.cues_mut().set_target("origin", Target::at(DVec3::ZERO).facing(90.0 * index as f64));
    }

    fn play_space(&mut self) -> Option<&mut PlaySpace> {
        Some(&mut self.space)
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, LoadRules>) {
        self.animation.draw(list, moment.game_s);
    }
}
