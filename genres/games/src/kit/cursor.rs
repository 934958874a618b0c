//! One player's cursor in their own pane. The mouse, a stick or a bot moves it.

use glam::DVec2;
use sightline_camera::View;
use sightline_camera::query::Ray;
use sightline_engine::frame::Seat;
use sightline_engine::ui::{Hud, Icon, Place};
use sightline_sim::scene::Color;

/// A stick at rest reports up to this much.
const DEAD_ZONE: f64 = 0.15;
/// Top speeds, in half pane heights per second.
const STICK_SPEED: f64 = 2.4;
const BOT_SPEED: f64 = 5.0;

const ARROW_POINTS: f32 = 22.0;
const ARROW_TILT_DEG: f32 = -30.0;
/// The offset from the tip of the tilted arrow to its centre, in points.
const ARROW_CENTER_X: f32 = 5.2;
const ARROW_CENTER_Y: f32 = 9.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    /// From −1 to 1, with y up. A stick continues from where the mouse left it.
    screen: DVec2,
    source: Source,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Source {
    /// The mouse is in another pane or outside the window, or the player has no device.
    #[default]
    None,
    /// The operating system draws the mouse's cursor.
    Mouse,
    StickOrBot,
}

impl Cursor {
    /// Follows the mouse, or `stick` for a player with a gamepad.
    pub(crate) fn update(&mut self, seat: &Seat<'_>, stick: DVec2) {
        if seat.input.device().has_sticks() {
            self.follow_stick(stick, seat.viewport.view.aspect, seat.dt_s);
        } else {
            self.follow_mouse(
                seat.input.pointer().and_then(|pointer| seat.viewport.locate(pointer)),
            );
        }
    }

    /// Moves it for a bot, at a limited speed. Returns whether it has arrived.
    pub(crate) fn move_toward(&mut self, to: DVec2, dt_s: f64) -> bool {
        let to = to.clamp(DVec2::NEG_ONE, DVec2::ONE);
        self.screen = self.screen.move_towards(to, BOT_SPEED * dt_s);
        self.source = Source::StickOrBot;
        self.screen == to
    }

    /// Its position, if it is in its pane.
    pub(crate) fn position(&self) -> Option<DVec2> {
        (self.source != Source::None).then_some(self.screen)
    }

    /// Its position, or its last position before it left its pane.
    pub(crate) fn last_position(&self) -> DVec2 {
        self.screen
    }

    /// The picking ray through the cursor.
    pub(crate) fn ray(&self, view: &View) -> Option<Ray> {
        self.position().map(|screen| view.ray(screen))
    }

    /// Draws it, unless the operating system does.
    pub(crate) fn draw(&self, hud: &mut Hud, color: Color) {
        if self.source == Source::StickOrBot {
            let place = Place::screen(self.screen).offset(ARROW_CENTER_X, ARROW_CENTER_Y);
            hud.turned_icon(place, Icon::Arrow, ARROW_POINTS, ARROW_TILT_DEG, color);
        }
    }

    fn follow_mouse(&mut self, screen: Option<DVec2>) {
        self.source = if screen.is_some() { Source::Mouse } else { Source::None };
        self.screen = screen.unwrap_or(self.screen);
    }

    /// Uses a quadratic response curve, for fine aim near the stick's centre.
    fn follow_stick(&mut self, stick: DVec2, aspect: f64, dt_s: f64) {
        let tilt = ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
        let moved = stick.normalize_or_zero() * (tilt * tilt * STICK_SPEED * dt_s);
        let screen = self.screen + moved / DVec2::new(aspect, 1.0);
        self.screen = screen.clamp(DVec2::NEG_ONE, DVec2::ONE);
        self.source = Source::StickOrBot;
    }
}

#[cfg(test)]
mod tests {
    use glam::{DVec3, UVec2};
    use sightline_camera::{Lens, Pose};
    use sightline_engine::frame::Viewport;
    use sightline_engine::render::Pane;

    use super::*;

    /// The pixel is computed as in the renderer: from the projection matrix and the pane's
    /// rectangle.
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
                    let own = viewport(index);
                    let ground = DVec3::new(2.5, 0.0, -5.0);
                    let clip = lens.matrix(own.view.aspect).project_point3(pose.to_local(ground));
                    let (corner, size) = own.pane.pixels(window);
                    let pixel = corner.as_dvec2()
                        + size.as_dvec2() * DVec2::new(1.0 + clip.x, 1.0 - clip.y) / 2.0;
                    let pointer = pixel / window.as_dvec2();

                    let mut cursor = Cursor::default();
                    cursor.follow_mouse(own.locate(pointer));
                    let picked = cursor.ray(&own.view).and_then(|ray| ray.level(0.0)).unwrap();
                    assert!(picked.distance(ground) < 1e-9, "{index} of {count} in {window}");
                    for other in (0..count).filter(|&other| other != index) {
                        cursor.follow_mouse(viewport(other).locate(pointer));
                        assert_eq!(cursor.position(), None);
                    }
                }
            }
        }
    }

    #[test]
    fn a_stick_is_as_fast_across_as_up_at_any_frame_rate_and_stops_at_the_edge() {
        for frames in [5, 40] {
            let mut cursor = Cursor::default();
            let diagonal = DVec2::new(0.6, 0.8);
            for _ in 0..frames {
                cursor.follow_stick(diagonal, 2.0, 0.25 / f64::from(frames));
            }
            assert!(cursor.position().unwrap().distance(DVec2::new(0.18, 0.48)) < 1e-12);
            cursor.follow_stick(diagonal, 2.0, 60.0);
            cursor.follow_stick(DVec2::splat(-0.1), 2.0, 1.0);
            assert_eq!(cursor.position(), Some(DVec2::ONE));
        }
    }
}
