//! The HUD: the stations' labels, the current rig and movement, and the controls.

use glam::DVec3;
use sightline_camera::{Layer, Name, View, WorldQuery};
use sightline_engine::frame::Viewport;
use sightline_engine::input::{Action, Device};
use sightline_engine::ui::{Hud, Place};
use sightline_sim::level::Level;

use crate::kit::panels::{self, BODY, Hint, MARGIN, SHADE, SMALL};
use crate::sandbox::controls::{GO, JUMP, LOCK_ON, NEXT_MOVEMENT, NEXT_RIG, NEXT_STATE, SPRINT};
use crate::sandbox::rules::{Movement, State};

const LABEL_RANGE_M: f64 = 70.0;
/// From further away than this, a player's own character is marked.
const MARKER_DISTANCE_M: f64 = 15.0;

/// The text and the position of each marker that is named `label TEXT`.
pub(in crate::sandbox) struct Labels(Vec<(String, DVec3)>);

impl Labels {
    pub(super) fn of(level: &Level) -> Self {
        let markers = level.markers.iter();
        Self(
            markers
                .filter_map(|it| Some((it.name.strip_prefix("label ")?.to_owned(), it.position)))
                .collect(),
        )
    }

    pub(in crate::sandbox) fn write(&self, hud: &mut Hud, view: &View, world: &dyn WorldQuery) {
        let eye = view.pose.position;
        for (text, position) in &self.0 {
            if eye.distance(*position) < LABEL_RANGE_M
                && world.ray(eye, *position, Layer::Sight).is_none()
            {
                hud.text(Place::world(*position), BODY.backed(SHADE), text);
            }
        }
    }
}

pub(in crate::sandbox) fn write_status(
    hud: &mut Hud,
    rig: Option<&str>,
    movement: Movement,
    switch: Option<&Name>,
) {
    let (label, state) = switch.map_or(("", ""), |name| ("\nState: ", name.as_str()));
    let rig = rig.unwrap_or("your own");
    let text = format_args!("Rig: {rig}\nMovement: {}{label}{state}", movement.name());
    hud.text(Place::TOP_LEFT.offset(MARGIN, MARGIN), SMALL.backed(SHADE), text);
}

pub(in crate::sandbox) fn write_player(
    hud: &mut Hud,
    viewport: &Viewport,
    state: &State,
    device: Device,
) {
    let player = viewport.player.unwrap_or(0);
    let head = state.target(player).point(1.0);
    if viewport.view.pose.position.distance(head) > MARKER_DISTANCE_M {
        panels::player_marker(hud, head, player);
    }
    let [first, second]: [Action; 2] = match state.movement {
        Movement::Click => [GO, SPRINT],
        Movement::Drive | Movement::Side => [JUMP, SPRINT],
        _ => [JUMP, LOCK_ON],
    };
    let stick =
        if state.movement == Movement::Click { Hint::new("Pan", "WASD", "") } else { Hint::MOVE };
    panels::hints(
        hud,
        state.time_s,
        device,
        &[stick],
        &[first, second, NEXT_RIG, NEXT_STATE, NEXT_MOVEMENT],
    );
}
