//! Other engines' axes and units.

use std::f64::consts::{FRAC_PI_2, PI};
use std::str::FromStr;

use glam::{DQuat, DVec3};

use super::TraceLine;
use crate::Pose;

/// The axes and units in which a trace was written.
///
/// There are several ways to map an engine's axes to glTF's, and they differ by a rotation about
/// the vertical. That matters only when a trace is audited against a level: use the `Exported`
/// space if the level came from that engine's glTF exporter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Space {
    /// Right-handed, +Y up, cameras face −Z, metres. Also Godot's and Bevy's.
    #[default]
    Gltf,
    /// Left-handed, +Y up, cameras face +Z, metres. (x, y, z) becomes (x, y, −z).
    Unity,
    /// As `Unity`, but (x, y, z) becomes (−x, y, z).
    UnityExported,
    /// Left-handed, +Z up, cameras face +X, centimetres. (x, y, z) becomes (y, z, −x).
    Unreal,
    /// As `Unreal`, but (x, y, z) becomes (x, z, y).
    UnrealExported,
}

const NAMES: [(&str, Space); 5] = [
    ("gltf", Space::Gltf),
    ("unity", Space::Unity),
    ("unreal", Space::Unreal),
    ("unity-exported", Space::UnityExported),
    ("unreal-exported", Space::UnrealExported),
];

impl FromStr for Space {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found
            .map(|(_, space)| *space)
            .ok_or_else(|| format!("use one of {}", NAMES.map(|(name, _)| name).join(", ")))
    }
}

impl Space {
    /// Converts a line that was written in this space to glTF's.
    pub(crate) fn convert(self, line: &mut TraceLine) {
        let unity: fn(DVec3) -> DVec3 = |v| DVec3::new(v.x, v.y, -v.z);
        let unreal: fn(DVec3) -> DVec3 = |v| DVec3::new(v.y, v.z, -v.x);
        let (mirror, metres, yaw) = match self {
            Space::Gltf => return,
            Space::Unity => (unity, 1.0, 0.0),
            Space::UnityExported => (unity, 1.0, PI),
            Space::Unreal => (unreal, 0.01, 0.0),
            Space::UnrealExported => (unreal, 0.01, -FRAC_PI_2),
        };
        let turn = DQuat::from_rotation_y(yaw);
        let point = |point: DVec3| turn * mirror(point) * metres;
        // A change of handedness reverses the direction of every rotation.
        let rotation = |q: DQuat| DQuat::from_vec4((-mirror(q.xyz())).extend(q.w));

        for pose in std::iter::once(&mut line.pose).chain(&mut line.unshaken) {
            *pose = Pose::new(point(pose.position), turn * rotation(pose.rotation));
        }
        for subject in &mut line.subjects {
            *subject = point(*subject);
        }
        line.up = line.up.map(|up| turn * mirror(up));
        line.lens.near *= metres;
        line.lens.ortho_height *= metres;
    }

    /// How many of its units make a metre.
    #[cfg(feature = "json")]
    pub(super) fn units_per_metre(self) -> f64 {
        if matches!(self, Space::Unreal | Space::UnrealExported) { 100.0 } else { 1.0 }
    }
}
