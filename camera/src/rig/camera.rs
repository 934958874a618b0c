//! The description of one virtual camera.

use serde::Deserialize;

use super::LensSettings;
use crate::cues::{Clock, Condition, Name};
use crate::stages::check::{FRACTION, LENGTH, POSITIVE, SECONDS, in_range};
use crate::stages::steer::LookSettings;
use crate::stages::{Amounts, Driven, Drives, Invalid, Slot, Stage, StageEntry};

/// One virtual camera: when it is live, what it follows, and its stages.
///
/// Instead of stages it may have a `sequence`, a `best_of` or a `mix` of child cameras, which are
/// then live only through it.
#[doc(alias("VirtualCamera", "CinemachineCamera", "vcam", "CameraActor"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Camera {
    /// The candidate with the highest priority is live. A tie goes to the one that became a
    /// candidate last.
    pub priority: i32,
    /// A camera that is off is never a candidate, but can still be pushed as an override.
    pub enabled: bool,
    /// It is a candidate only while this state is on, or this condition holds: `aim && !crouch`.
    pub when: Option<Condition>,
    /// It is a candidate only while its target, or else `player`, is in this zone.
    pub zone: Option<Name>,
    /// How far outside the zone the target must go to leave it. Too low and the view flickers at
    /// the boundary; too high and the target walks off screen first.
    pub zone_margin: f64,
    /// How long the target must stay in the zone to enter it; one that starts there does not wait.
    /// Too low and brushing the zone changes camera; too high and the change comes late.
    pub zone_delay_s: f64,
    /// While the camera is live, the margin applies only as long as the target is visible.
    pub zone_needs_sight: bool,
    /// It keeps running while it is not live.
    pub standby: bool,
    /// The target that its body follows.
    pub follow: Option<Name>,
    /// The target that its aim looks at, if not the one that it follows.
    pub look_at: Option<Name>,
    /// How long it takes to pan to a target that was replaced, or has come back. It cuts instead at
    /// 0, beyond 100 m, or through a wall. Too low is a whip pan; too high leaves the new target
    /// off screen.
    pub retarget_s: f64,
    /// How long it takes to smooth out a network correction. Too low shows each one as a jolt; too
    /// high and the camera drifts off its target.
    pub correction_s: f64,
    /// `game` or `real`: whether it stops when the game is paused.
    pub clock: Clock,
    /// Its lens settings.
    pub lens: LensSettings,
    /// How look input turns it.
    pub look: LookSettings,
    /// How strongly the rig's `shake`, `bob` and `sway` effects apply to it.
    pub amounts: Amounts,
    /// Where the audio listener stands, from 0, at the camera, to 1, at the subject. Too low and
    /// the subject fades as the camera pulls back; too high and a distant camera sounds close.
    pub listener: f64,
    /// Shows these cameras in turn: `[{ camera = "wide", hold_s = 2 }]`.
    pub sequence: Vec<Hold>,
    /// The sequence loops, instead of staying on its last camera.
    pub repeat: bool,
    /// Shows the best of these cameras: one that sees its subject, then the highest in priority,
    /// then the nearest.
    pub best_of: Vec<Name>,
    /// The shortest time that `best_of` stays on a camera. Too low and the cuts are restless; too
    /// high and it stays on a blocked view.
    pub min_hold_s: f64,
    /// Shows a weighted mean of these cameras: `[{ camera = "near", weight = 1, signal = "calm"
    /// }]`.
    pub mix: Vec<Share>,
    #[serde(skip)]
    pub(crate) name: Name,
    /// In running order.
    #[serde(skip)]
    pub(crate) stages: Vec<StageEntry>,
    #[serde(skip)]
    pub(crate) drives: CameraDrives,
    /// What [`Self::drive`] was given. Building the rig connects these, or says why it cannot.
    #[serde(skip)]
    unconnected: Vec<(&'static str, Driven)>,
}

/// The driven values of a camera's own tables.
#[derive(Clone, Debug, Default)]
pub(crate) struct CameraDrives {
    pub(crate) lens: Drives,
    pub(crate) look: Drives,
    pub(crate) amounts: Drives,
}

