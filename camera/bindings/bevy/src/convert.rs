//! Converts between Bevy's `f32` types and Sightline's `f64` ones.

use bevy_math::{Quat, Vec2, Vec3};
use bevy_transform::components::Transform;
use glam::{DQuat, DVec2, DVec3};
use sightline_camera::Pose;

/// Sightline's vector for one of Bevy's.
pub fn dvec3(vector: Vec3) -> DVec3 {
    vector.to_array().map(f64::from).into()
}

/// Bevy's vector for one of Sightline's.
pub fn vec3(vector: DVec3) -> Vec3 {
    vector.as_vec3().to_array().into()
}

/// Bevy's transform for one of Sightline's poses.
pub fn transform(pose: Pose) -> Transform {
    let rotation = Quat::from_array(pose.rotation.as_quat().to_array());
    Transform::from_translation(vec3(pose.position)).with_rotation(rotation)
}

pub(crate) fn dvec2(vector: Vec2) -> DVec2 {
    vector.to_array().map(f64::from).into()
}

pub(crate) fn pose(position: Vec3, rotation: Quat) -> Pose {
    Pose::new(dvec3(position), DQuat::from_array(rotation.to_array().map(f64::from)).normalize())
}
