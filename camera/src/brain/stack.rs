//! The blends in progress.
//!
//! Each blend is a layer over all that was on the screen when it began, and that goes on moving
//! underneath. So an interrupted blend carries on from the mixed pose, at the speed that it had.

use glam::DVec3;

use super::cameras::Cameras;
use super::mix::{Manner, Sides, mix};
use super::operator::Steering;
use super::passage::Passage;
use crate::cues::Clock;
use crate::math::{Easing, smoothstep};
use crate::report::Fault;
use crate::stages::probe::Probe;
use crate::stages::{Notes, Setting, Shot};

/// With more blends than this at once, the older ones freeze.
const MAX_LAYERS: usize = 8;
/// A blend this near its end has ended, so that rounding never costs a frame.
const ENDED: f64 = 1e-9;

/// What is under the blends.
#[derive(Clone, Copy, Debug)]
pub(super) enum Base {
    Camera(usize),
    Frozen(Shot),
    /// Frozen relative to the live camera's goal.
    Carried(Shot),
}

/// One blend, to one camera.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layer {
    pub(super) camera: usize,
    pub(super) seconds: f64,
    pub(super) curve: Easing,
    pub(super) manner: Manner,
    pub(super) passage: Passage,
    pub(super) fade: bool,
    pub(super) clock: Clock,
    pub(super) run: Run,
}

/// How far a blend has got.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run {
    progress: f64,
    reversed: bool,
    sides: Sides,
    /// How much of the frame in which it starts had gone by before it did.
    late_s: f64,
}

impl Run {
    pub(super) fn starting_after(late_s: f64) -> Self {
        Self { late_s, ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Stack {
    base: Base,
    layers: Vec<Layer>,
    /// From 0 to 1: how black the fades make this frame.
    pub(super) fade: f64,
}

impl Stack {
    pub(super) fn new(base: Base) -> Self {
        Self { base, layers: Vec::with_capacity(MAX_LAYERS), fade: 0.0 }
    }

    pub(super) fn restart(&mut self, base: Base) {
        self.base = base;
        self.layers.clear();
    }

    /// `shown` is the last frame's mixed shot.
    pub(super) fn push(&mut self, layer: Layer, shown: &Shot) {
        if self.layers.len() == MAX_LAYERS {
            self.restart(Base::Frozen(*shown));
        }
        self.layers.push(layer);
    }

    /// How far the top blend has come toward the live camera.
    pub(super) fn progress(&self) -> Option<f64> {
        self.layers
            .last()
            .map(|Layer { run, .. }| if run.reversed { 1.0 - run.progress } else { run.progress })
    }

    /// Turns the top blend round, if that leads to `camera`.
    pub(super) fn reverse_to(&mut self, camera: usize) -> bool {
        let Some((top, lower)) = self.layers.split_last_mut() else { return false };
        let beneath = match (lower.last(), self.base) {
            (Some(layer), _) => (!layer.run.reversed).then_some(layer.camera),
            (None, Base::Camera(base)) => Some(base),
            (None, _) => None,
        };
        let leads_there = Some(camera) == if top.run.reversed { Some(top.camera) } else { beneath };
        top.run.reversed ^= leads_there;
        leads_there
    }

    /// Moves the blends on, steps their cameras, and mixes them. `live` has stepped already.
    pub(super) fn mix(
        &mut self,
        live: usize,
        one_shot: bool,
        cameras: &mut Cameras,
        setting: &Setting<'_>,
        notes: &mut Notes,
    ) -> Shot {
        self.fade = 0.0;
        let dipped = self.advance(setting);
        let yoked = Steering::Yoked(cameras.get(live).operator.turned);
        let mut shot = match self.base {
            Base::Camera(camera) => *cameras.step(camera, yoked, setting, notes).shot,
            Base::Frozen(shot) => Shot { cut: false, ..shot },
            Base::Carried(mut shot) => {
                let goals = shot.goal.zip(cameras.get(live).shot.goal);
                shot.shift(goals.map_or(DVec3::ZERO, |(then, now)| now.position - then.position));
                Shot { cut: false, ..shot }
            }
        };
        for layer in &mut self.layers {
            let to = *cameras.step(layer.camera, yoked, setting, notes).shot;
            let dip = 1.0 - (2.0 * layer.run.progress - 1.0).abs();
            if layer.fade {
                self.fade = self.fade.max(smoothstep(0.0, 1.0, dip));
                shot = if layer.run.progress < 0.5 { shot } else { to };
                continue;
            }
            let (ends, weight) =
                ([shot.pose.position, to.pose.position], layer.curve.apply(layer.run.progress));
            shot = mix(&shot, &to, weight, layer.manner, &mut layer.run.sides, setting);
            let probe = Probe::for_lens(setting.world, &shot.lens, setting.aspect);
            if matches!(layer.passage, Passage::Blocked) {
                notes.report(&cameras.rig.cameras()[live].name, Fault::NoRoute);
                self.fade = self.fade.max(smoothstep(0.0, 0.3, dip));
            } else if !layer.passage.guide(&mut shot, ends, weight, setting) {
                let Some(last) = setting.previous.filter(|_| one_shot) else {
                    self.restart(Base::Camera(live));
                    return Shot { cut: true, ..*cameras.get(live).shot };
                };
                // The lens may have grown since the last frame.
                let start = probe.freed(last.position).unwrap_or(last.position);
                shot.pose.position = probe.slide(start, shot.pose.position);
            }
            // A blend that may not cut, and has nowhere to be, is at least not seen there.
            if !probe.fits(shot.pose.position) {
                self.fade = 1.0;
            }
        }
        if dipped {
            (self.fade, shot.cut) = (1.0, true);
        }
        shot
    }

    /// Gives whether a fade passed its black middle.
    fn advance(&mut self, setting: &Setting<'_>) -> bool {
        let mut dipped = false;
        for Layer { run, seconds, clock, fade, .. } in &mut self.layers {
            let dt = (setting.dt(*clock) - std::mem::take(&mut run.late_s)).max(0.0);
            let before = run.progress;
            run.progress += if run.reversed { -dt } else { dt } / *seconds;
            dipped |= *fade && (before < 0.5) != (run.progress < 0.5);
        }
        self.layers.retain(|layer| !layer.run.reversed || layer.run.progress > ENDED);
        if let Some(ended) = self.layers.iter().rposition(|layer| layer.run.progress >= 1.0 - ENDED)
        {
            self.base = Base::Camera(self.layers[ended].camera);
            self.layers.drain(..=ended);
        }
        dipped
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        if let Base::Frozen(shot) | Base::Carried(shot) = &mut self.base {
            shot.shift(by);
        }
        for layer in &mut self.layers {
            if let Passage::Routed(route) = &mut layer.passage {
                route.shift(by);
            }
        }
    }
}
