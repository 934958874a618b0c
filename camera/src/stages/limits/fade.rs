//! Seeing through what is in the way, without dodging it.

use glam::DVec3;
use serde::Deserialize;

use crate::math::Ramp;
use crate::query::SolidId;
use crate::report::{Faded, Fault};
use crate::stages::check::{FRACTION, LENGTH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// A subject this near a thing is inside it.
const WITHIN: f64 = 0.01;

/// `fade`: reports the fadeable things between the camera and its subjects, for the host to dither.
/// In the rig's `limits`, things fade back smoothly when the camera changes.
#[derive(Clone, Debug, Deserialize)]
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
        Self { radius: 0.35, opacity: 0.25, out_s: 0.15, back_s: 0.5, fading: Vec::new() }
    }
}

impl Stage for Fade {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        // After a cut, things are already faded, or already back.
        if shot.cut {
            self.reset();
        }
        let ramp = if shot.cut { Ramp::default() } else { Ramp::OFF };
        self.fading.iter_mut().for_each(|thing| thing.in_the_way = false);
        let (camera, world) = (shot.pose.position, cx.world());
        let mut look_toward = |subject: DVec3, itself: Option<SolidId>| {
            // The tube stops short, so that what is just behind the subject stays solid.
            let end = subject.move_towards(camera, 2.0 * self.radius);
            world.fadeables(camera, end, self.radius, &mut |id| match self
                .fading
                .iter_mut()
                .find(|thing| thing.id == id)
            {
                _ if Some(id) == itself => {}
                Some(thing) => thing.in_the_way = true,
                None => self.fading.push(Fading { id, in_the_way: true, ramp }),
            });
        };
        shot.focus.into_iter().for_each(|focus| look_toward(focus, None));
        for &subject in cx.subjects.iter() {
            // A giant may be fadeable for the avatar's sake, but does not hide itself.
            let mut itself = None;
            world.fadeables(subject, subject, WITHIN, &mut |id| itself = Some(id));
            look_toward(subject, itself);
        }
        self.fading.retain_mut(|Fading { id, in_the_way, ramp }| {
            let weight =
                ramp.step(*in_the_way, if *in_the_way { self.out_s } else { self.back_s }, cx.dt);
            if weight > 0.0 {
                cx.notes
                    .faded
                    .push(Faded { id: *id, opacity: 1.0 - (1.0 - self.opacity) * weight });
            }
            weight > 0.0 || *in_the_way
        });
        Ok(())
    }

    fn reset(&mut self) {
        self.fading.clear();
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, radius: LENGTH; opacity: FRACTION; out_s, back_s: SECONDS);
        Ok(())
    }
}
