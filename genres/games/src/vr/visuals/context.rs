//! The state that the drawing functions share.

use glam::Affine3A;
use sightline_camera::Pose;
use sightline_engine::ui::WorldText;
use sightline_sim::scene::DrawList;

use crate::kit::model::{DrawParams, Model};
use crate::vr::controls::Player;
use crate::vr::rules::{Layout, Round};

/// The draw list to fill, and the models and game state to fill it from.
pub(super) struct DrawContext<'a> {
    pub(super) list: &'a mut DrawList,
    pub(super) model: &'a Model,
    pub(super) lettering: &'a WorldText,
    pub(super) layout: &'a Layout,
    pub(super) round: &'a Round,
    pub(super) player: &'a Player,
}

impl DrawContext<'_> {
    pub(super) fn draw_part(&mut self, part: &str, pose: Pose) {
        let turn = Affine3A::from_quat(pose.rotation.as_quat());
        self.model.part(part).draw(self.list, &DrawParams::at(pose.position), turn);
    }

    pub(super) fn head(&self) -> Pose {
        self.player.space.place(self.player.head.pose())
    }
}
