//! Places two subjects at exact screen positions. [`ToricPair`] has the method.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use crate::cues::{CueKind, Name};

use crate::report::Fault;
use crate::stages::check::{FRACTION, PITCH, SCREEN, numbers};
use crate::stages::toolkit::{LineOfAction, ToricPair};
use crate::stages::{Context, Invalid, Reads, Shot, Stage, TargetFilter};

/// `toric`: places the camera so that two targets appear at the given screen positions. It needs no
/// aim stage. The horizon rolls if those positions require it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Toric {
    /// The two targets.
    pub between: [Name; 2],
    /// Each target's screen position, from −1 to 1 with y up. Too close together puts the camera
    /// far away; too far apart crops them.
    #[cfg_attr(feature = "schema", schemars(with = "[[f64; 2]; 2]"))]
    pub screen: [DVec2; 2],
    /// The point on each target that is placed: 0 is the feet, and 1 is the top of the head.
    pub height: f64,
    /// The position on the arc: near 0 is behind the first target, 0.5 is side-on, and near 1 is
    /// behind the second. At the extremes, one fills the screen.
    pub around: f64,
    /// How far the arc is tilted up about the line between them. Negative makes them look imposing;
    /// too high looks down on their heads, and rolls the horizon.
    pub elevation_deg: f64,
    #[serde(skip)]
    filters: [TargetFilter; 2],
    #[serde(skip)]
    line: LineOfAction,
}

impl Default for Toric {
    fn default() -> Self {
        Self {
            between: ["player".into(), "npc".into()],
            screen: [DVec2::new(-1.0 / 3.0, 1.0 / 3.0), DVec2::splat(1.0 / 3.0)],
            height: 0.9,
            around: 0.5,
            elevation_deg: 0.0,
            filters: Default::default(),
            line: LineOfAction::default(),
        }
    }
}

impl Stage for Toric {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let (first, first_jumped) = self.filters[0].step(&self.between[0], cx)?;
        let (second, second_jumped) = self.filters[1].step(&self.between[1], cx)?;
        shot.cut |= first_jumped || second_jumped;
        let points = [first, second].map(|target| target.point(self.height));
        shot.cut |= self.line.has_flipped(points, cx.up());
        let rays = self.screen.map(|at| shot.lens.ray(cx.safe_area().place(at), cx.aspect()));
        let pair = ToricPair { points, rays };
        shot.pose = pair.pose(self.around, self.elevation_deg, cx.up()).ok_or(Fault::Undrawable)?;
        shot.focus = Some(points[1]);
        shot.pivot = Some(points[1]);
        cx.add_subject(points[0]);
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        for target in &self.between {
            reads.add(CueKind::Target, target);
        }
    }

    fn reset(&mut self) {
        self.filters = Default::default();
        self.line = LineOfAction::default();
    }

    fn shift(&mut self, by: DVec3) {
        for filter in &mut self.filters {
            filter.shift(by);
        }
    }

    fn inherit_state(&mut self, old: &Self) {
        if self.between == old.between {
            self.filters = old.filters;
            self.line = old.line;
        }
    }

    fn gives_target(&self) -> bool {
        true
    }

    numbers!(screen: SCREEN; height: FRACTION; around: 0.01..=0.99; elevation_deg: PITCH);

    fn check(&self) -> Result<(), Invalid> {
        let [first, second] = self.screen;
        Invalid::unless(first != second, "screen", "must be two different places")
    }
}
