//! Opening the lens until everything that matters is in the picture.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use crate::cues::Name;
use crate::math::{Cuboid, Damper, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{POSITIVE, SECONDS, in_range};
use crate::stages::roster::Roster;
use crate::stages::{Context, Invalid, Shot, Stage};

/// `contain`: opens the lens until a group, and the floor of a zone, are inside the picture. It
/// never closes it. Unlike a body's `fit`, it works on an orthographic lens, and measures in the
/// picture itself, so it allows for tilt, lag and lead.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Contain {
    /// The group whose members stay in the picture, from head to foot.
    pub group: Name,
    /// A zone whose floor stays in the picture. Its corners become subjects of the shot.
    pub zone: Option<Name>,
    /// The part of the picture, across and up, that they may fill.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub fill: DVec2,
    /// The most that it opens to: the picture's height at the focus, in metres.
    pub max_height: f64,
    /// How long opening takes.
    pub out_s: f64,
    /// How long closing again takes.
    pub in_s: f64,
    /// How long a member takes to count in full, and to stop counting.
    pub ramp_s: f64,
    #[serde(skip)]
    roster: Roster,
    /// The picture's height, following quickly and slowly.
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
            roster: Roster::default(),
            heights: Default::default(),
        }
    }
}

impl Contain {
    /// How many times as much the lens must show, for `point` to be within the fill.
    fn scale_for(&self, point: DVec3, shot: &Shot, aspect: f64) -> f64 {
        let Some(screen) = shot.lens.project(shot.pose.to_local(point), aspect) else { return 0.0 };
        let from_axis = screen + shot.lens.shift;
        let room = self.fill + shot.lens.shift * from_axis.signum();
        (from_axis.abs() / room.max(DVec2::splat(f64::EPSILON))).max_element()
    }
}

fn floor_corners(zone: &Cuboid) -> [DVec3; 4] {
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        .map(|(x, z)| zone.pose().to_world(zone.size * DVec3::new(x, -0.5, z)))
}

impl Stage for Contain {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let (cues, aspect) = (cx.cues(), cx.aspect());
        let height = 2.0 * shot.lens.half_height(shot.focus_depth()?);
        self.roster.take_roll(Roster::counted(cues.group(&self.group)), self.ramp_s, cx.dt);
        let boxes = self.zone.iter().flat_map(|zone| cues.zone(zone));
        let corners = boxes.flat_map(floor_corners).filter(|corner| corner.is_finite());
        corners.clone().for_each(|corner| cx.add_subject(corner));

        let members = self.roster.members();
        let ends = members.flat_map(|(it, ramp)| [0.0, 1.0].map(|end| (it.point(end), ramp)));
        let points = ends.chain(corners.map(|corner| (corner, 1.0)));
        let scales = points.map(|(point, ramp)| ramp * self.scale_for(point, shot, aspect));
        let scale = scales.fold(0.0, f64::max);
        // A height is damped, and not a scale, so that the player's own zoom stirs nothing here.
        let wanted = (height * scale).min(self.max_height);
        let mut opened = height;
        for (damper, seconds) in self.heights.iter_mut().zip([self.out_s, self.in_s]) {
            let followed = damper.follow(wanted, cx.smoothing(Response::Spring, seconds), cx.dt);
            opened = opened.max(followed.min(self.max_height));
        }
        if opened > height {
            shot.lens = shot.lens.scaled(opened / height);
        }
        cx.draw(Shape::ScreenBox(DVec2::ZERO, self.fill), Meaning::Guide);
        Ok(())
    }

    fn reset(&mut self) {
        self.roster.clear();
        self.heights = Default::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.roster.shift(by);
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, fill: 0.01..=1.0; max_height: POSITIVE; out_s, in_s, ramp_s: SECONDS);
        Ok(())
    }
}
