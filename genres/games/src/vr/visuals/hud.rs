//! The 2D HUD of the desktop window. A headset never shows it.

use sightline_engine::input::Device;
use sightline_engine::ui::{Hud, Icon, Place};
use sightline_sim::scene::Color;

use crate::kit::panels::{self, BODY, CREAM, SMALL};
use crate::vr::controls::Preview;
use crate::vr::rules::Round;

const SHADE: Color = Color::hex(0x1B1830).with_alpha(0.7);

/// `device` is the player's input device in the preview, and `None` with a headset.
pub(crate) fn write(hud: &mut Hud, round: &Round, device: Option<Device>) {
    let clock = format_args!("{:.0} s    {} points", round.left_s.ceil(), round.score);
    hud.text(Place::TOP.offset(0.0, 14.0), BODY.bold().backed(SHADE), clock);
    let Some(device) = device else { return };
    hud.icon(Place::CENTER, Icon::Dot, 6.0, CREAM);
    let note = SMALL.backed(SHADE);
    hud.text(Place::TOP_LEFT.offset(14.0, 14.0), note, "Desktop preview");
    panels::hints(hud, round.time_s, device, &[], Preview::ACTIONS);
}
