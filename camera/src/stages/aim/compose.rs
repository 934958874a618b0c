//! A rotation composer: turns the camera to keep the focus in a region of the screen.
//!
//! The focus drags the undamped angles by the edges of the dead zone, and the camera follows those
//! with damping. Any offset beyond the soft zone is then compressed with tanh, so it approaches the
//! hard limit smoothly and never passes it.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::math::{Angles, Damper, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{FRACTION, SCREEN, SECONDS, numbers};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `compose`: turns to keep the focus at a screen position. In the dead zone, the camera does not
/// turn. In the soft zone, it follows with damping. Beyond that it turns ever harder, so the focus
/// never passes the hard limit. Each zone is a half size around `screen`.
#[doc(alias("RotationComposer", "Composer"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Compose {
    /// The focus's screen position, from −1 to 1 with y up. ±0.33 is the rule of thirds; further
    /// out crowds the edge.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub screen: DVec2,
    /// The zone in which the camera does not turn. Too small and it follows every fidget; too large
    /// and the framing looks careless.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub dead_zone: DVec2,
    /// The dead zone's shape: `box`, or `circle` for the ellipse inside it.
    pub shape: ZoneShape,
    /// The zone in which only damping turns the camera. Too small feels rigid; too near
    /// `hard_limit` and the camera catches up with a jerk.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub soft_zone: DVec2,
    /// The zone that the focus never leaves. Too small feels rigid; too large and the subject is
    /// cropped at the edge.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub hard_limit: DVec2,
    /// How long it takes to bring the focus back to the dead zone. Too low looks mechanical; too
    /// high and the subject stays near the edge.
    pub damping_s: f64,
    /// The damping curve: `exponential` starts at once, and `spring` starts smoothly.
    pub response: Response,
    /// The undamped angles, which the focus drags by the dead zone's edges.
    #[serde(skip)]
    undamped: Option<Angles>,
    #[serde(skip)]
    turn: Damper<Angles>,
}

/// The shape of a dead zone.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ZoneShape {
    /// Each axis is corrected separately.
    Box,
    /// The correction is toward the centre.
    Circle,
}

impl Default for Compose {
    fn default() -> Self {
        Self {
            screen: DVec2::ZERO,
            dead_zone: DVec2::splat(0.1),
            shape: ZoneShape::Box,
            soft_zone: DVec2::splat(0.5),
            hard_limit: DVec2::splat(0.8),
            damping_s: 0.6,
            response: Response::Exponential,
            undamped: None,
            turn: Damper::default(),
        }
    }
}

impl Compose {
    fn within_dead_zone(&self, offset: DVec2) -> DVec2 {
        if self.shape == ZoneShape::Box || self.dead_zone.min_element() == 0.0 {
            return offset.clamp(-self.dead_zone, self.dead_zone);
        }
        offset / (offset / self.dead_zone).length().max(1.0)
    }

    /// Compresses any offset beyond the soft zone into the band up to the hard limit.
    fn within_hard_limit(&self, offset: DVec2) -> DVec2 {
        // Driven zones may cross, and then the hard limit wins.
        let soft_zone = self.soft_zone.min(self.hard_limit);
        let soft = offset.clamp(-soft_zone, soft_zone);
        let band = (self.hard_limit - soft_zone).max(DVec2::splat(f64::EPSILON));
        soft + ((offset - soft) / band).map(f64::tanh) * band
    }

    /// The angles nearest to `angles` at which the focus's screen offset is within `limit`.
    fn limited(
        &self,
        angles: Angles,
        limit: impl Fn(DVec2) -> DVec2,
        toward: DVec3,
        shot: &Shot,
        cx: &Context<'_>,
    ) -> Angles {
        let local = cx.rotation(angles).conjugate() * toward;
        // Treat a focus behind the camera as far off the side of the screen.
        let local = local.with_z(local.z.min(-1e-3 * local.length()));
        let Some(on_screen) = shot.lens.project(local, cx.aspect()) else { return angles };
        let clear = cx.safe_area();
        let offset = (on_screen - clear.center()) / clear.size() - self.screen;
        let allowed = limit(offset);
        if allowed == offset && toward.dot(cx.rotation(angles) * DVec3::NEG_Z) > 0.0 {
            return angles;
        }
        let ray = shot.lens.unproject(clear.place(self.screen + allowed), -local.z, cx.aspect());
        cx.placing(toward, ray).nearest_to(angles)
    }
}

impl Stage for Compose {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let toward = shot.focus()? - shot.pose.position;
        if shot.cut {
            // The body has jumped, so the old angles point away from the focus.
            self.reset();
        }

        let undamped = match self.undamped {
            Some(undamped) => {
                self.limited(undamped, |offset| self.within_dead_zone(offset), toward, shot, cx)
            }
            None => self.limited(cx.angles_toward(toward), |_| DVec2::ZERO, toward, shot, cx),
        };
        self.undamped = Some(undamped);
        let damped = self.turn.follow(undamped, cx.smoothing(self.response, self.damping_s), cx.dt);
        let angles =
            self.limited(damped, |offset| self.within_hard_limit(offset), toward, shot, cx);
        shot.pose.rotation = cx.rotation(angles);

        let (center, size) = (cx.safe_area().place(self.screen), cx.safe_area().size());
        let dead_zone = match self.shape {
            ZoneShape::Box => Shape::ScreenBox(center, self.dead_zone * size),
            ZoneShape::Circle => Shape::ScreenEllipse(center, self.dead_zone * size),
        };
        cx.draw(dead_zone, Meaning::Clear);
        cx.draw(Shape::ScreenBox(center, self.soft_zone * size), Meaning::Guide);
        cx.draw(Shape::ScreenBox(center, self.hard_limit * size), Meaning::Blocked);
        Ok(())
    }

    fn reset(&mut self) {
        self.undamped = None;
        self.turn = Damper::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.undamped = old.undamped;
        self.turn = old.turn;
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(screen: SCREEN; dead_zone, soft_zone, hard_limit: FRACTION; damping_s: SECONDS);

    fn check(&self) -> Result<(), Invalid> {
        let inside = |inner: DVec2, outer| inner.cmple(outer).all();
        Invalid::unless(
            inside(self.dead_zone, self.soft_zone),
            "dead_zone",
            "must fit in `soft_zone`",
        )?;
        Invalid::unless(
            inside(self.soft_zone, self.hard_limit),
            "soft_zone",
            "must fit in `hard_limit`",
        )
    }
}
