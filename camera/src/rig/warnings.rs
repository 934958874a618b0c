//! Finds the parts of a valid rig that cannot do what they say: a stage whose result nothing uses,
//! a value that another key clamps, and a camera that always loses.
//!
//! The rules know only the built-in stages. A custom stage may read or write anything, so no rule
//! applies where one could make a difference. Nor does a rule apply to a number that is driven,
//! unless its curve proves the point.

use std::any::Any;
use std::fmt;

use super::{Camera, Rig};
use crate::stages::body::{Axes, Follow};
use crate::stages::steer::LookSettings;
use crate::stages::{Slot, StageEntry};

/// The stages that change nothing but the goal's position and the length of the boom.
const MOVES_GOAL: [&str; 9] = [
    "anchor",
    "attract",
    "bias",
    "cursor_lead",
    "fall_look",
    "forward_focus",
    "look_ahead",
    "platform_snap",
    "scroll",
];
/// The stages that change nothing but the goal's rotation.
const TURNS_GOAL: [&str; 2] = ["drift", "horizon"];
/// Each stage that does nothing while this key is 0.
const STRENGTHS: [(&str, &str); 12] = [
    ("bias", "offset"),
    ("cursor_lead", "max"),
    ("drift", "max_deg"),
    ("dutch", "roll_deg"),
    ("handheld", "max_deg"),
    ("impulses", "max"),
    ("look_ahead", "max"),
    ("recoil", "max_deg"),
    ("shake", "max_deg"),
    ("soft_lock", "max_deg"),
    ("speed_widen", "by_deg"),
    ("widen", "by_deg"),
];

/// A part of a valid rig that cannot do what it says.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct RigWarning {
    /// The keys and list indices that lead to it, as in a rig file: `cameras`, `chase`, `steer`, `0`.
    pub place: Vec<String>,
    /// What is wrong.
    pub message: String,
}

impl fmt::Display for RigWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place.join("."), self.message)
    }
}

impl Rig {
    /// Lists the stages that can have no effect, the values that are clamped, and the cameras that
    /// can never win. It allocates.
    pub fn warnings(&self) -> Vec<RigWarning> {
        let mut warnings = Vec::new();
        let cameras = self.cameras();
        let rivals = || {
            let indexed = cameras.iter().enumerate();
            indexed.filter(|(index, it)| it.enabled && !self.is_child(*index)).map(|(_, it)| it)
        };
        let best = rivals().filter(|it| is_always_a_candidate(it)).max_by_key(|it| it.priority);
        for camera in rivals() {
            warnings.extend(best.and_then(|best| always_loses(camera, best)));
        }
        for camera in cameras {
            warnings.extend(clamped_start(camera));
            check_stages(Some(camera), &camera.stages, std::slice::from_ref(camera), &mut warnings);
        }
        check_stages(None, &self.parts().stages, cameras, &mut warnings);
        warnings
    }
}

fn warning(camera: Option<&Camera>, keys: &[&str], message: String) -> RigWarning {
    let place = camera.into_iter().flat_map(|camera| ["cameras", camera.name()]);
    RigWarning { place: place.chain(keys.iter().copied()).map(String::from).collect(), message }
}

/// Checks the `stages` of `owner`, or of the rig itself. They apply to `cameras`.
fn check_stages(
    owner: Option<&Camera>,
    stages: &[StageEntry],
    cameras: &[Camera],
    warnings: &mut Vec<RigWarning>,
) {
    let pipeline = owner.map(Pipeline::of);
    let muted = muted_amounts(cameras);
    let mut counts = std::collections::BTreeMap::new();
    for (index, entry) in stages.iter().enumerate() {
        let place = *counts.entry(entry.slot).and_modify(|count| *count += 1).or_insert(0_usize);
        let Some(kind) = entry.built_in_kind() else { continue };
        let place = place.to_string();
        let mut keys = vec![entry.slot.key()];
        keys.extend((!matches!(entry.slot, Slot::Body | Slot::Aim)).then_some(place.as_str()));

        let unused = pipeline.as_ref().and_then(|pipeline| pipeline.why_unused(index, kind));
        if let Some(reason) = unused.or_else(|| why_zero(entry, kind, &muted)) {
            warnings.push(warning(owner, &keys, format!("`{kind}` can have no effect {reason}")));
        } else if let Some((key, message)) = owner.and_then(|camera| clamped(camera, entry, kind)) {
            keys.push(key);
            warnings.push(warning(owner, &keys, message));
        }
    }
}

