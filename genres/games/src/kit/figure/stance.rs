//! Key poses of the whole body, legs and all, for a figure that does more with them than walk.

use glam::{Affine3A, FloatExt, Quat, Vec3, vec3};

use super::posture::Posture;

/// One held pose. Places are in the model's space, and pairs are left, then right.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    pub(crate) hips: Vec3,
    /// How far the trunk leans back, and how far it twists to the left, in radians.
    pub(crate) lean: f32,
    pub(crate) twist: f32,
    /// How far the head tips back from level.
    pub(crate) nod: f32,
    pub(crate) hands: [Vec3; 2],
    /// The ankles, and how far each foot tips up.
    pub(crate) feet: [Vec3; 2],
    pub(crate) toes: [f32; 2],
    /// How far all of it is tipped back about the hips, and then let down.
    pub(crate) tip: f32,
    pub(crate) sink_m: f32,
}

impl Stance {
    pub(crate) fn lerp(self, to: Self, part: f32) -> Self {
        Self {
            hips: self.hips.lerp(to.hips, part),
            lean: self.lean.lerp(to.lean, part),
            twist: self.twist.lerp(to.twist, part),
            nod: self.nod.lerp(to.nod, part),
            hands: [0, 1].map(|side| self.hands[side].lerp(to.hands[side], part)),
            feet: [0, 1].map(|side| self.feet[side].lerp(to.feet[side], part)),
            toes: [0, 1].map(|side| self.toes[side].lerp(to.toes[side], part)),
            tip: self.tip.lerp(to.tip, part),
            sink_m: self.sink_m.lerp(to.sink_m, part),
        }
    }

    /// With left and right changed over.
    pub(crate) fn mirrored(self) -> Self {
        let mirror = |point: Vec3| point * vec3(-1.0, 1.0, 1.0);
        let swap = |[left, right]: [Vec3; 2]| [mirror(right), mirror(left)];
        Self {
            hips: mirror(self.hips),
            twist: -self.twist,
            hands: swap(self.hands),
            feet: swap(self.feet),
            toes: [self.toes[1], self.toes[0]],
            ..self
        }
    }
}

impl Posture {
    /// In `stance`, with its feet `height_m` off the ground that its shade lies on.
    pub(crate) fn in_stance(mut self, stance: Stance, height_m: f32) -> Self {
        let trunk = Quat::from_rotation_x(stance.lean) * Quat::from_rotation_y(stance.twist);
        let hips = Quat::IDENTITY.slerp(trunk, 0.5);
        (self.hips, self.hips_turn) = (stance.hips, hips.to_scaled_axis());
        self.chest_turn = self.hips_turn;
        let head = Quat::from_rotation_x(stance.nod) * Quat::from_rotation_y(0.3 * stance.twist);
        self.head_turn = (trunk.inverse() * head).to_scaled_axis();
        self.hands = stance.hands.map(|hand| trunk.inverse() * (hand - stance.hips));
        (self.feet, self.toes) = (stance.feet, stance.toes);
        self.planted = (1.0 - height_m / 3.0).max(0.0);
        self.root *= Affine3A::from_translation(stance.hips + Vec3::Y * (height_m - stance.sink_m))
            * Affine3A::from_rotation_x(stance.tip)
            * Affine3A::from_translation(-stance.hips);
        self
    }

    /// With its cape streaming, as it would if the figure moved at `velocity` in its own space.
    pub(crate) fn in_wind(mut self, velocity: Vec3, phase: f32) -> Self {
        self.trail_cape(velocity, phase);
        self
    }
}
