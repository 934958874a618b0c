//! The shot that is part of the way from one to another.

use glam::{DVec2, DVec3, FloatExt};

use crate::math::{Angles, Pose, wrap_deg};
use crate::rig::{Blend, Path};
use crate::stages::{Amounts, Setting, Shot};

/// The hints that shape a mix.
#[derive(Clone, Copy, Debug)]
pub(super) struct Manner {
    pub(super) path: Path,
    pub(super) keep_screen: bool,
}

impl Manner {
    pub(super) const PLAIN: Self = Self { path: Path::Straight, keep_screen: false };

    pub(super) fn of(blend: &Blend) -> Self {
        Self { path: blend.path, keep_screen: blend.keep_screen }
    }
}

/// The whole turns that a mix took in the last frame. Each is kept continuous, so that a blend
/// through half a turn stays on the side that it chose.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sides {
    yaw_deg: f64,
    roll_deg: f64,
    orbit_deg: Option<f64>,
}

/// Makes `side` the angle nearest to it that is the same as `turn_deg`.
fn keep(side: &mut f64, turn_deg: f64) -> f64 {
    *side += wrap_deg(turn_deg - *side);
    *side
}

/// `weight` of the way from one shot to another. A curve that overshoots carries the pose past the
/// ends, but not the lens.
pub(super) fn mix(
    from: &Shot,
    to: &Shot,
    weight: f64,
    manner: Manner,
    sides: &mut Sides,
    setting: &Setting<'_>,
) -> Shot {
    let part = weight.clamp(0.0, 1.0);
    let point = |from: Option<DVec3>, to: Option<DVec3>| Some(from?.lerp(to?, weight));
    let (a, b) = (from.amounts, to.amounts);
    let mut shot = Shot {
        lens: from.lens.lerp(&to.lens, part),
        focus: point(from.focus, to.focus),
        pivot: point(from.pivot, to.pivot).or(to.pivot),
        avatar_opacity: from.avatar_opacity.lerp(to.avatar_opacity, part),
        sights: from.sights.lerp(to.sights, part),
        letterbox: from.letterbox.lerp(to.letterbox, part),
        amounts: Amounts {
            shake: a.shake.lerp(b.shake, part),
            bob: a.bob.lerp(b.bob, part),
            sway: a.sway.lerp(b.sway, part),
        },
        cut: from.cut || to.cut,
        dragged: from.dragged || to.dragged,
        walled_in: if part < 0.5 { from.walled_in } else { to.walled_in },
        ..*to
    };

    // Mixing angles, where a slerp would mix rotations, keeps a level horizon level.
    let split = |shot: &Shot| Angles::with_roll(setting.level.conjugate() * shot.pose.rotation);
    let ((from_angles, from_roll), (to_angles, to_roll)) = (split(from), split(to));
    let turn = to_angles - from_angles;
    let turn = Angles::new(keep(&mut sides.yaw_deg, turn.yaw_deg), turn.pitch_deg);
    let roll_deg = from_roll + keep(&mut sides.roll_deg, to_roll - from_roll) * weight;
    let position = position(from, to, weight, manner.path, sides, setting);

    let framed = manner.keep_screen.then(|| {
        let ray = shot
            .lens
            .ray(on_screen(from, setting)?.lerp(on_screen(to, setting)?, part), setting.aspect);
        let toward = (shot.focus? - position).try_normalize()?;
        Some(Angles::placing(
            setting.level.conjugate() * toward,
            Angles::ZERO.rolled(roll_deg) * ray,
        ))
    });
    let angles = framed.flatten().unwrap_or(from_angles + turn * weight);
    shot.pose = Pose::new(position, setting.level * angles.rolled(roll_deg));
    shot
}

fn on_screen(shot: &Shot, setting: &Setting<'_>) -> Option<DVec2> {
    shot.lens.project(shot.pose.to_local(shot.focus?), setting.aspect)
}

fn position(
    from: &Shot,
    to: &Shot,
    weight: f64,
    path: Path,
    sides: &mut Sides,
    setting: &Setting<'_>,
) -> DVec3 {
    let hub = |shot: &Shot| shot.focus.or(shot.pivot);
    let hubs = hub(from).or(hub(to)).zip(hub(to).or(hub(from)));
    let Some((from_hub, to_hub)) = hubs.filter(|_| path != Path::Straight) else {
        return from.pose.position.lerp(to.pose.position, weight);
    };
    let inward = |hub: DVec3, shot: &Shot| setting.level.conjugate() * (hub - shot.pose.position);
    let (a, b) = (inward(from_hub, from), inward(to_hub, to));
    let (start, turn) = (Angles::toward(a), Angles::toward(b) - Angles::toward(a));
    // The camera goes round the subject the same way that it turns.
    let turn = Angles::new(
        keep(sides.orbit_deg.get_or_insert(sides.yaw_deg), turn.yaw_deg),
        turn.pitch_deg,
    );
    let angles = start + turn * weight;
    let inward = if path == Path::Spherical {
        angles.forward() * a.length().lerp(b.length(), weight)
    } else {
        let across = a.with_y(0.0).length().lerp(b.with_y(0.0).length(), weight);
        (Angles::new(angles.yaw_deg, 0.0).forward() * across).with_y(a.y.lerp(b.y, weight))
    };
    from_hub.lerp(to_hub, weight) - setting.level * inward
}
