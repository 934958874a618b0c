//! Other engines' axes and units.

use std::f64::consts::FRAC_1_SQRT_2;
use std::str::FromStr;

use glam::{DQuat, DVec3};

use super::TraceLine;
use crate::Pose;

/// An engine's axes and units, such as those in which a trace was written.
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

/// Conversions to glTF's space, and back.
impl Space {
    /// How many of its units make a metre.
    #[inline]
    pub fn units_per_metre(self) -> f64 {
        if self.local() == Space::Unreal { 100.0 } else { 1.0 }
    }

    /// A length in metres.
    #[inline]
    pub fn length_to_gltf(self, length: f64) -> f64 {
        length / self.units_per_metre()
    }

    /// A direction in glTF's axes. Its length is not changed.
    #[inline]
    pub fn direction_to_gltf(self, v: DVec3) -> DVec3 {
        match self {
            Space::Gltf => v,
            Space::Unity => DVec3::new(v.x, v.y, -v.z),
            Space::UnityExported => DVec3::new(-v.x, v.y, v.z),
            Space::Unreal => DVec3::new(v.y, v.z, -v.x),
            Space::UnrealExported => DVec3::new(v.x, v.z, v.y),
        }
    }

    /// The inverse of [`Self::direction_to_gltf`].
    #[inline]
    pub fn direction_from_gltf(self, v: DVec3) -> DVec3 {
        match self {
            Space::Unreal => DVec3::new(-v.z, v.x, v.y),
            // Each of the others is its own inverse.
            _ => self.direction_to_gltf(v),
        }
    }

    /// A position, a displacement or a velocity in glTF's axes and in metres.
    #[inline]
    pub fn point_to_gltf(self, point: DVec3) -> DVec3 {
        self.direction_to_gltf(point) / self.units_per_metre()
    }

    /// The inverse of [`Self::point_to_gltf`].
    #[inline]
    pub fn point_from_gltf(self, point: DVec3) -> DVec3 {
        self.direction_from_gltf(point) * self.units_per_metre()
    }

    /// A rotation in glTF's space: what faced along this space's forward axis faces along −Z.
    #[inline]
    pub fn rotation_to_gltf(self, rotation: DQuat) -> DQuat {
        if self == Space::Gltf {
            return rotation;
        }
        // A change of handedness reverses the direction of every rotation.
        let axis = -self.local().direction_to_gltf(rotation.xyz());
        let mirrored = DQuat::from_vec4(axis.extend(rotation.w));
        self.export_yaw().map_or(mirrored, |yaw| yaw * mirrored)
    }

    /// The inverse of [`Self::rotation_to_gltf`].
    #[inline]
    pub fn rotation_from_gltf(self, rotation: DQuat) -> DQuat {
        if self == Space::Gltf {
            return rotation;
        }
        let mirrored = self.export_yaw().map_or(rotation, |yaw| yaw.conjugate() * rotation);
        let axis = -self.local().direction_from_gltf(mirrored.xyz());
        DQuat::from_vec4(axis.extend(mirrored.w))
    }

    /// The space that converts what is relative to an object, such as a box's size. An `Exported`
    /// space turns the world, and not an object's own axes.
    #[inline]
    pub fn local(self) -> Self {
        match self {
            Space::UnityExported => Space::Unity,
            Space::UnrealExported => Space::Unreal,
            other => other,
        }
    }

    /// The rotation about the vertical by which an `Exported` space differs from its engine's.
    #[inline]
    fn export_yaw(self) -> Option<DQuat> {
        const HALF_TURN: DQuat = DQuat::from_xyzw(0.0, 1.0, 0.0, 0.0);
        const QUARTER_TURN_RIGHT: DQuat = DQuat::from_xyzw(0.0, -FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2);
        match self {
            Space::UnityExported => Some(HALF_TURN),
            Space::UnrealExported => Some(QUARTER_TURN_RIGHT),
            _ => None,
        }
    }

    /// Converts a line that was written in this space to glTF's.
    pub(crate) fn convert(self, line: &mut TraceLine) {
        for pose in std::iter::once(&mut line.pose).chain(&mut line.unshaken) {
            *pose =
                Pose::new(self.point_to_gltf(pose.position), self.rotation_to_gltf(pose.rotation));
        }
        for subject in &mut line.subjects {
            *subject = self.point_to_gltf(*subject);
        }
        line.up = line.up.map(|up| self.direction_to_gltf(up));
        line.lens.near = self.length_to_gltf(line.lens.near);
        line.lens.ortho_height = self.length_to_gltf(line.lens.ortho_height);
    }
}
