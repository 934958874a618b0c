//! The game's visuals. They depend only on the current snapshot, never on an earlier frame.

mod characters;
mod effects;
mod hud;
mod markers;
mod minimap;
mod scene;
mod structures;

use sightline_sim::scene::Color;

pub(super) use hud::PlayerHud;
pub(super) use scene::GameScene;

use super::rules::{Round, Team};

/// A team's name and colours, as `0xRRGGBB`.
struct TeamStyle {
    name: &'static str,
    cloth: u32,
    dark: u32,
    /// The emissive colour.
    light: u32,
}

const TEAM_STYLES: [TeamStyle; 2] = [
    TeamStyle { name: "Azure", cloth: 0x2F8CF0, dark: 0x1E3F8F, light: 0x2FA8F0 },
    TeamStyle { name: "Ember", cloth: 0xEE4438, dark: 0x7E1E36, light: 0xF05A24 },
];

/// The vignette's strength: normal, near death, and dead.
const NORMAL_VIGNETTE: f32 = 0.18;
const NEAR_DEATH_VIGNETTE: f32 = 0.6;
const DEAD_VIGNETTE: f32 = 0.85;

impl TeamStyle {
    const fn of(team: Team) -> &'static Self {
        &TEAM_STYLES[team as usize]
    }

    /// The colours that replace a model's own.
    const fn palette(&self) -> [(&'static str, u32); 3] {
        [("cloth", self.cloth), ("dark", self.dark), ("light", self.light)]
    }
}

fn team_color(team: Team) -> Color {
    Color::hex(TeamStyle::of(team).cloth)
}

/// Bright enough to bloom.
fn team_light(team: Team) -> Color {
    Color::hex(TeamStyle::of(team).light).scaled(3.0)
}

pub(super) fn vignette(round: &Round, subject: usize) -> f32 {
    let unit = &round.units[subject];
    match unit.dead_for_s(round.time_s) {
        _ if unit.kind.is_structure() => NORMAL_VIGNETTE,
        Some(dead_for_s) => {
            NEAR_DEATH_VIGNETTE + (DEAD_VIGNETTE - NEAR_DEATH_VIGNETTE) * dead_for_s.min(1.0) as f32
        }
        None => {
            NORMAL_VIGNETTE
                + (NEAR_DEATH_VIGNETTE - NORMAL_VIGNETTE)
                    * (1.0 - 3.0 * unit.health.fraction()).max(0.0)
        }
    }
}
