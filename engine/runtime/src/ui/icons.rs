//! The shapes of the built-in symbols.

use std::f32::consts::TAU;

use glam::Vec2;

use super::hud::Icon;
use super::outline::Outline;

/// In declaration order, because the atlas indexes icons by discriminant.
pub(super) const ICONS: [Icon; 8] = {
    use Icon::*;
    [Dot, Diamond, Heart, Star, Arrow, Crosshair, Shield, Bolt]
};

/// The icon, centred on the origin and `side` texels square.
pub(super) fn outline(icon: Icon, side: f32) -> Outline {
    let mut outline = Outline::default();
    for polygon in polygons(icon) {
        outline.add_polygon(&polygon.iter().map(|corner| corner * side / 2.0).collect::<Vec<_>>());
    }
    outline
}

/// From −1 to 1, with y down.
fn polygons(icon: Icon) -> Vec<Vec<Vec2>> {
    let corners =
        |points: &[(f32, f32)]| points.iter().map(|&point| Vec2::from(point)).collect::<Vec<_>>();
    let round = |steps: u32, at: fn(u32, Vec2) -> Vec2| {
        let direction =
            |step| Vec2::from_angle(TAU * step as f32 / steps as f32).rotate(Vec2::NEG_Y);
        (0..steps).map(|step| at(step, direction(step))).collect()
    };
    vec![match icon {
        Icon::Dot => round(48, |_, direction| direction),
        Icon::Star => {
            round(10, |step, direction| direction * [1.0, 0.45][step as usize % 2] + Vec2::Y * 0.08)
        }
        // A circle with its sides raised into lobes.
        Icon::Heart => {
            round(48, |_, Vec2 { x, y }| Vec2::new(x, y * 0.72 - x.abs().powf(0.8) * 0.55 + 0.2))
        }
        Icon::Diamond => corners(&[(0.0, -1.0), (0.7, 0.0), (0.0, 1.0), (-0.7, 0.0)]),
        Icon::Arrow => corners(&[(0.0, -0.95), (0.8, 0.85), (0.0, 0.4), (-0.8, 0.85)]),
        Icon::Shield => corners(&[
            (0.0, -1.0),
            (0.82, -0.7),
            (0.78, 0.15),
            (0.5, 0.62),
            (0.0, 1.0),
            (-0.5, 0.62),
            (-0.78, 0.15),
            (-0.82, -0.7),
        ]),
        Icon::Bolt => corners(&[
            (0.3, -1.0),
            (0.12, -0.2),
            (0.65, -0.2),
            (-0.3, 1.0),
            (-0.12, 0.2),
            (-0.65, 0.2),
        ]),
        Icon::Crosshair => {
            let tick = corners(&[(0.4, -0.08), (1.0, -0.08), (1.0, 0.08), (0.4, 0.08)]);
            let turned = |turn: Vec2| tick.iter().map(|&corner| turn.rotate(corner)).collect();
            return [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(turned).into();
        }
    }]
}
