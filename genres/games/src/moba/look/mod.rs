//! What is drawn. All of it is a function of one snapshot, so no frame depends on the one before.

mod cast;
mod chart;
mod hud;
mod marks;
mod monuments;
mod spells;

use sightline_sim::level::Level;
use sightline_sim::scene::{Color, DrawList, Scene};

pub(super) use hud::Dashboard;

use super::controls::Hands;
use super::rules::{Round, Team, Vale};
use crate::kit::dressing::Dressing;
use cast::Cast;
use marks::Marks;
use monuments::Monuments;

/// A team's name and colours, as `0xRRGGBB`.
struct Livery {
    name: &'static str,
    cloth: u32,
    dark: u32,
    /// What glows.
    light: u32,
}

const LIVERIES: [Livery; 2] = [
    Livery { name: "Azure", cloth: 0x2F8CF0, dark: 0x1E3F8F, light: 0x2FA8F0 },
    Livery { name: "Ember", cloth: 0xEE4438, dark: 0x7E1E36, light: 0xF05A24 },
];

/// The last of the sun, and violet shadows.
const SUN: (Color, f32) = (Color::hex(0xFFD2B0), 1.25);
const SHADOWS: Color = Color::hex(0x9C9CDC);
/// No further ground than this is ever in view, and nearer shadows are sharper.
const SHADOW_DISTANCE_M: f32 = 56.0;
/// How much the corners of the picture darken: as a rule, near death, and in it.
const VIGNETTE: [f32; 3] = [0.18, 0.6, 0.85];

impl Livery {
    const fn of(team: Team) -> &'static Self {
        &LIVERIES[team as usize]
    }

    /// In place of a model's own colours.
    const fn palette(&self) -> [(&'static str, u32); 3] {
        [("cloth", self.cloth), ("dark", self.dark), ("light", self.light)]
    }
}

fn team_color(team: Team) -> Color {
    Color::hex(Livery::of(team).cloth)
}

/// Bright enough to bloom.
fn team_light(team: Team) -> Color {
    Color::hex(Livery::of(team).light).scaled(3.0)
}

/// The level's scene, with the game's own models added to it.
pub(super) struct Stage {
    pub(super) scene: Scene,
    pub(super) vale: Vale,
    cast: Cast,
    monuments: Monuments,
    marks: Marks,
    dressing: Dressing,
}

impl Stage {
    pub(super) fn new(level: &Level, vale: &Vale) -> Self {
        let mut scene = level.scene.clone();
        let (sun, sky) = (&mut scene.environment.sun, &mut scene.environment.sky);
        (sun.color, sun.intensity, sky.light) = (SUN.0, SUN.1, SHADOWS);
        sun.shadow_distance_m = SHADOW_DISTANCE_M;
        Self {
            cast: Cast::new(&mut scene),
            monuments: Monuments::new(&mut scene),
            marks: Marks::new(&mut scene),
            dressing: Dressing::new(&mut scene, level),
            vale: vale.clone(),
            scene,
        }
    }

    pub(super) fn draw<'a>(
        &self,
        list: &mut DrawList,
        round: &Round,
        players: impl Iterator<Item = &'a Hands>,
    ) {
        self.dressing.draw(list, round.time_s);
        self.monuments.draw(list, round, &self.vale);
        self.cast.draw(list, round);
        self.marks.draw(list, round);
        players
            .enumerate()
            .for_each(|(player, hands)| self.marks.draw_for(list, round, player, hands));
        spells::draw(list, round);
    }
}

pub(super) fn vignette(round: &Round, watched: usize) -> f32 {
    let ([usual, hurt, dead], unit) = (VIGNETTE, &round.units[watched]);
    match unit.fallen_s(round.time_s) {
        _ if unit.kind.is_structure() => usual,
        Some(fallen_s) => hurt + (dead - hurt) * fallen_s.min(1.0) as f32,
        None => usual + (hurt - usual) * (1.0 - 3.0 * unit.health.fraction()).max(0.0),
    }
}