/// One camera of a sequence.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Hold {
    /// The camera's name.
    pub camera: Name,
    /// How long it is shown, including the blend into it. Too short and the viewer cannot read the
    /// shot; too long and the sequence drags.
    pub hold_s: f64,
}

impl Hold {
    /// Shows `camera` for `hold_s`.
    pub fn new(camera: &str, hold_s: f64) -> Self {
        Self { camera: camera.into(), hold_s }
    }
}

/// One camera of a mix.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Share {
    /// The camera's name.
    pub camera: Name,
    /// Its weight, relative to the others. The default is 1.
    #[serde(default = "Share::whole")]
    pub weight: f64,
    /// A signal that multiplies the weight.
    pub signal: Option<Name>,
}

impl Share {
    /// Gives `camera` a fixed weight.
    pub fn new(camera: &str, weight: f64) -> Self {
        Self { camera: camera.into(), weight, signal: None }
    }

    const fn whole() -> f64 {
        1.0
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new("camera")
    }
}

impl Camera {
    /// The target that `zone` tests in a camera that has none of its own.
    pub(crate) const ZONE_TARGET: &str = "player";

    /// A camera that is always a candidate, with no stages yet.
    pub fn new(name: &str) -> Self {
        Self {
            priority: 0,
            enabled: true,
            when: None,
            zone: None,
            zone_margin: 0.3,
            zone_delay_s: 0.0,
            zone_needs_sight: false,
            standby: false,
            follow: None,
            look_at: None,
            retarget_s: 0.5,
            correction_s: 0.5,
            clock: Clock::Game,
            lens: LensSettings::default(),
            look: LookSettings::default(),
            amounts: Amounts::default(),
            listener: 1.0,
            sequence: Vec::new(),
            repeat: false,
            best_of: Vec::new(),
            min_hold_s: 2.0,
            mix: Vec::new(),
            name: name.into(),
            stages: Vec::new(),
            drives: CameraDrives::default(),
            unconnected: Vec::new(),
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    /// Sets the target that it follows.
    pub fn follow(self, target: &str) -> Self {
        Self { follow: Some(target.into()), ..self }
    }

    /// Sets the target that it looks at.
    pub fn look_at(self, target: &str) -> Self {
        Self { look_at: Some(target.into()), ..self }
    }

    /// Makes it a candidate, at `priority`, only while a state is on or a [`Condition`] holds.
    pub fn when(self, condition: &str, priority: i32) -> Self {
        Self { when: Some(condition.into()), priority, ..self }
    }

    /// Adds a stage at the end of a slot.
    pub fn stage(mut self, slot: Slot, stage: impl Stage + 'static) -> Self {
        self.add(StageEntry::new(slot, stage));
        self
    }

    /// Makes a number follow the game. `path` is its table and its key, as in a rig file, and for
    /// one number of a list its index: `body.distance`, `lens.roll_deg` or `body.offset.1`. A slot
    /// means its last stage. A key that is an `Option` must be given some value too.
    ///
    /// ```
    /// use sightline_camera::stages::{Driven, Input, Slot, body::Orbit};
    /// use sightline_camera::{Camera, Rig, math::Curve};
    ///
    /// let by_pitch = Driven::new(Input::Pitch).curve(Curve::new([[-60.0, 7.0], [30.0, 2.0]])?);
    /// let camera = Camera::new("free look").follow("player").stage(Slot::Body, Orbit::default());
    /// Rig::builder().camera(camera.drive("body.distance", by_pitch)).build()?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn drive(mut self, path: &'static str, driven: Driven) -> Self {
        self.unconnected.push((path, driven));
        self
    }

    /// Connects one value from [`Self::drive`]. The error is in words that follow its path.
    fn connect(&mut self, path: &str, driven: Driven) -> Result<(), String> {
        let (table, rest) = path.split_once('.').unwrap_or((path, ""));
        let indexed =
            rest.split_once('.').and_then(|(key, index)| Some((key, index.parse().ok()?)));
        let (key, place) = indexed.map_or((rest, None), |(key, index)| (key, Some(index)));
        match table {
            "lens" => self.drives.lens.add(&mut self.lens, key, place, driven),
            "look" => self.drives.look.add(&mut self.look, key, place, driven),
            "amounts" => self.drives.amounts.add(&mut self.amounts, key, place, driven),
            _ => {
                let entry = self.stages.iter_mut().rfind(|entry| entry.slot.key() == table);
                let entry = entry.ok_or(
                    "must start with `lens`, `look`, `amounts`, or a slot that has a stage",
                )?;
                entry.drives.add(&mut *entry.stage, key, place, driven)
            }
        }
    }

    /// Every driven value of its tables and its stages, with the name of its key.
    pub fn driven_values(&self) -> impl Iterator<Item = (&'static str, &Driven)> {
        let own = [&self.drives.lens, &self.drives.look, &self.drives.amounts].into_iter();
        own.chain(self.stages.iter().map(|entry| &entry.drives)).flat_map(Drives::iter)
    }

    /// Whether it has effects of its own.
    pub(crate) fn has_effects(&self) -> bool {
        self.stages.last().is_some_and(|entry| entry.slot == Slot::Effects)
    }

    /// Connects and validates its driven values, and validates its `lens`, `look` and `amounts`.
    pub(super) fn check_tables(&mut self) -> Result<(), Invalid> {
        for (path, driven) in std::mem::take(&mut self.unconnected) {
            self.connect(path, driven).map_err(|reason| Invalid { key: path, reason })?;
        }
        self.drives.amounts.check(&mut self.amounts)?;
        self.drives.lens.check(&mut self.lens)?;
        self.drives.look.check(&mut self.look)
    }

    pub(super) fn add(&mut self, added: StageEntry) {
        let end = self.stages.partition_point(|entry| entry.slot <= added.slot);
        self.stages.insert(end, added);
    }

    /// The target that the goal starts as: `follow`, or else `look_at`.
    #[inline]
    pub(crate) fn main_target(&self) -> Option<&Name> {
        self.follow.as_ref().or(self.look_at.as_ref())
    }

    /// The cameras that this one shows, with the key that names them.
    pub(super) fn children(&self) -> impl Iterator<Item = (&'static str, &Name)> {
        (self.sequence.iter().map(|hold| ("sequence", &hold.camera)))
            .chain(self.best_of.iter().map(|name| ("best_of", name)))
            .chain(self.mix.iter().map(|share| ("mix", &share.camera)))
    }

    pub(super) fn check(&self) -> Result<(), Invalid> {
        in_range!(self, zone_margin: LENGTH; zone_delay_s, retarget_s, correction_s, min_hold_s: SECONDS);
        in_range!(self, listener: FRACTION);
        if let Some(Err(error)) = self.when.as_ref().map(|it| it.as_str().parse::<Condition>()) {
            return Err(Invalid { key: "when", reason: format!("is wrong: {error}") });
        }
        for hold in &self.sequence {
            in_range!(hold, hold_s: POSITIVE);
        }
        for share in &self.mix {
            in_range!(share, weight: LENGTH);
        }
        if let Some((first, _)) = self.children().next() {
            let alone = self.stages.is_empty() && self.children().all(|(key, _)| key == first);
            Invalid::unless(
                alone,
                first,
                "cannot be given as well as stages, or another list of cameras",
            )?;
        }
        let count = |slot| self.stages.iter().filter(|entry| entry.slot == slot).count();
        Invalid::unless(count(Slot::Body) < 2, "body", "holds only one stage")?;
        Invalid::unless(count(Slot::Aim) < 2, "aim", "holds only one stage")?;
        let has_target = self.follow.is_some()
            || self.look_at.is_some()
            || self.stages.iter().any(|entry| entry.stage.gives_target());
        for StageEntry { slot, stage, .. } in &self.stages {
            let can_work = has_target || !(*slot == Slot::Goal || stage.needs_target());
            Invalid::unless(can_work, slot.key(), "needs a target: set `follow` or `look_at`")?;
        }
        Ok(())
    }
}
