//! Group framing by zoom: widens the lens until everything that matters is on screen.
//!
//! Each point is projected to the screen, and the one furthest out sets the scale. The result is
//! the larger of a fast damper and a slow one, so the lens zooms out fast and in slowly.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use crate::cues::{CueKind, Name};
use crate::math::{Cuboid, Damper, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{POSITIVE, SECONDS, numbers};
use crate::stages::toolkit::GroupMembers;
use crate::stages::{Context, Reads, Shot, Stage};

/// `contain`: widens the lens until a group, and the floor of a zone, are on screen. It never
/// narrows the lens. Unlike a body's `fit`, it works with an orthographic lens. It measures in
/// screen space, so it allows for tilt, lag and lead.
#[doc(alias("GroupFraming"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Contain {
    /// The group whose members stay on screen, from head to foot.
    pub group: Name,
    /// A zone whose floor stays on screen. Its corners become subjects of the shot.
    pub zone: Option<Name>,
    /// The fraction of the screen, across and up, that they may fill. Too low zooms out early; too
    /// high and players reach the edge before it reacts.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub fill: DVec2,
    /// The limit on the view's height at the focus, in metres. In portrait, it limits the width
    /// instead. Too low loses players who part; too high and they become specks.
    pub max_height: f64,
    /// How long zooming out takes. Too low jerks; too high and a runner leaves the screen.
    pub out_s: f64,
    /// How long zooming back in takes. Too low pumps; too high stays distant.
    pub in_s: f64,
    /// How long a member takes to join or leave. Too low and the lens pops; too high and a new
    /// member stays off screen.
    pub ramp_s: f64,
    #[serde(skip)]
    members: GroupMembers,
    /// The view's height, damped by `out_s` and by `in_s`.
    #[serde(skip)]
    heights: [Damper<f64>; 2],
}

impl Default for Contain {
    fn default() -> Self {
        Self {
            group: "party".into(),
            zone: None,
            fill: DVec2::splat(0.8),
            max_height: 40.0,
            out_s: 0.6,
            in_s: 3.0,
            ramp_s: 1.2,
            members: GroupMembers::default(),
            heights: Default::default(),
        }
    }
}

impl Contain {
    /// The factor by which the view must grow for `point` to be within `fill`.
    fn scale_for(&self, point: DVec3, shot: &Shot, cx: &Context<'_>) -> f64 {
        let Some(screen) = shot.lens.project(shot.pose.to_local(point), cx.aspect()) else {
            return 0.0;
        };
        let from_axis = screen + shot.lens.shift;
        let room =
            self.fill * cx.safe_area().reach(from_axis) + shot.lens.shift * from_axis.signum();
        (from_axis.abs() / room.max(DVec2::splat(f64::EPSILON))).max_element()
    }
}

fn floor_corners(zone: &Cuboid) -> [DVec3; 4] {
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        .map(|(x, z)| zone.pose().to_world(zone.size * DVec3::new(x, -0.5, z)))
}

impl Stage for Contain {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let cues = cx.cues();
        let aspect = cx.aspect();
        let height = 2.0 * shot.lens.half_height(shot.focus_depth()?);
        self.members.update(GroupMembers::eligible(cues.group(&self.group)), self.ramp_s, cx.dt);
        let boxes = self.zone.iter().flat_map(|zone| cues.zone(zone));
        let corners = boxes.flat_map(floor_corners).filter(|corner| corner.is_finite());
        for corner in corners.clone() {
            cx.add_subject(corner);
        }

        let members = self.members.iter();
        let ends =
            members.flat_map(|(member, ramp)| [0.0, 1.0].map(|end| (member.point(end), ramp)));
        let points = ends.chain(corners.map(|corner| (corner, 1.0)));
        let scales = points.map(|(point, ramp)| ramp * self.scale_for(point, shot, cx));
        let scale = scales.fold(0.0, f64::max);
        // Damp a height instead of a scale, so that the player's own zoom does not disturb it.
        let max_height = self.max_height / aspect.min(1.0);
        let wanted = (height * scale).min(max_height);
        let mut widened = height;
        for (damper, seconds) in self.heights.iter_mut().zip([self.out_s, self.in_s]) {
            let followed = damper.follow(wanted, cx.smoothing(Response::Spring, seconds), cx.dt);
            widened = widened.max(followed.min(max_height));
        }
        if widened > height {
            shot.lens = shot.lens.scaled(widened / height);
        }
        cx.draw(Shape::ScreenBox(DVec2::ZERO, self.fill), Meaning::Guide);
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Group, &self.group);
        reads.add(CueKind::Zone, &self.zone);
    }

    fn reset(&mut self) {
        self.members.clear();
        self.heights = Default::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.members.shift(by);
    }

    fn inherit_state(&mut self, old: &Self) {
        self.members.clone_from(&old.members);
        self.heights = old.heights;
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(fill: 0.01..=1.0; max_height: POSITIVE; out_s, in_s, ramp_s: SECONDS);
}
