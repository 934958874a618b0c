//! Converts between Godot's `f32` types and Sightline's `f64` ones.

use glam::{DMat3, DQuat, DVec2, DVec3};
use godot::prelude::*;
use sightline_camera::Pose;

pub(crate) fn dvec2(vector: Vector2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

pub(crate) fn dvec3(vector: Vector3) -> DVec3 {
    DVec3::new(vector.x.into(), vector.y.into(), vector.z.into())
}

pub(crate) fn vector3(vector: DVec3) -> Vector3 {
    Vector3::new(vector.x as real, vector.y as real, vector.z as real)
}

/// A transform's position and rotation. Its scale is ignored, even if that is zero or mirrored.
pub(crate) fn pose(transform: Transform3D) -> Pose {
    let up = dvec3(transform.basis.col_b()).normalize_or(DVec3::Y);
    let back = dvec3(transform.basis.col_c()).reject_from_normalized(up).normalize_or(DVec3::Z);
    let rotation = DQuat::from_mat3(&DMat3::from_cols(up.cross(back), up, back));
    Pose::new(dvec3(transform.origin), rotation.normalize())
}

pub(crate) fn transform(pose: Pose) -> Transform3D {
    let [right, up, back] = DVec3::AXES.map(|axis| vector3(pose.rotation * axis));
    Transform3D::from_cols(right, up, back, vector3(pose.position))
}
