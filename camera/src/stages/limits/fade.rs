//! Occluder fading: makes objects between the camera and its subjects transparent.
//!
//! A sphere cast from the eye to each subject marks the fadeable objects that it touches. Each
//! object has its own ramp, which fades it out while it is marked, and back in afterwards.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{CueKind, Name};
use crate::math::{Angles, Ramp};
use crate::query::{Layer, SolidId};
use crate::report::Fault;
use crate::stages::check::{FRACTION, LENGTH, SECONDS, numbers};
use crate::stages::toolkit::IdMap;
use crate::stages::{Context, Reads, Shot, Stage};

/// A subject this close to an object counts as inside it.
const INSIDE_TOLERANCE: f64 = 0.01;
/// The number of directions that `around` samples.
const BEARINGS: u32 = 8;

/// `fade`: reports the fadeable objects between the camera and its subjects, for the host to
/// dither. In the rig's `limits`, objects fade back smoothly when the camera changes.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Fade {
    /// The radius of the sphere cast. Too low and only the subject's centre is revealed; too high
    /// fades objects that hide nothing.
    pub radius: f64,
    /// The opacity of a faded object. Too low and players walk into it; too high and it still hides
    /// them.
    pub opacity: f64,
    /// How long fading out takes. Too low flickers; too high and the subject is hidden meanwhile.
    pub out_s: f64,
    /// How long fading back in takes. Too low flickers among trees; too high leaves a trail of
    /// ghosts.
    pub back_s: f64,
    /// Also reveals the ground that the focus could walk straight to, up to this many metres away.
    /// Too low hides nearby enemies; too high fades most of the scene.
    pub around: f64,
    /// Also fades anything up to this many metres above the focus, such as a roof. Too low leaves
    /// high roofs in place; too high fades bridges and treetops.
    pub overhead: f64,
    /// A group whose members replace the focus while it has any, including during blends.
    pub group: Option<Name>,
    #[serde(skip)]
    occluders: IdMap<Occluder>,
}

#[derive(Clone, Copy, Debug)]
struct Occluder {
    /// Whether it hides a subject in this step.
    is_occluding: bool,
    ramp: Ramp,
}

impl Default for Fade {
    fn default() -> Self {
        Self {
            radius: 0.35,
            opacity: 0.25,
            out_s: 0.15,
            back_s: 0.5,
            around: 0.0,
            overhead: 0.0,
            group: None,
            occluders: IdMap::default(),
        }
    }
}

impl Fade {
    /// Marks every object that a sphere cast from `from` to `to` touches, except the subject
    /// `itself`.
    fn mark(
        &mut self,
        [from, to]: [DVec3; 2],
        itself: Option<SolidId>,
        shot: &Shot,
        cx: &Context<'_>,
    ) {
        let ramp = if shot.cut { Ramp::default() } else { Ramp::OFF };
        cx.world().fadeables(from, to, self.radius, &mut |id| {
            if Some(id) != itself {
                self.occluders
                    .get_or_insert(id.0, Occluder { is_occluding: true, ramp })
                    .is_occluding = true;
            }
        });
    }

    fn reveal(&mut self, subject: DVec3, itself: Option<SolidId>, shot: &Shot, cx: &Context<'_>) {
        // An orthographic lens has no single eye point. Each ray starts at its own point on the
        // lens.
        let local = shot.pose.to_local(subject);
        let spread = shot.lens.half_height(0.0) / shot.lens.half_height(-local.z);
        let on_lens = local.with_z(0.0) * if spread > 0.0 { spread.min(1.0) } else { 0.0 };
        let eye = shot.pose.to_world(on_lens);
        // Stop the cast short, so that objects just behind the subject stay opaque.
        self.mark([eye, subject.move_towards(eye, 2.0 * self.radius)], itself, shot, cx);
    }

    /// Reveals a point, the space above it and the ground around it.
    fn reveal_around(&mut self, center: DVec3, shot: &Shot, cx: &Context<'_>) {
        self.reveal(center, None, shot, cx);
        if self.overhead > 0.0 {
            let above = |height: f64| center + cx.up() * height;
            self.mark([above(2.0 * self.radius), above(self.overhead)], None, shot, cx);
        }
        let bearings = if self.around > 0.0 { BEARINGS } else { 0 };
        for bearing in 0..bearings {
            let yaw_deg = 360.0 * f64::from(bearing) / f64::from(BEARINGS);
            let direction = cx.rotation(Angles::new(yaw_deg, 0.0)) * DVec3::NEG_Z;
            // Stop at the first wall, so that a wall behind the focus does not fade to show its far
            // side.
            let cast = |layer| {
                cx.world().sweep(center, center + direction * self.around, self.radius, layer)
            };
            let hits = [Layer::Fadeable, Layer::Solid].into_iter().filter_map(cast);
            let reach = hits.map(|hit| hit.distance - self.radius).fold(self.around, f64::min);
            if reach > 0.0 {
                self.reveal(center + direction * reach, None, shot, cx);
            }
        }
    }
}

impl Stage for Fade {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        // After a cut, every object starts at its final opacity.
        if shot.cut {
            self.reset();
        }

        let group = self.group.as_ref().map_or(&[][..], |name| cx.cues().group(name));
        let members = group.iter().filter(|member| member.is_valid());
        let focus = shot.focus.filter(|_| members.clone().next().is_none());
        for center in members.map(|member| member.point(0.5)).chain(focus) {
            self.reveal_around(center, shot, cx);
        }
        for &subject in cx.subjects() {
            // A large enemy may be fadeable to reveal the player, but it does not occlude itself.
            let mut itself = None;
            cx.world().fadeables(subject, subject, INSIDE_TOLERANCE, &mut |id| itself = Some(id));
            self.reveal(subject, itself, shot, cx);
        }
        self.occluders.retain(|id, occluder| {
            // Clear the mark, ready for the next step.
            let is_occluding = std::mem::take(&mut occluder.is_occluding);
            let seconds = if is_occluding { self.out_s } else { self.back_s };
            let weight = occluder.ramp.step(is_occluding, seconds, cx.dt);
            if weight > 0.0 {
                cx.add_faded(SolidId(id), 1.0 - (1.0 - self.opacity) * weight);
            }
            weight > 0.0 || is_occluding
        });
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Group, &self.group);
    }

    fn reset(&mut self) {
        self.occluders.clear();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.occluders.clone_from(&old.occluders);
    }

    numbers!(radius, around, overhead: LENGTH; opacity: FRACTION; out_s, back_s: SECONDS);
}
