//! Procedurally animated characters made of rigid parts. A [`Posture`] gives the positions of the
//! hands and feet, and two-bone inverse kinematics (IK) places the limbs.
//!
//! A figure is modelled 1.8 m tall, facing −Z, with each part's origin at its joint and each limb
//! hanging down. Only the right limbs are modelled; they are mirrored for the left.

mod gestures;
mod posture;
mod stance;

use glam::{Affine3A, DVec3, Mat3, Quat, Vec2, Vec3, vec3};
use sightline_sim::scene::{AlphaMode, Color, DrawList, Instance, Material, Mesh, Scene};

pub(crate) use gestures::Gesture;
pub(crate) use posture::Posture;
pub(crate) use stance::Stance;

use super::model::{DrawParams, Model, Part};
use posture::SIDES;

/// The height that figures are modelled at.
pub(crate) const MODEL_HEIGHT_M: f32 = 1.8;
/// Joint offsets from the pelvis: the right hip, the right shoulder, the neck and the cape.
const HIP: Vec3 = vec3(0.11, -0.04, 0.0);
const SHOULDER: Vec3 = vec3(0.26, 0.42, 0.0);
const NECK: Vec3 = vec3(0.0, 0.52, 0.0);
const CAPE_ANCHOR: Vec3 = vec3(0.0, 0.49, 0.14);
/// The length of each leg bone, each arm bone and each cape segment.
const LEG_BONE_M: f32 = 0.39;
const ARM_BONE_M: f32 = 0.28;
const CAPE_SEGMENT_M: f32 = 0.27;
/// Lifts the blob shadow above any paving on the ground, to avoid z-fighting.
const BLOB_SHADOW_LIFT: DVec3 = DVec3::new(0.0, 0.045, 0.0);

/// A model with the parts of a body. Any of them may be missing.
pub(crate) struct Figure {
    blob_shadow: Instance,
    hips: Part,
    chest: Part,
    head: Part,
    arm: [Part; 2],
    leg: [Part; 2],
    foot: Part,
    /// The items in the left and right hands.
    held: [Part; 2],
    cape: [Part; 3],
}

impl Figure {
    /// Builds a figure's meshes from a model file, as for any [`Model`].
    pub(crate) fn load(scene: &mut Scene, text: &str, recolor: &[(&str, u32)]) -> Self {
        let model = Model::load(scene, text, recolor);
        let part = |name| model.part(name);
        Self {
            blob_shadow: blob_shadow(scene),
            hips: part("hips"),
            chest: part("chest"),
            head: part("head"),
            arm: ["upper_arm", "forearm"].map(part),
            leg: ["thigh", "shin"].map(part),
            foot: part("foot"),
            held: ["left_hand", "right_hand"].map(part),
            cape: ["cape_top", "cape_middle", "cape_hem"].map(part),
        }
    }

