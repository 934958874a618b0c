//! A minimap in a corner of the HUD, with markers, the view's footprint and picking.
//!
//! Ground positions are (x, z). North, which is −Z, is up.

use glam::{DVec2, Vec2, Vec3Swizzles};
use sightline_camera::View;
use sightline_engine::ui::{Hud, Place};
use sightline_sim::scene::Color;

const MARGIN_POINTS: f32 = 14.0;
const FRAME_POINTS: f32 = 3.0;
const FRAME: Color = Color::hex(0x0E1118).with_alpha(0.9);
const FOOTPRINT_POINTS: f32 = 1.4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Minimap {
    min: DVec2,
    max: DVec2,
    height_points: f32,
    /// The pane corner that it is anchored to, as a fraction from the top left.
    corner: Vec2,
}

impl Minimap {
    /// A map of the ground from `min` to `max`, at the bottom right.
    pub(crate) const fn new(min: DVec2, max: DVec2, height_points: f32) -> Self {
        Self { min, max, height_points, corner: Vec2::ONE }
    }

    /// Moves it to the bottom left.
    pub(crate) const fn on_left(self) -> Self {
        Self { corner: Vec2::Y, ..self }
    }

    /// Moves it to the top, on the same side.
    pub(crate) const fn at_top(self) -> Self {
        Self { corner: Vec2::new(self.corner.x, 0.0), ..self }
    }

    /// The HUD position of a ground position, clamped to the map's edge.
    pub(crate) fn place(&self, ground: DVec2) -> Place {
        let offset = self.offset(ground.clamp(self.min, self.max));
        Place::fraction(self.corner).offset(offset.x, offset.y)
    }

    /// The ground position under a cursor at `screen`, if the cursor is over the map.
    pub(crate) fn pick(&self, screen: DVec2, aspect: f64) -> Option<DVec2> {
        let [from, to] = [self.min, self.max].map(|corner| self.screen(corner, aspect));
        let fraction = (screen - from) / (to - from);
        (fraction == fraction.clamp(DVec2::ZERO, DVec2::ONE))
            .then(|| self.min + (self.max - self.min) * fraction)
    }

    /// The cursor position that picks `ground`, from −1 to 1 with y up.
    pub(crate) fn screen(&self, ground: DVec2, aspect: f64) -> DVec2 {
        let fraction = (self.corner + self.offset(ground) / Hud::size(aspect)).as_dvec2();
        (fraction * 2.0 - 1.0) * DVec2::new(1.0, -1.0)
    }

    /// Draws the border and the ground colour. Call this first.
    pub(crate) fn backdrop(&self, hud: &mut Hud, color: Color) {
        let middle = self.place(self.min.midpoint(self.max));
        hud.panel(middle, self.size_points() + 2.0 * FRAME_POINTS, 2.0 * FRAME_POINTS, FRAME);
        hud.panel(middle, self.size_points(), FRAME_POINTS, color);
    }

    /// Draws a rectangle of ground, with a corner radius of `round_m`.
    pub(crate) fn patch(
        &self,
        hud: &mut Hud,
        center: DVec2,
        size_m: DVec2,
        round_m: f64,
        color: Color,
    ) {
        let scale = self.points_per_metre();
        hud.panel(self.place(center), size_m.as_vec2() * scale, round_m as f32 * scale, color);
    }

    /// Draws a line, such as a road or a river.
    pub(crate) fn stroke(&self, hud: &mut Hud, from: DVec2, to: DVec2, width_m: f64, color: Color) {
        hud.line(self.place(from), self.place(to), width_m as f32 * self.points_per_metre(), color);
    }

    /// Draws a round marker with a diameter of `points`.
    pub(crate) fn dot(&self, hud: &mut Hud, ground: DVec2, points: f32, color: Color) {
        hud.panel(self.place(ground), Vec2::splat(points), points, color);
    }

    /// Outlines the part of the plane at height `ground_y` that `view` shows.
    pub(crate) fn footprint(&self, hud: &mut Hud, view: &View, ground_y: f64) {
        let corners = view.footprint(ground_y, view.lens.far).map(|corner| corner.xz());
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            if let Some([from, to]) = self.clipped(from, to) {
                hud.line(self.place(from), self.place(to), FOOTPRINT_POINTS, Color::WHITE);
            }
        }
    }

    /// Clips a line to the map (Liang–Barsky). Clamping its ends would change its direction.
    fn clipped(&self, from: DVec2, to: DVec2) -> Option<[DVec2; 2]> {
        // A confined camera's view ends exactly on the map's edge, so allow for rounding.
        let slack = 0.5 / f64::from(self.points_per_metre());
        let [a, b] = [self.min - slack, self.max + slack].map(|side| (side - from) / (to - from));
        let enters = a.min(b).max_element().max(0.0);
        let leaves = a.max(b).min_element().min(1.0);
        (enters <= leaves).then(|| [from.lerp(to, enters), from.lerp(to, leaves)])
    }

    fn points_per_metre(&self) -> f32 {
        self.height_points / (self.max.y - self.min.y) as f32
    }

    fn size_points(&self) -> Vec2 {
        (self.max - self.min).as_vec2() * self.points_per_metre()
    }

    /// The offset of a ground position from the pane's corner, in points right and down.
    fn offset(&self, ground: DVec2) -> Vec2 {
        let top_left = MARGIN_POINTS - self.corner * (self.size_points() + 2.0 * MARGIN_POINTS);
        top_left + (ground - self.min).as_vec2() * self.points_per_metre()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 200 by 100 points.
    const MAP: Minimap = Minimap::new(DVec2::new(-40.0, -10.0), DVec2::new(40.0, 30.0), 100.0);

    #[test]
    fn a_click_picks_the_place_drawn_under_it_in_a_pane_of_any_shape() {
        // A wide pane is 540 points high, and a narrow one 720 wide.
        for (aspect, size) in [(2.0, DVec2::new(1080.0, 540.0)), (0.5, DVec2::new(720.0, 1440.0))] {
            let screen =
                |x: f64, y: f64| DVec2::new(2.0 * x / size.x - 1.0, 1.0 - 2.0 * y / size.y);
            let ground = DVec2::new(-20.0, 20.0);
            let y = size.y - 14.0 - 25.0;
            for (map, x) in [(MAP, size.x - 14.0 - 150.0), (MAP.on_left(), 14.0 + 50.0)] {
                assert!(map.pick(screen(x, y), aspect).unwrap().distance(ground) < 1e-4);
                assert!(map.screen(ground, aspect).distance(screen(x, y)) < 1e-6);
                assert_eq!(map.pick(screen(x, y - 76.0), aspect), None);
            }
        }
    }

    #[test]
    fn a_line_that_leaves_the_map_is_clipped_and_keeps_its_direction() {
        let [from, to] = MAP.clipped(DVec2::ZERO, DVec2::new(80.0, 20.0)).unwrap();
        assert_eq!(from, DVec2::ZERO);
        assert!(to.distance(DVec2::new(40.2, 10.05)) < 1e-6, "{to}");
        assert!(MAP.clipped(DVec2::new(-9.0, 30.0), DVec2::new(9.0, 30.0)).is_some());
        assert_eq!(MAP.clipped(DVec2::new(-9.0, 31.0), DVec2::new(9.0, 31.0)), None);
    }
}
