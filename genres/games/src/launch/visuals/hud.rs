//! The HUD: the current phase, the height or the distance to the port, and the timeline.

use sightline_engine::input::Device;
use sightline_engine::ui::{Hud, Place};

use crate::kit::panels::{BODY, EMPTY, ICON_SPACING, MARGIN, SMALL};
use crate::launch::flight::{PHASES, Phase};
use crate::launch::rules::Snapshot;

pub(crate) fn write(hud: &mut Hud, snapshot: &Snapshot, device: Device) {
    let Snapshot { playhead, flight_state, .. } = snapshot;
    let label = match PHASES.at(playhead.time_s).phase {
        Phase::Hold => "Ignition",
        Phase::Climb => "Climb",
        Phase::Staging => "Staging",
        Phase::Match => "Matching the spin",
        Phase::Approach => "Approach",
        Phase::Docked => "Docked",
        Phase::Burst => "Tank burst",
    };
    let corner = Place::TOP_LEFT.offset(MARGIN, MARGIN);
    hud.text(corner, BODY.bold().backed(EMPTY), label);
    let height_km = flight_state.height_m / 1000.0;
    let speed = flight_state.velocity.length();
    let below = corner.offset(0.0, 1.5 * ICON_SPACING);
    let gap_m = flight_state.ship.position.distance(flight_state.port.position);
    if PHASES.since_s(Phase::Staging, playhead.time_s) < 0.0 {
        hud.text(below, SMALL.backed(EMPTY), format_args!("{height_km:.2} km up, {speed:.0} m/s"));
    } else {
        hud.text(below, SMALL.backed(EMPTY), format_args!("{gap_m:.3} m from the port"));
    }
    playhead.write(hud, PHASES.starts().map(|(_, start_s)| start_s), device);
}