    /// Draws it with its feet at `params.origin`.
    pub(crate) fn draw(&self, list: &mut DrawList, params: &DrawParams, posture: &Posture) {
        let root = posture.root;
        let shade = Color::WHITE.with_alpha(params.opacity * posture.groundedness);
        let size = Vec3::splat(root.matrix3.x_axis.length());
        list.instances
            .push(self.blob_shadow.at(params.origin + BLOB_SHADOW_LIFT).scaled(size).tinted(shade));

        let mut draw = |part: &Part, pose: Affine3A| part.draw(list, params, root * pose);
        let hips = Affine3A::from_rotation_translation(
            Quat::from_scaled_axis(posture.hips_rotation),
            posture.hips,
        );
        let chest = hips * rotation(posture.chest_rotation);
        draw(&self.hips, hips);
        draw(&self.chest, chest);
        draw(
            &self.head,
            chest * Affine3A::from_translation(NECK) * rotation(posture.head_rotation),
        );

        for (index, side) in SIDES.into_iter().enumerate() {
            let flip = vec3(side, 1.0, 1.0);
            let mirror = Affine3A::from_scale(flip);
            let hip = hips.transform_point3(HIP * flip);
            let (bones, ankle) =
                two_bone_ik(hip, posture.feet[index], LEG_BONE_M, vec3(0.15 * side, 0.1, -1.0));
            self.leg.iter().zip(bones).for_each(|(part, bone)| draw(part, bone * mirror));
            draw(
                &self.foot,
                Affine3A::from_translation(ankle) * rotation(Vec3::X * posture.toes[index]),
            );

            let elbow_pole = vec3(0.6 * side, -0.4, 1.0);
            let (bones, hand) =
                two_bone_ik(SHOULDER * flip, posture.hands[index], ARM_BONE_M, elbow_pole);
            self.arm.iter().zip(bones).for_each(|(part, bone)| draw(part, chest * bone * mirror));
            if posture.shows_item[index] {
                draw(
                    &self.held[index],
                    chest * Affine3A::from_rotation_translation(posture.grips[index], hand),
                );
            }
        }

        let mut fold = chest * Affine3A::from_translation(CAPE_ANCHOR);
        for (part, bend) in self.cape.iter().zip(posture.cape) {
            fold *= rotation(bend);
            draw(part, fold);
            fold *= Affine3A::from_translation(Vec3::NEG_Y * CAPE_SEGMENT_M);
        }
    }
}

/// A blob shadow. Where there is no sun shadow, nothing else shows that a figure is on the ground.
fn blob_shadow(scene: &mut Scene) -> Instance {
    let mut disc = Mesh::lathe(&[Vec2::X * 0.55, Vec2::X * 0.2, Vec2::ZERO], 12);
    for vertex in &mut disc.vertices {
        vertex.color.a = if vertex.position.length() < 0.3 { 0.42 } else { 0.0 };
    }
    let mut shade = Material::unlit(Color::BLACK);
    shade.alpha = AlphaMode::Blend;
    Instance::new(scene.add_mesh(disc), scene.add_material(shade))
}

fn rotation(axis_times_angle: Vec3) -> Affine3A {
    Affine3A::from_quat(Quat::from_scaled_axis(axis_times_angle))
}

/// Analytic two-bone IK, for bones of equal length. The chain runs from `root` towards `goal`, and
/// its middle joint bends towards the pole vector `bend`. Returns both bones' transforms and the
/// end position.
fn two_bone_ik(root: Vec3, goal: Vec3, bone_m: f32, bend: Vec3) -> ([Affine3A; 2], Vec3) {
    let span = (goal - root).clamp_length_max(1.995 * bone_m);
    let out = bend.reject_from(span).normalize_or(Vec3::Z);
    let joint = root + span / 2.0 + out * (bone_m * bone_m - span.length_squared() / 4.0).sqrt();
    // A knee bends forward and an elbow back, but the front of both limbs must face −Z.
    let hinge = out.cross(span).normalize_or(Vec3::X) * bend.z.signum();
    let bone = |from: Vec3, to: Vec3| {
        let up = (from - to).normalize_or(Vec3::Y);
        Affine3A::from_mat3_translation(Mat3::from_cols(hinge, up, hinge.cross(up)), from)
    };
    ([bone(root, joint), bone(joint, root + span)], root + span)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limb_reaches_its_goal_and_keeps_its_front_forward() {
        for (bend, joint_z) in [(Vec3::NEG_Z, -0.4), (Vec3::Z, 0.4)] {
            // An isosceles triangle with sides of 0.5 and a base of 0.6 is 0.4 high.
            let ([upper, lower], end) = two_bone_ik(Vec3::ZERO, Vec3::NEG_Y * 0.6, 0.5, bend);
            assert!(lower.transform_point3(Vec3::ZERO).abs_diff_eq(vec3(0.0, -0.3, joint_z), 1e-6));
            assert!(lower.transform_point3(Vec3::NEG_Y * 0.5).abs_diff_eq(end, 1e-6));
            assert!(upper.transform_vector3(Vec3::X).abs_diff_eq(Vec3::X, 1e-6));
        }
    }
}
