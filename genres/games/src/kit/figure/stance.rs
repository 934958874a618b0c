//! Full-body key poses, for a figure whose legs do more than walk, such as a fighter.

use glam::{Affine3A, FloatExt, Quat, Vec3, vec3};

use super::posture::Posture;

/// A full-body key pose. Positions are in model space. Pairs are left, then right.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    pub(crate) hips: Vec3,
    /// How far the torso leans back, and how far it twists to the left, in radians.
    pub(crate) lean: f32,
    pub(crate) twist: f32,
    /// How far the head tilts back, in radians.
    pub(crate) nod: f32,
    pub(crate) hands: [Vec3; 2],
    /// The ankle positions, and each foot's pitch.
    pub(crate) feet: [Vec3; 2],
    pub(crate) toes: [f32; 2],
    /// How far the whole body is rotated back about the hips, and then how far it is lowered.
    pub(crate) tip: f32,
    pub(crate) sink_m: f32,
}

impl Stance {
    pub(crate) fn lerp(self, to: Self, t: f32) -> Self {
        Self {
            hips: self.hips.lerp(to.hips, t),
            lean: self.lean.lerp(to.lean, t),
            twist: self.twist.lerp(to.twist, t),
            nod: self.nod.lerp(to.nod, t),
            hands: [0, 1].map(|side| self.hands[side].lerp(to.hands[side], t)),
            feet: [0, 1].map(|side| self.feet[side].lerp(to.feet[side], t)),
            toes: [0, 1].map(|side| self.toes[side].lerp(to.toes[side], t)),
            tip: self.tip.lerp(to.tip, t),
            sink_m: self.sink_m.lerp(to.sink_m, t),
        }
    }

    /// Swaps left and right.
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
    /// Applies `stance`, with the feet `height_m` above the ground. The blob shadow stays on the
    /// ground.
    pub(crate) fn in_stance(mut self, stance: Stance, height_m: f32) -> Self {
        let torso = Quat::from_rotation_x(stance.lean) * Quat::from_rotation_y(stance.twist);
        let hips = Quat::IDENTITY.slerp(torso, 0.5);
        self.hips = stance.hips;
        self.hips_rotation = hips.to_scaled_axis();
        self.chest_rotation = self.hips_rotation;
        let head = Quat::from_rotation_x(stance.nod) * Quat::from_rotation_y(0.3 * stance.twist);
        self.head_rotation = (torso.inverse() * head).to_scaled_axis();
        self.hands = stance.hands.map(|hand| torso.inverse() * (hand - stance.hips));
        self.feet = stance.feet;
        self.toes = stance.toes;
        self.groundedness = (1.0 - height_m / 3.0).max(0.0);
        self.root *= Affine3A::from_translation(stance.hips + Vec3::Y * (height_m - stance.sink_m))
            * Affine3A::from_rotation_x(stance.tip)
            * Affine3A::from_translation(-stance.hips);
        self
    }

    /// Makes the cape stream as if the figure moved at `velocity`, in model space.
    pub(crate) fn in_wind(mut self, velocity: Vec3, phase: f32) -> Self {
        self.trail_cape(velocity, phase);
        self
    }
}
