//! One player's cursor, in their own pane: the mouse's, or one that a stick or a bot moves.

use glam::DVec2;
use sightline_camera::View;
use sightline_camera::query::Ray;
use sightline_engine::frame::Seat;
use sightline_engine::ui::{Hud, Icon, Place};
use sightline_sim::scene::Color;

/// A resting stick reports up to this much.
const DEAD_ZONE: f64 = 0.15;
/// Top speeds, in halves of the pane's height a second.
const STICK_SPEED: f64 = 2.4;
const HAND_SPEED: f64 = 5.0;

const ARROW_POINTS: f32 = 22.0;
const ARROW_LEAN_DEG: f32 = -30.0;
/// From the tip of the leaning arrow to its middle, in points.
const ARROW_MIDDLE: (f32, f32) = (5.2, 9.0);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    /// From −1 to 1, with y up. A stick takes it on from where the mouse left it.
    screen: DVec2,
    mover: Mover,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Mover {
    /// The mouse is in another pane or out of the window, or the player has no device.
    #[default]
    Nobody,
    /// The desktop draws this one.
    Mouse,
    StickOrBot,
}

impl Cursor {
    /// Follows the mouse, or `stick` for a player who holds a pad.
    pub(crate) fn update(&mut self, seat: &Seat<'_>, stick: DVec2) {
        if seat.input.device().has_sticks() {
            self.push(stick, seat.viewport.view.aspect, seat.dt_s);
        } else {
            self.point(seat.input.pointer().and_then(|pointer| seat.viewport.locate(pointer)));
        }
    }

    /// Moves it as a bot's hand would, and says whether it has arrived.
    pub(crate) fn glide(&mut self, to: DVec2, dt_s: f64) -> bool {
        let to = to.clamp(DVec2::NEG_ONE, DVec2::ONE);
        (self.screen, self.mover) =
            (self.screen.move_towards(to, HAND_SPEED * dt_s), Mover::StickOrBot);
        self.screen == to
    }

    /// Where it is, while it is in its pane.
    pub(crate) fn at(&self) -> Option<DVec2> {
        (self.mover != Mover::Nobody).then_some(self.screen)
    }

    /// Where it is, or was when it left its pane.
    pub(crate) fn last(&self) -> DVec2 {
        self.screen
    }

    /// The line through the world that it points along.
    pub(crate) fn ray(&self, view: &View) -> Option<Ray> {
        self.at().map(|screen| view.ray(screen))
    }

    /// Draws it, unless the desktop does.
    pub(crate) fn draw(&self, hud: &mut Hud, color: Color) {
        if self.mover == Mover::StickOrBot {
            let place = Place::screen(self.screen).offset(ARROW_MIDDLE.0, ARROW_MIDDLE.1);
            hud.turned_icon(place, Icon::Arrow, ARROW_POINTS, ARROW_LEAN_DEG, color);
        }
    }

    fn point(&mut self, screen: Option<DVec2>) {
        self.mover = if screen.is_some() { Mover::Mouse } else { Mover::Nobody };
        self.screen = screen.unwrap_or(self.screen);
    }

    /// The tilt is squared, for fine aim near the middle of the stick's travel.
    fn push(&mut self, stick: DVec2, aspect: f64, dt_s: f64) {
        let tilt = ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
        let moved = stick.normalize_or_zero() * (tilt * tilt * STICK_SPEED * dt_s);
        let screen = self.screen + moved / DVec2::new(aspect, 1.0);
        (self.screen, self.mover) = (screen.clamp(DVec2::NEG_ONE, DVec2::ONE), Mover::StickOrBot);
    }
}

#[cfg(test)]
mod tests {
    use glam::{DVec3, UVec2};
    use sightline_camera::{Lens, Pose};
    use sightline_engine::frame::Viewport;
    use sightline_engine::render::Pane;

    use super::*;

    /// The pixel is found as the renderer finds it: by the lens's matrix, and the pane's rectangle.
    #[test]
    fn the_mouse_picks_what_is_drawn_under_it_in_every_pane_projection_and_scale() {
        let pose = Pose::looking_at(DVec3::new(7.0, 20.0, 16.0), DVec3::new(1.0, 0.0, -2.0));
        let windows = [(1280, 720), (1601, 901), (2560, 1440), (3840, 1080), (721, 1283)];
        let panes = (1..=4).flat_map(|count| (0..count).map(move |index| (count, index)));
        for (count, index) in panes {
            for window in windows.map(UVec2::from) {
                for lens in [Lens::perspective(45.0), Lens::orthographic(24.0)] {
                    let viewport = |index| {
                        let pane = Pane::split(count, index);
                        let view = View::new(pose, lens, pane.aspect(window));
                        Viewport::new(view, pane, index).on_screen(window)
                    };
                    let (own, ground) = (viewport(index), DVec3::new(2.5, 0.0, -5.0));
                    let clip = lens.matrix(own.view.aspect).project_point3(pose.to_local(ground));
                    let (corner, size) = own.pane.pixels(window);
                    let pixel = corner.as_dvec2()
                        + size.as_dvec2() * DVec2::new(1.0 + clip.x, 1.0 - clip.y) / 2.0;
                    let pointer = pixel / window.as_dvec2();

                    let mut cursor = Cursor::default();
                    cursor.point(own.locate(pointer));
                    let picked = cursor.ray(&own.view).and_then(|ray| ray.level(0.0)).unwrap();
                    assert!(picked.distance(ground) < 1e-9, "{index} of {count} in {window}");
                    for other in (0..count).filter(|&other| other != index) {
                        cursor.point(viewport(other).locate(pointer));
                        assert_eq!(cursor.at(), None);
                    }
                }
            }
        }
    }

    #[test]
    fn a_stick_is_as_fast_across_as_up_at_any_frame_rate_and_stops_at_the_edge() {
        for frames in [5, 40] {
            let mut cursor = Cursor::default();
            let slant = DVec2::new(0.6, 0.8);
            (0..frames).for_each(|_| cursor.push(slant, 2.0, 0.25 / f64::from(frames)));
            assert!(cursor.at().unwrap().distance(DVec2::new(0.18, 0.48)) < 1e-12);
            cursor.push(slant, 2.0, 60.0);
            cursor.push(DVec2::splat(-0.1), 2.0, 1.0);
            assert_eq!(cursor.at(), Some(DVec2::ONE));
        }
    }
}
