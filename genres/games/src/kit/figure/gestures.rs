//! Upper-body key poses, which are layered over the locomotion of the legs.

use glam::{Affine3A, FloatExt, Quat, Vec3, vec3};
use sightline_camera::math::smoothstep;

use super::posture::{Posture, SIDES};

/// A key pose of the torso and arms. An action interpolates through several.
#[derive(Clone, Copy)]
pub(crate) struct Gesture {
    /// How far the hips are lowered.
    crouch_m: f32,
    /// The chest's rotation in radians: leaning back, turning left, and rolling.
    chest: Vec3,
    /// The hand positions, in chest space.
    hands: [Vec3; 2],
    /// The direction of each hand's held item, in chest space.
    item_directions: [Vec3; 2],
}

impl Gesture {
    /// A weapon drawn back over the right shoulder.
    pub(crate) const WIND_RIGHT: Self = Self {
        crouch_m: 0.06,
        chest: vec3(0.1, -0.85, 0.0),
        hands: [vec3(-0.35, 0.2, -0.3), vec3(0.55, 0.6, 0.0)],
        item_directions: [Vec3::Y, vec3(0.6, 0.6, 0.5)],
    };
    /// A weapon at full reach, halfway through a swing.
    pub(crate) const CUT: Self = Self {
        crouch_m: 0.14,
        chest: vec3(-0.22, 0.1, 0.0),
        hands: [vec3(-0.45, 0.1, 0.1), vec3(0.2, 0.36, -0.55)],
        item_directions: [Vec3::Y, vec3(0.1, 0.2, -1.0)],
    };
    /// A weapon swung across to the left.
    pub(crate) const WIND_LEFT: Self = Self {
        crouch_m: 0.12,
        chest: vec3(-0.18, 0.95, 0.0),
        hands: [vec3(-0.45, 0.05, 0.2), vec3(-0.12, 0.2, -0.38)],
        item_directions: [Vec3::Y, vec3(-1.0, -0.1, -0.15)],
    };
    /// Weapon and guard up.
    pub(crate) const READY: Self = Self {
        crouch_m: 0.07,
        chest: vec3(-0.1, -0.2, 0.0),
        hands: [vec3(-0.33, 0.16, -0.28), vec3(0.4, 0.12, -0.24)],
        item_directions: [Vec3::Y, vec3(0.25, 0.8, -0.6)],
    };
    /// Both fists overhead.
    pub(crate) const HEAVE: Self = Self {
        crouch_m: 0.0,
        chest: vec3(0.3, 0.0, 0.0),
        hands: [vec3(-0.18, 0.94, 0.0), vec3(0.18, 0.94, 0.0)],
        item_directions: [Vec3::Z; 2],
    };
    /// Both fists on the ground ahead.
    pub(crate) const SLAM: Self = Self {
        crouch_m: 0.36,
        chest: vec3(-1.05, 0.0, 0.0),
        hands: [vec3(-0.17, 0.55, -0.53), vec3(0.17, 0.55, -0.53)],
        item_directions: [Vec3::NEG_Z; 2],
    };
    /// Slumped, with the knuckles on the ground.
    pub(crate) const SLUMP: Self = Self {
        crouch_m: 0.45,
        chest: vec3(-0.55, 0.0, 0.0),
        hands: [vec3(-0.42, -0.02, -0.3), vec3(0.42, -0.02, -0.3)],
        item_directions: [Vec3::Y, Vec3::NEG_Z],
    };
    /// Knocked back by a hit.
    pub(crate) const REEL: Self = Self {
        crouch_m: 0.08,
        chest: vec3(0.45, 0.2, 0.0),
        hands: [vec3(-0.55, 0.3, -0.25), vec3(0.55, 0.35, -0.2)],
        item_directions: [vec3(-0.4, 1.0, 0.0), vec3(0.6, 0.6, -0.4)],
    };
    /// A weapon held up to the sky.
    pub(crate) const CHEER: Self = Self {
        crouch_m: 0.0,
        chest: vec3(0.12, 0.15, 0.08),
        hands: [vec3(-0.42, 0.0, -0.05), vec3(0.36, 0.95, -0.1)],
        item_directions: [Vec3::Y, vec3(0.1, 1.0, -0.1)],
    };
    /// Leaning on a staff in the right hand.
    pub(crate) const LEAN: Self = Self {
        crouch_m: 0.02,
        chest: vec3(-0.12, 0.0, 0.0),
        hands: [vec3(-0.28, -0.02, -0.16), vec3(0.4, 0.24, -0.3)],
        item_directions: [Vec3::Y, vec3(0.0, 1.0, 0.12)],
    };
    /// The same, with the free hand held out to make a point.
    pub(crate) const EXPLAIN: Self =
        Self { hands: [vec3(-0.45, 0.3, -0.4), Self::LEAN.hands[1]], ..Self::LEAN };

    /// Stooped, with the arms hanging forward.
    pub(crate) const STOOP: Self = Self {
        crouch_m: 0.0,
        chest: vec3(-0.22, 0.0, 0.07),
        hands: [vec3(-0.33, -0.12, -0.16), vec3(0.35, -0.12, -0.12)],
        item_directions: [Vec3::Y; 2],
    };
    /// Both arms out, to grab someone.
    pub(crate) const GRASP: Self = Self {
        crouch_m: 0.03,
        chest: vec3(-0.36, 0.0, 0.0),
        hands: [vec3(-0.34, 0.44, -0.48), vec3(0.36, 0.38, -0.48)],
        item_directions: [Vec3::Y; 2],
    };