/// What one camera's stages read and write.
struct Pipeline<'a> {
    camera: &'a Camera,
    body: Option<&'static str>,
    takes_look_input: bool,
    /// The index of the last stage that may use the goal's position, and its rotation.
    last_to_read_position: Option<usize>,
    last_to_read_rotation: Option<usize>,
    /// The index of the first stage that may give the shot another kind of lens, or a focus.
    first_to_replace_shot: usize,
}

impl<'a> Pipeline<'a> {
    fn of(camera: &'a Camera) -> Self {
        let stages = &camera.stages;
        let replaces_shot = |entry: &StageEntry| {
            matches!(entry.built_in_kind(), None | Some("clip" | "dolly_zoom" | "perspective"))
        };
        Self {
            camera,
            body: stages.iter().find(|entry| entry.slot == Slot::Body).map(|entry| entry.kind),
            takes_look_input: stages.iter().any(|entry| entry.stage.uses_control()),
            last_to_read_position: stages.iter().rposition(may_read_goal_position),
            last_to_read_rotation: stages.iter().rposition(may_read_goal_rotation),
            first_to_replace_shot: stages.iter().position(replaces_shot).unwrap_or(stages.len()),
        }
    }

    /// Why nothing uses the result of the stage at `index`, in words that follow "no effect".
    fn why_unused(&self, index: usize, kind: &str) -> Option<String> {
        let with_body = |reason: &str| match self.body {
            Some(body) => format!("with the body `{body}`: {reason}"),
            None => format!("without a body: {reason}"),
        };
        let lens = &self.camera.lens;
        let is_shot_known = index <= self.first_to_replace_shot;
        Some(match kind {
            _ if self.camera.stages[index].slot == Slot::Steer && !self.takes_look_input => {
                with_body(
                    "it steers the control rotation, which this camera does not use; give it an \
                     `orbit` body or a `pan_tilt` aim",
                )
            }
            _ if MOVES_GOAL.contains(&kind) && self.last_to_read_position < Some(index) => {
                with_body("it moves the goal, and no later stage follows the goal")
            }
            _ if TURNS_GOAL.contains(&kind) && self.last_to_read_rotation < Some(index) => {
                with_body(
                    "it turns the goal, and no later stage turns with it; use an `align` aim, or \
                     `follow` with `axes = \"heading\"`",
                )
            }
            "collide" if is_shot_known && self.body == Some("free") => {
                with_body("there is no boom to shorten; use `slide`")
            }
            "widen" | "speed_widen" if is_shot_known && lens.ortho_height.is_some() => {
                "on an orthographic lens, which has no field of view".into()
            }
            "perspective" if is_shot_known && lens.ortho_height.is_none() => {
                "on a lens that is not orthographic; set `lens.ortho_height`".into()
            }
            _ => return None,
        })
    }
}

fn may_read_goal_position(entry: &StageEntry) -> bool {
    let Some(kind) = entry.built_in_kind() else { return true };
    match entry.slot {
        Slot::Goal => {
            !(MOVES_GOAL.contains(&kind) || TURNS_GOAL.contains(&kind) || kind == "pivot")
        }
        Slot::Steer => true,
        Slot::Body => !matches!(kind, "fixed" | "toric" | "dialogue"),
        Slot::Limits => kind == "collide",
        Slot::Aim | Slot::Lens | Slot::Effects => false,
    }
}

fn may_read_goal_rotation(entry: &StageEntry) -> bool {
    let Some(kind) = entry.built_in_kind() else { return true };
    if let Some(follow) = (&*entry.stage as &dyn Any).downcast_ref::<Follow>() {
        return follow.axes != Axes::World;
    }
    match entry.slot {
        Slot::Goal => !TURNS_GOAL.contains(&kind),
        Slot::Steer => true,
        Slot::Body => !matches!(kind, "fixed" | "frame" | "dolly" | "posts" | "toric" | "dialogue"),
        Slot::Aim => matches!(kind, "align" | "pan_tilt"),
        Slot::Limits => kind == "collide",
        Slot::Lens | Slot::Effects => false,
    }
}

