//! What is drawn. All that a player must read stands in the world, since a headset has no screen.

mod boards;
mod body;
mod props;

use glam::Affine3A;
use sightline_assets::models;
use sightline_camera::Pose;
use sightline_engine::input::Device;
use sightline_engine::ui::{Hud, Icon, Lettering, Place};
use sightline_sim::level::Level;
use sightline_sim::scene::{Color, DrawList, Environment, Scene};

use super::controls::{Player, Preview};
use super::rules::{Course, Round};
use crate::kit::dressing::Dressing;
use crate::kit::model::{Model, Showing};
use crate::kit::panels::{BODY, CREAM, SMALL};

const SHADE: Color = Color::hex(0x1B1830).with_alpha(0.7);

/// The level's scene, with the game's own models added to it.
pub(super) struct Stage {
    pub(super) scene: Scene,
    model: Model,
    lettering: Lettering,
    dressing: Dressing,
}

/// What each part of the picture is drawn with, and from.
struct Easel<'a> {
    list: &'a mut DrawList,
    model: &'a Model,
    lettering: &'a Lettering,
    course: &'a Course,
    round: &'a Round,
    player: &'a Player,
}

impl Easel<'_> {
    fn put(&mut self, part: &str, pose: Pose) {
        let turn = Affine3A::from_quat(pose.rotation.as_quat());
        self.model.part(part).draw(self.list, &Showing::at(pose.position), turn);
    }

    fn head(&self) -> Pose {
        self.player.space.place(self.player.head.pose())
    }
}

impl Stage {
    pub(super) fn new(level: &Level) -> Self {
        let mut scene = level.scene.clone();
        dawn(&mut scene.environment);
        let (model, lettering) =
            (Model::carve(&mut scene, models::RANGE, &[]), Lettering::new(&mut scene));
        Self { dressing: Dressing::new(&mut scene, level), scene, model, lettering }
    }

    pub(super) fn draw(
        &self,
        list: &mut DrawList,
        course: &Course,
        round: &Round,
        player: &Player,
        is_preview: bool,
    ) {
        self.dressing.draw(list, round.time_s);
        let mut easel =
            Easel { list, model: &self.model, lettering: &self.lettering, course, round, player };
        easel.props();
        easel.body();
        easel.boards(is_preview);
    }
}

/// A spring morning, with mist on the lake.
fn dawn(environment: &mut Environment) {
    let Environment { sun, sky, fog, .. } = environment;
    (sun.color, sun.intensity, sun.shadow_distance_m) = (Color::hex(0xFFE0C8), 1.3, 50.0);
    (sky.zenith, sky.horizon) = (Color::hex(0x4C7FD6), Color::hex(0xFFCDC4));
    (sky.light, sky.bounce) = (Color::hex(0xB0B4E6), Color::hex(0xB09A9C));
    fog.color = Color::hex(0xE2CCE0);
}

/// The desktop's HUD. In a preview, `device` is what the player holds.
pub(super) fn write_hud(hud: &mut Hud, round: &Round, device: Option<Device>) {
    let clock = format_args!("{:.0} s    {} points", round.left_s.ceil(), round.score);
    hud.text(Place::TOP.offset(0.0, 14.0), BODY.bold().backed(SHADE), clock);
    let Some(device) = device else { return };
    hud.icon(Place::CENTER, Icon::Dot, 6.0, CREAM);
    let note = SMALL.backed(SHADE);
    hud.text(Place::TOP_LEFT.offset(14.0, 14.0), note, "Desktop preview");
    let controls = std::fmt::from_fn(|f| {
        let mut actions = Preview::ACTIONS.iter();
        actions.try_for_each(|action| writeln!(f, "{}:  {}", action.label(device), action.name()))
    });
    hud.text(Place::BOTTOM_LEFT.offset(14.0, -14.0), note, controls);
}