    /// A lamp in the right hand: carried at the waist at 0, and thrust out in both hands at 1.
    pub(crate) fn lamp(thrust: f32) -> Self {
        Self {
            crouch_m: 0.02 + 0.06 * thrust,
            chest: vec3(-0.05 + 0.1 * thrust, 0.0, 0.0),
            hands: [
                vec3(-0.3, -0.06, -0.1).lerp(vec3(0.0, 0.33, -0.42), thrust),
                vec3(0.26, 0.18, -0.32).lerp(vec3(0.08, 0.37, -0.48), thrust),
            ],
            item_directions: [Vec3::Y, vec3(-0.03, -0.04 + 0.08 * thrust, -1.0)],
        }
    }

    /// A bow in the left hand, drawn by `pull` from 0 to 1, and aimed `pitch` radians up.
    pub(crate) fn bow(pull: f32, pitch: f32) -> Self {
        // An archer stands sideways, so the target is to the left of the chest.
        let side_on = Quat::from_rotation_y(1.0);
        let aim = side_on * Quat::from_rotation_x(pitch);
        let hand = |ahead_m: f32| vec3(0.0, 0.47, -0.1) + aim * Vec3::NEG_Z * ahead_m;
        Self {
            crouch_m: 0.04,
            chest: Vec3::NEG_Y,
            hands: [hand(0.68), hand(0.42 - 0.36 * pull)],
            item_directions: [aim * Vec3::Y; 2],
        }
    }

    /// A gun at the right shoulder, aimed `pitch` radians up. `crouch` is from 0 to 1.
    pub(crate) fn gun(pitch: f32, crouch: f32) -> Self {
        let chest = vec3(0.25 * pitch - 0.35 * crouch, -0.45, 0.0);
        let aim = Quat::from_scaled_axis(chest).inverse() * Quat::from_rotation_x(pitch);
        let hand = |ahead_m: f32| vec3(0.17, 0.34, 0.0) + aim * Vec3::NEG_Z * ahead_m;
        Self {
            crouch_m: 0.04 + 0.46 * crouch,
            chest,
            hands: [hand(0.44), hand(0.26)],
            item_directions: [aim * Vec3::NEG_Z; 2],
        }
    }

    /// Interpolates through `keys` by `progress` (0 to 1), with smoothstep easing.
    pub(crate) fn sample(keys: &[Self], progress: f64) -> Self {
        let along = ease(progress) * (keys.len() - 1) as f32;
        let index = (along as usize).min(keys.len() - 2);
        let from = keys[index];
        let to = keys[index + 1];
        let t = along - index as f32;
        Self {
            crouch_m: from.crouch_m.lerp(to.crouch_m, t),
            chest: from.chest.lerp(to.chest, t),
            hands: [0, 1].map(|hand| from.hands[hand].lerp(to.hands[hand], t)),
            item_directions: [0, 1]
                .map(|hand| from.item_directions[hand].lerp(to.item_directions[hand], t)),
        }
    }
}

fn ease(progress: f64) -> f32 {
    smoothstep(0.0, 1.0, progress) as f32
}

impl Posture {
    /// Blends `gesture` in by `weight`, which is clamped to 0 to 1 and eased.
    pub(crate) fn blend(mut self, gesture: Gesture, weight: f64) -> Self {
        let weight = ease(weight);
        self.hips.y -= gesture.crouch_m * weight;
        self.chest_rotation = self.chest_rotation.lerp(gesture.chest, weight);
        // Counter-rotate the head so that it looks ahead, and the cape so that it hangs down.
        self.head_rotation =
            self.head_rotation.lerp(gesture.chest * vec3(-0.5, -0.85, 0.0), weight);
        self.cape[0].x -= gesture.chest.x.max(0.0) * weight;
        let ahead = Quat::from_rotation_y(-gesture.chest.y);
        for (index, side) in SIDES.into_iter().enumerate() {
            self.hands[index] = self.hands[index].lerp(gesture.hands[index], weight);
            let grip = Quat::from_rotation_arc(
                Vec3::Y,
                gesture.item_directions[index].normalize_or(Vec3::Y),
            );
            self.grips[index] = self.grips[index].slerp(grip * ahead, weight);
            self.feet[index].x += side * gesture.crouch_m * 0.35 * weight;
        }
        self
    }

    /// Tilts the head up for an aim of `pitch` radians.
    pub(crate) fn nodding(mut self, pitch: f32) -> Self {
        self.head_rotation.x += 0.7 * pitch;
        self
    }

    /// Adds a head rotation in radians: up, to the left, and towards the left shoulder.
    pub(crate) fn glancing(mut self, turn: Vec3) -> Self {
        self.head_rotation += turn;
        self
    }

    /// The transform of the right hand's item, relative to the feet. It assumes that the hand is
    /// within the arm's reach.
    pub(crate) fn right_item_transform(&self) -> Affine3A {
        let turn = |turn: Vec3| Quat::from_scaled_axis(turn);
        let chest = turn(self.hips_rotation) * turn(self.chest_rotation);
        self.root
            * Affine3A::from_rotation_translation(chest, self.hips)
            * Affine3A::from_rotation_translation(self.grips[1], self.hands[1])
    }

    /// Hides the right hand's item.
    pub(crate) fn sheathed(mut self) -> Self {
        self.shows_item[1] = false;
        self
    }

    /// Makes it fall on its back as `progress` goes from 0 to 1.
    pub(crate) fn toppled(mut self, progress: f64) -> Self {
        let fallen = progress.clamp(0.0, 1.0).powi(2) as f32;
        self.root *= Affine3A::from_rotation_translation(
            Quat::from_rotation_x(1.5 * fallen),
            Vec3::Y * 0.14 * fallen,
        );
        self
    }
}
