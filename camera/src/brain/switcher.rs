//! Going from one camera to the next: by a cut, a blend, a reversal or a fade.

use glam::DVec3;

use super::cameras::Cameras;
use super::mix::Manner;
use super::operator::Steering;
use super::passage::Passage;
use super::playlist::Playing;
use super::stack::{Base, Layer, Run, Stack};
use crate::cues::Clock;
use crate::math::Easing;
use crate::rig::Path;
use crate::stages::{Notes, Setting, Shot};

/// How long a cut takes in one-shot mode, and how it moves.
const ONE_SHOT_S: f64 = 1.2;
const ONE_SHOT: Manner = Manner { path: Path::Spherical, keep_screen: true };
/// It takes longer where it would turn faster than this on average.
const ONE_SHOT_DEG_S: f64 = 80.0;
/// The fastest that a blend goes round a wall on average, in metres a second.
const DETOUR_SPEED: f64 = 8.0;
/// How long the picture takes to settle into a new rig.
const NEW_RIG_S: f64 = 0.5;
/// A blend shorter than this is a cut.
const INSTANT_S: f64 = 1e-6;

/// What is live, the blends that lead to it, and what was last on the screen.
#[derive(Clone, Debug)]
pub(super) struct Switcher {
    pub(super) playing: Option<Playing>,
    pub(super) stack: Stack,
    /// The last frame's shot, where that was not simply the live camera's.
    mixed: Option<Shot>,
}

/// What a change of camera needs to know about its frame.
pub(super) struct Desk<'a> {
    pub(super) cameras: &'a mut Cameras,
    pub(super) setting: &'a Setting<'a>,
    pub(super) notes: &'a mut Notes,
}

impl Desk<'_> {
    fn one_shot(&self) -> bool {
        self.cameras.rig.parts().one_shot.is_on(self.setting.cues)
    }

    fn step_live(&mut self, live: usize) -> &Shot {
        &self.cameras.step(live, Steering::Own, self.setting, self.notes).shot
    }

    /// A plain eased blend from `from` to a camera that has stepped.
    fn layer(
        &self,
        from: &Shot,
        camera: usize,
        seconds: f64,
        manner: Manner,
        one_boom: bool,
    ) -> Layer {
        let to = &self.cameras.get(camera).shot;
        let passage = Passage::plan(from, to, manner, one_boom, self.one_shot(), self.setting);
        let detour = match passage {
            Passage::Routed(route) => route.length(from.pose.position, to.pose.position),
            _ => 0.0,
        };
        Layer {
            camera,
            seconds: seconds.max(detour / DETOUR_SPEED),
            curve: Easing::EaseInOutSine,
            manner,
            passage,
            fade: false,
            clock: self.cameras.rig.cameras()[camera].clock,
            run: Run::default(),
        }
    }

    /// The blend that stands in for a cut.
    fn instead_of_cut(&self, from: &Shot, camera: usize, one_boom: bool) -> Layer {
        let turn = from.pose.rotation.angle_between(self.cameras.get(camera).shot.pose.rotation);
        let seconds = ONE_SHOT_S.max(turn.to_degrees() / ONE_SHOT_DEG_S);
        self.layer(from, camera, seconds, ONE_SHOT, one_boom)
    }
}

impl Switcher {
    pub(super) fn new() -> Self {
        Self { playing: None, stack: Stack::new(Base::Camera(0)), mixed: None }
    }

    /// Forgets which cameras were playing, but not what was on the screen.
    pub(super) fn change_rig(&mut self, old: &Cameras) {
        self.mixed = self.shown(old).copied();
        self.playing = None;
        self.stack.restart(Base::Camera(0));
    }

    /// What is on the screen, before the rig's own limits and effects.
    #[inline]
    pub(super) fn shown<'a>(&'a self, cameras: &'a Cameras) -> Option<&'a Shot> {
        self.mixed.as_ref().or_else(|| Some(&cameras.get(self.playing?.shown).shot))
    }

    /// Makes `next` live, and steps all that has a share in the frame. `restored` says that an
    /// override has just put its control back, which a blend must not then overwrite.
    #[inline]
    pub(super) fn show(&mut self, next: Playing, restored: bool, desk: &mut Desk<'_>) {
        let same = self.playing.is_some_and(|last| last.shown == next.shown);
        if same && self.stack.progress().is_none() && !desk.one_shot() {
            desk.step_live(next.shown);
            (self.mixed, self.stack.fade) = (None, 0.0);
        } else {
            self.mixed = Some(self.mix(next, restored, desk));
        }
        self.playing = Some(next);
    }

