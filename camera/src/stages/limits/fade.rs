//! Seeing through what is in the way, without dodging it.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::Name;
use crate::math::{Angles, Ramp};
use crate::query::{Layer, SolidId};
use crate::report::Fault;
use crate::stages::check::{FRACTION, LENGTH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// A subject this near a thing is inside it.
const WITHIN: f64 = 0.01;
/// The ground `around` a subject is looked at in this many directions.
const BEARINGS: u32 = 8;

/// `fade`: reports the fadeable things between the camera and its subjects, for the host to dither.
/// In the rig's `limits`, things fade back smoothly when the camera changes.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Fade {
    /// The radius of the tube that is kept clear.
    pub radius: f64,
    /// How much of a faded thing is still drawn.
    pub opacity: f64,
    /// How long fading out takes.
    pub out_s: f64,
    /// How long coming back takes.
    pub back_s: f64,
    /// Also clears the view of what the focus could walk straight to, up to this many metres away.
    pub around: f64,
    /// Also fades what is over the focus, up to this many metres above it: a roof.
    pub overhead: f64,
    /// A group whose members stand in for the focus, while it has any, through blends too.
    pub group: Option<Name>,
    #[serde(skip)]
    fading: Vec<Fading>,
}

#[derive(Clone, Copy, Debug)]
struct Fading {
    id: SolidId,
    in_the_way: bool,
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
            fading: Vec::new(),
        }
    }
}

impl Fade {
    /// Marks what the tube from `from` to `to` touches, but for the subject `itself`.
    fn mark(
        &mut self,
        [from, to]: [DVec3; 2],
        itself: Option<SolidId>,
        shot: &Shot,
        cx: &Context<'_>,
    ) {
        let ramp = if shot.cut { Ramp::default() } else { Ramp::OFF };
        cx.world().fadeables(from, to, self.radius, &mut |id| match self
            .fading
            .iter_mut()
            .find(|thing| thing.id == id)
        {
            _ if Some(id) == itself => {}
            Some(thing) => thing.in_the_way = true,
            None => self.fading.push(Fading { id, in_the_way: true, ramp }),
        });
    }

    fn look_at(&mut self, subject: DVec3, itself: Option<SolidId>, shot: &Shot, cx: &Context<'_>) {
        // An orthographic lens has no one eye: each point is seen from its own place on the lens.
        let local = shot.pose.to_local(subject);
        let spread = shot.lens.half_height(0.0) / shot.lens.half_height(-local.z);
        let on_lens = local.with_z(0.0) * if spread > 0.0 { spread.min(1.0) } else { 0.0 };
        let eye = shot.pose.to_world(on_lens);
        // The tube stops short, so that what is just behind the subject stays solid.
        self.mark([eye, subject.move_towards(eye, 2.0 * self.radius)], itself, shot, cx);
    }

    fn look_round(&mut self, center: DVec3, shot: &Shot, cx: &Context<'_>) {
        self.look_at(center, None, shot, cx);
        if self.overhead > 0.0 {
            let above = |height: f64| center + cx.up() * height;
            self.mark([above(2.0 * self.radius), above(self.overhead)], None, shot, cx);
        }
        for bearing in 0..if self.around > 0.0 { BEARINGS } else { 0 } {
            let yaw_deg = 360.0 * f64::from(bearing) / f64::from(BEARINGS);
            let way = cx.rotation(Angles::new(yaw_deg, 0.0)) * DVec3::NEG_Z;
            // Stopping at a wall keeps the one behind the focus from fading for what is beyond it.
            let meets =
                |layer| cx.world().sweep(center, center + way * self.around, self.radius, layer);
            let hits = [Layer::Fadeable, Layer::Solid].into_iter().filter_map(meets);
            let reach = hits.map(|hit| hit.distance - self.radius).fold(self.around, f64::min);
            if reach > 0.0 {
                self.look_at(center + way * reach, None, shot, cx);
            }
        }
    }
}

impl Stage for Fade {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        // After a cut, things are already faded, or already back.
        if shot.cut {
            self.reset();
        }
        self.fading.iter_mut().for_each(|thing| thing.in_the_way = false);
        let group = self.group.as_ref().map_or(&[][..], |name| cx.cues().group(name));
        let members = group.iter().filter(|member| member.is_sound());
        let focus = shot.focus.filter(|_| members.clone().next().is_none());
        for center in members.map(|member| member.point(0.5)).chain(focus) {
            self.look_round(center, shot, cx);
        }
        for &subject in cx.subjects() {
            // A giant may be fadeable for the avatar's sake, but does not hide itself.
            let mut itself = None;
            cx.world().fadeables(subject, subject, WITHIN, &mut |id| itself = Some(id));
            self.look_at(subject, itself, shot, cx);
        }
        self.fading.retain_mut(|Fading { id, in_the_way, ramp }| {
            let weight =
                ramp.step(*in_the_way, if *in_the_way { self.out_s } else { self.back_s }, cx.dt);
            if weight > 0.0 {
                cx.add_faded(*id, 1.0 - (1.0 - self.opacity) * weight);
            }
            weight > 0.0 || *in_the_way
        });
        Ok(())
    }

    fn reset(&mut self) {
        self.fading.clear();
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, radius, around, overhead: LENGTH; opacity: FRACTION; out_s, back_s: SECONDS);
        Ok(())
    }
}