/// The keys of `amounts` that are 0 in all of `cameras`.
fn muted_amounts(cameras: &[Camera]) -> Vec<&'static str> {
    let mut muted = vec!["shake", "bob", "sway"];
    for camera in cameras.iter().filter(|camera| camera.children().next().is_none()) {
        let amounts = &camera.amounts;
        let sets_amounts = camera
            .stages
            .iter()
            .any(|entry| matches!(entry.built_in_kind(), None | Some("preset")));
        for (key, amount) in
            [("shake", amounts.shake), ("bob", amounts.bob), ("sway", amounts.sway)]
        {
            if amount != 0.0 || sets_amounts || camera.drives.amounts.is_driven(key) {
                muted.retain(|other| *other != key);
            }
        }
    }
    muted
}

/// The setting of 0 that turns a stage off, in words that follow "no effect".
fn why_zero(entry: &StageEntry, kind: &str, muted: &[&str]) -> Option<String> {
    let amount = match kind {
        "shake" | "impulses" | "recoil" => "shake",
        "bob" | "dip" => "bob",
        "handheld" => "sway",
        _ => "",
    };
    if muted.contains(&amount) {
        return Some(format!("while `amounts.{amount}` is 0 in every camera that it applies to"));
    }
    let (_, key) = STRENGTHS.into_iter().find(|(own, _)| *own == kind)?;
    let is_zero = fixed_numbers(entry, key)?.iter().all(|number| *number == 0.0);
    is_zero.then(|| format!("while `{key}` is 0"))
}

/// The key of a stage whose value another key clamps, and the warning.
fn clamped(camera: &Camera, entry: &StageEntry, kind: &str) -> Option<(&'static str, String)> {
    let (key, limits_key, limits) = match kind {
        "orbit" if fixed_numbers(entry, "fit").is_some() || entry.drives.is_driven("fit") => {
            return None;
        }
        "orbit" | "pan" => ("distance", "range", fixed_numbers(entry, "range")?.try_into().ok()?),
        "recenter" | "hard_lock" if !camera.drives.look.is_driven("pitch_deg") => {
            ("pitch_deg", "look.pitch_deg", camera.look.pitch_deg)
        }
        _ => return None,
    };
    let curves = entry.drives.iter().filter(|(driven_key, _)| *driven_key == key);
    let on_curves = curves.flat_map(|(_, driven)| driven.points()).map(|[_, value]| *value);
    let mut values = fixed_numbers(entry, key).into_iter().flatten().chain(on_curves);
    Some((key, values.find_map(|value| describe_clamp(key, value, limits_key, limits))?))
}

fn clamped_start(camera: &Camera) -> Option<RigWarning> {
    let Camera { look, drives, .. } = camera;
    let is_set = look.start_deg.y != LookSettings::default().start_deg.y;
    if !is_set || drives.look.is_driven("start_deg") || drives.look.is_driven("pitch_deg") {
        return None;
    }
    let message = describe_clamp("start_deg", look.start_deg.y, "pitch_deg", look.pitch_deg)?;
    Some(warning(Some(camera), &["look", "start_deg"], message))
}

fn describe_clamp(
    key: &str,
    value: f64,
    limits_key: &str,
    [low, high]: [f64; 2],
) -> Option<String> {
    let used = value.clamp(low, high);
    (used != value).then(|| {
        format!("`{key}` of {value} is outside `{limits_key}`, {low} to {high}, so it is clamped to {used}")
    })
}

/// The numbers of one of a stage's keys, unless it is driven or has no value.
fn fixed_numbers(entry: &StageEntry, key: &str) -> Option<Vec<f64>> {
    let mut stage = entry.stage.clone();
    let index = (0..).map_while(|index| Some(stage.number(index)?.key)).position(|it| it == key)?;
    let mut numbers = Vec::new();
    stage.number(index)?.value.for_each_mut(&mut |number| numbers.push(*number));
    Some(numbers).filter(|numbers| !numbers.is_empty() && !entry.drives.is_driven(key))
}

fn is_always_a_candidate(camera: &Camera) -> bool {
    let may_resign = |entry: &StageEntry| matches!(entry.built_in_kind(), None | Some("hard_lock"));
    camera.when.is_none() && camera.zone.is_none() && !camera.stages.iter().any(may_resign)
}

/// A camera with no condition of its own is not reported: the game pushes it, or raises its priority.
fn always_loses(camera: &Camera, best: &Camera) -> Option<RigWarning> {
    let has_condition = camera.when.is_some() || camera.zone.is_some();
    (has_condition && camera.priority < best.priority).then(|| {
        let message = format!(
            "this camera can never win: its priority of {} is below the {} of `{}`, which is always \
             a candidate",
            camera.priority, best.priority, best.name
        );
        warning(Some(camera), &["priority"], message)
    })
}