    #[inline(never)]
    fn mix(&mut self, next: Playing, restored: bool, desk: &mut Desk<'_>) -> Shot {
        let live = next.shown;
        let cut = match (self.playing, self.shown(desk.cameras).copied()) {
            (Some(last), Some(shown)) if last.shown == live => {
                if desk.step_live(live).cut && desk.one_shot() {
                    self.ease_over_jump(live, shown, desk);
                }
                false
            }
            (Some(last), Some(shown)) => self.change(last, next, shown, restored, desk),
            (None, Some(shown)) => self.settle_into_new_rig(live, shown, desk),
            (_, None) => {
                desk.step_live(live);
                self.cut_to(live)
            }
        };
        let shot = self.stack.mix(live, desk.one_shot(), desk.cameras, desk.setting, desk.notes);
        Shot { cut: shot.cut || cut, ..shot }
    }

    /// Starts the transition that the blend table asks for. Gives whether it is a cut.
    fn change(
        &mut self,
        last: Playing,
        next: Playing,
        shown: Shot,
        restored: bool,
        desk: &mut Desk<'_>,
    ) -> bool {
        let (rig, from, live) = (desk.cameras.rig.clone(), last.shown, next.shown);
        let blend = rig.blend([from, last.selected], [live, next.selected]);
        let instant = blend.speed.is_none() && blend.seconds < INSTANT_S;
        let one_boom = blend.inherit
            && desk.cameras.get(from).operator.steered
            && desk.cameras.get(live).operator.steered;
        let reversed = (!instant || desk.one_shot()) && self.stack.reverse_to(live);
        if one_boom && !restored {
            desk.cameras.get_mut(live).operator.control = desk.cameras.get(from).operator.control;
        } else if blend.inherit && !restored && !reversed {
            desk.cameras.get_mut(live).operator.adopting = Some(shown.pose);
        }
        let distance = desk.step_live(live).pose.position.distance(shown.pose.position);
        if reversed {
            return false;
        }

        let seconds = blend.speed.map_or(blend.seconds, |speed| distance / speed);
        let mut layer = if desk.one_shot() && (seconds < INSTANT_S || blend.fade) {
            desk.instead_of_cut(&shown, live, one_boom)
        } else if seconds < INSTANT_S {
            return self.cut_to(live);
        } else {
            let layer = desk.layer(&shown, live, seconds, Manner::of(blend), one_boom);
            Layer { curve: blend.curve, fade: blend.fade, ..layer }
        };
        if matches!(layer.passage, Passage::Blocked) && !layer.fade && !desk.one_shot() {
            return self.cut_to(live);
        }
        if rig.cameras()[from].clock == Clock::Real {
            layer.clock = Clock::Real;
        }
        layer.run = Run::starting_after(next.late_s);
        if blend.freeze {
            self.stack.restart(Base::Frozen(shown));
        }
        self.stack.push(layer, &shown);
        false
    }

    fn cut_to(&mut self, live: usize) -> bool {
        self.stack.restart(Base::Camera(live));
        true
    }

    /// In one-shot mode, a stage's own cut becomes a blend from what was on the screen.
    fn ease_over_jump(&mut self, live: usize, shown: Shot, desk: &mut Desk<'_>) {
        desk.cameras.get_mut(live).shot.cut = false;
        self.stack.restart(Base::Frozen(shown));
        self.stack.push(desk.instead_of_cut(&shown, live, false), &shown);
    }

    fn settle_into_new_rig(&mut self, live: usize, shown: Shot, desk: &mut Desk<'_>) -> bool {
        desk.step_live(live);
        let layer = desk.layer(&shown, live, NEW_RIG_S, Manner::PLAIN, true);
        if matches!(layer.passage, Passage::Blocked) && !desk.one_shot() {
            return self.cut_to(live);
        }
        self.stack.restart(Base::Carried(shown));
        self.stack.push(Layer { clock: Clock::Real, ..layer }, &shown);
        false
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        self.stack.shift(by);
        if let Some(mixed) = &mut self.mixed {
            mixed.shift(by);
        }
    }
}
