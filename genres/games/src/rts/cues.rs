//! What the game tells the camera: where the map ends, and what the player's hands are asking for.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::{Cues, Target};

use super::controls::Hands;
use super::rules::{CORNERS, Kind, Round, Terrain, heart_of};

/// The shake for the fall of a tower and of a base, and the distance at which half of it is felt.
const TOWER_TRAUMA: f64 = 0.6;
const BASE_TRAUMA: f64 = 1.0;
const FELT_M: f64 = 80.0;
/// The height of a unit: what a follow must keep in sight.
const TALL_M: f64 = 1.8;

/// Publishes for one player, and remembers what it has said.
#[derive(Default)]
pub(super) struct Herald {
    /// Which units were selected, as their number and the sum of their slots; and their middle.
    selection: Option<((usize, usize), DVec3)>,
    told_s: f64,
}

impl Herald {
    /// `eye` is where the player was looking from.
    pub(super) fn publish(
        &mut self,
        cues: &mut Cues,
        side: usize,
        hands: &Hands,
        round: &Round,
        terrain: &Terrain,
        eye: DVec3,
    ) {
        let [south_west, north_east, south_east, north_west] =
            CORNERS.map(|sign| sign * terrain.half());
        cues.set_bounds("level", [south_west, south_east, north_east, north_west]);
        self.publish_selection(cues, side, round, terrain);

        cues.set_state("grab", hands.grabs);
        cues.set_state("center", hands.follows);
        cues.set_signal("save_bookmark", hands.saves as f64);
        cues.set_signal("bookmark", hands.recalls as f64);
        match hands.mark {
            Some(mark) => cues.set_target("mark", Target::at(terrain.ground(mark))),
            None => cues.remove_target("mark"),
        }

        let since_s = round.time_s - std::mem::replace(&mut self.told_s, round.time_s);
        for ruin in (0..round.sides.len()).flat_map(|side| round.buildings(side)) {
            if !ruin.is_alive() && (0.0..since_s).contains(&ruin.health.since_hurt_s(round.time_s))
            {
                let trauma = if ruin.kind == Kind::Base { BASE_TRAUMA } else { TOWER_TRAUMA };
                cues.add_trauma(trauma / (1.0 + (ruin.at.distance(eye) / FELT_M).powi(2)));
            }
        }
    }

    /// `player` is the middle of what is selected, or with nothing, the yard before the base.
    fn publish_selection(
        &mut self,
        cues: &mut Cues,
        side: usize,
        round: &Round,
        terrain: &Terrain,
    ) {
        let is_selected =
            |slot: &usize| round.units[*slot].selected && round.units[*slot].is_alive();
        let selected = round.slots(side).filter(is_selected);
        let who = (selected.clone().count(), selected.clone().sum());
        let heart = heart_of(selected.map(|slot| &round.units[slot]));
        let buildings = round.buildings(side);
        let yard = buildings.iter().map(|it| it.at.xz()).sum::<DVec2>() / buildings.len() as f64;
        let middle = terrain.ground(heart.unwrap_or(yard)) + DVec3::Y * TALL_M;
        // The middle of a group leaps whenever one joins it or falls. That is no motion of the
        // group's, so it is told as a correction, which a camera that follows eases away.
        if let Some((_, last)) = self.selection.replace((who, middle)).filter(|last| last.0 != who)
        {
            cues.correct("player", middle - last);
        }
        cues.set_target("player", Target::at(middle));
    }
}
