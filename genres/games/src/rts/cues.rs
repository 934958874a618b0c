//! The cues that the game publishes to its camera: the map's bounds, the selection and the player's
//! camera requests.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::math::smoothstep;
use sightline_camera::{Cues, Target};

use super::controls::Controller;
use super::rules::{CORNERS, Round, Terrain, UnitKind, weighted_robust_center};

/// The trauma from a destroyed tower or base.
const TOWER_TRAUMA: f64 = 0.6;
const BASE_TRAUMA: f64 = 1.0;
/// The distance from the camera at which trauma falls to half.
const TRAUMA_FALLOFF_M: f64 = 80.0;
/// The height of a unit. A following camera must keep this point in view.
const UNIT_HEIGHT_M: f64 = 1.8;
/// A unit that dies counts less and less toward the selection's centre, for this long.
const DEATH_FADE_S: f64 = 1.5;

/// The selected units in one frame.
#[derive(Clone, Copy)]
struct SelectionSummary {
    /// Their count and the sum of their slots, including the dead, and whether any still counts.
    /// These change when the centre jumps.
    fingerprint: (usize, usize, bool),
    center: DVec3,
}

/// Publishes the game's state to one player's brain.
#[derive(Default)]
pub(super) struct CuePublisher {
    last_selection: Option<SelectionSummary>,
    /// The game time of the last frame.
    last_frame_s: f64,
}

impl CuePublisher {
    /// `eye` is the camera's position in the last frame.
    pub(super) fn publish(
        &mut self,
        cues: &mut Cues,
        side: usize,
        controller: &Controller,
        round: &Round,
        terrain: &Terrain,
        eye: DVec3,
    ) {
        let [south_west, north_east, south_east, north_west] =
            CORNERS.map(|sign| sign * terrain.half());
        cues.set_bounds("level", [south_west, south_east, north_east, north_west]);
        self.publish_selection(cues, side, round, terrain);

        cues.set_state("grab", controller.is_dragging);
        cues.set_state("center", controller.is_following);
        cues.set_signal("save_bookmark", controller.save_bookmark as f64);
        cues.set_signal("bookmark", controller.recall_bookmark as f64);
        match controller.minimap_press {
            Some(point) => cues.set_target("mark", Target::at(terrain.ground(point))),
            None => cues.remove_target("mark"),
        }

        // Shake when the interpolated time passes a building's destruction, which is when its
        // explosion is first drawn.
        let since_s = round.time_s - std::mem::replace(&mut self.last_frame_s, round.time_s);
        for building in (0..round.sides.len()).flat_map(|side| round.buildings(side)) {
            if !building.is_alive()
                && (0.0..since_s).contains(&building.health.since_hurt_s(round.time_s))
            {
                let trauma =
                    if building.kind == UnitKind::Base { BASE_TRAUMA } else { TOWER_TRAUMA };
                cues.add_trauma(
                    trauma / (1.0 + (building.position.distance(eye) / TRAUMA_FALLOFF_M).powi(2)),
                );
            }
        }
    }

    /// Publishes `player`: the centre of the selection or, with none, of the player's buildings.
    fn publish_selection(
        &mut self,
        cues: &mut Cues,
        side: usize,
        round: &Round,
        terrain: &Terrain,
    ) {
        let selected = round.slots(side).filter(|slot| round.units[*slot].selected);
        let weighted = selected.clone().map(|slot| &round.units[slot]).map(|unit| {
            let dead_s = if unit.is_alive() { 0.0 } else { unit.health.since_hurt_s(round.time_s) };
            (unit, smoothstep(DEATH_FADE_S, 0.0, dead_s))
        });
        let selection_center = weighted_robust_center(weighted);
        let fingerprint = (selected.clone().count(), selected.sum(), selection_center.is_some());
        let buildings = round.buildings(side);
        let home =
            buildings.iter().map(|it| it.position.xz()).sum::<DVec2>() / buildings.len() as f64;
        let center = terrain.ground(selection_center.unwrap_or(home)) + DVec3::Y * UNIT_HEIGHT_M;
        // The centre jumps when the selection changes. That is not real motion, so
        // publish it as a correction, which a following camera smooths out.
        if let Some(last) = self.last_selection
            && last.fingerprint != fingerprint
        {
            cues.correct("player", center - last.center);
        }
        self.last_selection = Some(SelectionSummary { fingerprint, center });
        cues.set_target("player", Target::at(center));
    }
}
