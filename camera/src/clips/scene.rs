//! The tracks of a scene clip that are not a camera's: bones, morphs and material frames.

use glam::{DMat4, DQuat, DVec3, EulerRot};
use serde::{Deserialize, Serialize};

use super::keys::{Key, KeyValue, Number, surrounding_keys};
use super::unknown_keys::UnknownKeys;

/// A bone's transform at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Applied last.
    pub translation: DVec3,
    /// Applied second.
    pub rotation: DQuat,
    /// Applied first.
    pub scale: DVec3,
}

impl Transform {
    /// Translation · rotation · scale.
    pub fn matrix(&self) -> DMat4 {
        DMat4::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub(super) struct BoneTrack {
    pub(super) bone: String,
    pub(super) keyframes: Vec<Key<BoneValue>>,
    #[serde(flatten, skip_serializing)]
    pub(super) unknown: UnknownKeys,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub(super) struct MorphTrack {
    pub(super) morph: String,
    pub(super) keyframes: Vec<Key<Number>>,
    #[serde(flatten, skip_serializing)]
    pub(super) unknown: UnknownKeys,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub(super) struct FrameTrack {
    pub(super) material: String,
    pub(super) keyframes: Vec<Key<FrameValue>>,
    #[serde(flatten, skip_serializing)]
    pub(super) unknown: UnknownKeys,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub(super) struct BoneValue {
    transform: TransformJson,
}

/// A transform as it is written: its rotation is intrinsic XYZ Euler angles, in degrees.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(default)]
struct TransformJson {
    translate: DVec3,
    rotate: DVec3,
    scale: DVec3,
    #[serde(flatten, skip_serializing)]
    unknown: UnknownKeys,
}

impl Default for TransformJson {
    fn default() -> Self {
        Self {
            translate: DVec3::ZERO,
            rotate: DVec3::ZERO,
            scale: DVec3::ONE,
            unknown: UnknownKeys::default(),
        }
    }
}

impl KeyValue for BoneValue {
    const KEY: &str = "transform";

    fn problem(&self) -> Option<String> {
        let TransformJson { translate, rotate, scale, .. } = self.transform;
        let finite = [translate, rotate, scale].iter().all(|part| part.is_finite());
        (!finite).then(|| "its transform must be finite".to_owned())
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.transform.unknown.take_warnings(&["translate", "rotate", "scale"])
    }
}

impl BoneTrack {
    pub(super) fn at(&self, time_s: f64) -> Transform {
        let (BoneValue { transform: from }, BoneValue { transform: to }, weight) =
            surrounding_keys(&self.keyframes, time_s);
        let rotation = |written: &TransformJson| {
            let [x, y, z] = written.rotate.to_array().map(f64::to_radians);
            DQuat::from_euler(EulerRot::XYZ, x, y, z)
        };
        Transform {
            translation: from.translate.lerp(to.translate, weight),
            rotation: rotation(from).slerp(rotation(to), weight),
            scale: from.scale.lerp(to.scale, weight),
        }
    }
}

/// One frame of a material's flip-book.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub(super) struct FrameValue {
    frame: u32,
}

impl KeyValue for FrameValue {
    const KEY: &str = "frame";

    fn problem(&self) -> Option<String> {
        None
    }
}

impl FrameTrack {
    /// The nearest key's frame; at the midpoint, the later one's.
    pub(super) fn at(&self, time_s: f64) -> u32 {
        let (from, to, weight) = surrounding_keys(&self.keyframes, time_s);
        if weight < 0.5 { from.frame } else { to.frame }
    }
}
