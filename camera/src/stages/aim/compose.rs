//! Composing by turning the camera, as an operator would.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::math::{Angles, Damper, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{FRACTION, SCREEN, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `compose`: turns to keep the focus at a place on the screen. Inside the dead zone the camera
/// rests; in the soft zone it follows with damping; beyond that it is pressed harder and harder, so
/// that the focus never passes the hard limit. Zones are half sizes about `screen`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Compose {
    /// Where the focus belongs, from −1 to 1 with y up.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub screen: DVec2,
    /// Within this, the camera does not turn.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub dead_zone: DVec2,
    /// `box`, or `circle` for the ellipse inside it.
    pub shape: ZoneShape,
    /// Within this, only damping turns it.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub soft_zone: DVec2,
    /// The focus never leaves this.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub hard_limit: DVec2,
    /// How long it takes to bring the focus back to the dead zone.
    pub damping_s: f64,
    /// `exponential` or `spring`.
    pub response: Response,
    /// The undamped angles, which the focus drags along by the dead zone's edges.
    #[serde(skip)]
    rest: Option<Angles>,
    #[serde(skip)]
    turn: Damper<Angles>,
}

/// The shape of a dead zone.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ZoneShape {
    /// Each axis is corrected by itself.
    Box,
    /// The correction is toward the middle.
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
            rest: None,
            turn: Damper::default(),
        }
    }
}

impl Compose {
    fn within_dead_zone(&self, stray: DVec2) -> DVec2 {
        if self.shape == ZoneShape::Box || self.dead_zone.min_element() == 0.0 {
            return stray.clamp(-self.dead_zone, self.dead_zone);
        }
        stray / (stray / self.dead_zone).length().max(1.0)
    }

    /// Squeezes all that is beyond the soft zone into the band up to the hard limit.
    fn within_hard_limit(&self, stray: DVec2) -> DVec2 {
        let soft = stray.clamp(-self.soft_zone, self.soft_zone);
        let band = (self.hard_limit - self.soft_zone).max(DVec2::splat(f64::EPSILON));
        soft + ((stray - soft) / band).map(f64::tanh) * band
    }

    /// The angles nearest to `angles` at which the focus strays no further than `limit` lets it.
    fn limited(
        &self,
        angles: Angles,
        limit: impl Fn(DVec2) -> DVec2,
        (toward, shot, cx): (DVec3, &Shot, &Context<'_>),
    ) -> Angles {
        let local = cx.rotation(angles).conjugate() * toward;
        // What is behind the camera is far off the side of the picture.
        let local = local.with_z(local.z.min(-1e-3 * local.length()));
        let Some(seen) = shot.lens.project(local, cx.aspect()) else { return angles };
        let (stray, allowed) = (seen - self.screen, limit(seen - self.screen));
        if allowed == stray && toward.dot(cx.rotation(angles) * DVec3::NEG_Z) > 0.0 {
            return angles;
        }
        let ray = shot.lens.unproject(self.screen + allowed, -local.z, cx.aspect());
        cx.placing(toward, ray).nearest_to(angles)
    }
}

impl Stage for Compose {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let toward = shot.focus()? - shot.pose.position;
        let scene = (toward, &*shot, &*cx);
        let rest = match self.rest {
            Some(rest) => self.limited(rest, |stray| self.within_dead_zone(stray), scene),
            None => self.limited(cx.angles_toward(toward), |_| DVec2::ZERO, scene),
        };
        self.rest = Some(rest);
        let damped = self.turn.follow(rest, cx.smoothing(self.response, self.damping_s), cx.dt);
        let angles = self.limited(damped, |stray| self.within_hard_limit(stray), scene);
        shot.pose.rotation = cx.rotation(angles);

        let dead_zone = match self.shape {
            ZoneShape::Box => Shape::ScreenBox(self.screen, self.dead_zone),
            ZoneShape::Circle => Shape::ScreenEllipse(self.screen, self.dead_zone),
        };
        cx.draw(dead_zone, Meaning::Clear);
        cx.draw(Shape::ScreenBox(self.screen, self.soft_zone), Meaning::Guide);
        cx.draw(Shape::ScreenBox(self.screen, self.hard_limit), Meaning::Blocked);
        Ok(())
    }

    fn reset(&mut self) {
        (self.rest, self.turn) = Default::default();
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, screen: SCREEN; dead_zone, soft_zone, hard_limit: FRACTION; damping_s: SECONDS);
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
