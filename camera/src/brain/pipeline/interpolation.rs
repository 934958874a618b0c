//! Interpolation between two shots, for blends and for `mix` cameras.
//!
//! Rotation is interpolated as yaw, pitch and roll, not by slerp, because a slerp between two level
//! cameras tilts the horizon on the way. Position follows a line, or an arc round the subject.

use glam::{DVec2, DVec3, FloatExt};

use crate::math::{Angles, Pose, wrap_deg};
use crate::rig::{Blend, Path};
use crate::stages::{Amounts, Display, FrameContext, Hearing, Shot, Status};

/// The settings of a [`Blend`] that shape the interpolation.
#[derive(Clone, Copy, Debug)]
pub(in crate::brain) struct BlendHints {
    pub(in crate::brain) path: Path,
    pub(in crate::brain) keep_screen: bool,
}

impl BlendHints {
    pub(in crate::brain) const NONE: Self = Self { path: Path::Straight, keep_screen: false };

    pub(in crate::brain) fn of(blend: &Blend) -> Self {
        Self { path: blend.path, keep_screen: blend.keep_screen }
    }
}

/// The angles between the two shots in the last frame, unwrapped.
///
/// Taking the shortest way on each frame would flip direction when the shots pass 180° apart.
/// Keeping each angle continuous makes a blend stay on the side where it started.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::brain) struct Winding {
    yaw_deg: f64,
    roll_deg: f64,
    orbit_deg: Option<f64>,
}

/// Updates `last_deg` to the nearest angle that is equivalent to `angle_deg`, and returns it.
fn unwrap(last_deg: &mut f64, angle_deg: f64) -> f64 {
    *last_deg += wrap_deg(angle_deg - *last_deg);
    *last_deg
}

/// The shot at `weight` between `from` (0) and `to` (1). A weight outside that range, from a curve
/// that overshoots, extrapolates positions and rotations but nothing else.
pub(in crate::brain) fn interpolate(
    from: &Shot,
    to: &Shot,
    weight: f64,
    hints: BlendHints,
    winding: &mut Winding,
    frame: &FrameContext<'_>,
) -> Shot {
    let clamped = weight.clamp(0.0, 1.0);
    let point = |from: Option<DVec3>, to: Option<DVec3>| Some(from?.lerp(to?, weight));
    // Every field is named, so that adding one to `Shot` does not compile until it is blended here.
    let mut shot = Shot {
        // The pose depends on the blended lens and focus, so it is set below.
        pose: to.pose,
        lens: from.lens.lerp(&to.lens, clamped),
        focus: point(from.focus, to.focus),
        pivot: point(from.pivot, to.pivot).or(to.pivot),
        cut: from.cut || to.cut,
        display: Display {
            avatar_opacity: from.display.avatar_opacity.lerp(to.display.avatar_opacity, clamped),
            letterbox: from.display.letterbox.lerp(to.display.letterbox, clamped),
            sights: from.display.sights.lerp(to.display.sights, clamped),
            aim_point: to.display.aim_point,
        },
        hearing: Hearing {
            toward_subject: from.hearing.toward_subject.lerp(to.hearing.toward_subject, clamped),
            subject: Some(from.heard_subject().lerp(to.heard_subject(), weight)),
        },
        noise: from.noise.or(to.noise).map(|_| {
            let [from, to] = [from.noise, to.noise].map(Option::unwrap_or_default);
            Pose::new(
                from.position.lerp(to.position, clamped),
                from.rotation.slerp(to.rotation, clamped),
            )
        }),
        amounts: Amounts {
            shake: from.amounts.shake.lerp(to.amounts.shake, clamped),
            bob: from.amounts.bob.lerp(to.amounts.bob, clamped),
            sway: from.amounts.sway.lerp(to.amounts.sway, clamped),
        },
        status: Status {
            blind_spot: to.status.blind_spot,
            forced_cut: from.status.forced_cut || to.status.forced_cut,
            resigns: to.status.resigns,
            intended_roll_deg: (from.status.intended_roll_deg)
                .lerp(to.status.intended_roll_deg, clamped),
            focus_is_group_center: to.status.focus_is_group_center,
            dragged: from.status.dragged || to.status.dragged,
            plays_clip: to.status.plays_clip,
            walled_in: if clamped < 0.5 { from.status.walled_in } else { to.status.walled_in },
        },
        // The player controls the incoming camera from the start of a blend.
        goal: to.goal,
        control: to.control,
        heading: to.heading,
        steering: to.steering,
        boom: to.boom,
    };

    let to_up_frame = frame.up_frame.conjugate();
    let (from_angles, from_roll_deg) = Angles::with_roll(to_up_frame * from.pose.rotation);
    let (to_angles, to_roll_deg) = Angles::with_roll(to_up_frame * to.pose.rotation);
    let turn = to_angles - from_angles;
    let turn = Angles::new(unwrap(&mut winding.yaw_deg, turn.yaw_deg), turn.pitch_deg);
    let roll_deg =
        from_roll_deg + unwrap(&mut winding.roll_deg, to_roll_deg - from_roll_deg) * weight;
    let position = position(from, to, weight, hints.path, winding, frame);

    // With `keep_screen`, the subject's screen position is interpolated, and the rotation is solved
    // to put it there.
    let keeping_screen = || {
        let screen = focus_on_screen(from, frame)?.lerp(focus_on_screen(to, frame)?, clamped);
        let ray = Angles::ZERO.rolled(roll_deg) * shot.lens.ray(screen, frame.aspect);
        let direction = (point(center(from), center(to))? - position).try_normalize()?;
        Some(Angles::placing(to_up_frame * direction, ray))
    };
    let angles = hints.keep_screen.then(keeping_screen).flatten();
    let angles = angles.unwrap_or(from_angles + turn * weight);
    shot.pose = Pose::new(position, frame.up_frame * angles.rolled(roll_deg));
    shot
}

/// A shot's subject. A camera that has lost its target has no focus, but keeps its pivot.
fn center(shot: &Shot) -> Option<DVec3> {
    shot.focus.or(shot.pivot)
}

fn focus_on_screen(shot: &Shot, frame: &FrameContext<'_>) -> Option<DVec2> {
    shot.lens.project(shot.pose.to_local(center(shot)?), frame.aspect)
}

/// Interpolates the position in Cartesian, cylindrical or spherical coordinates about the subject.
fn position(
    from: &Shot,
    to: &Shot,
    weight: f64,
    path: Path,
    winding: &mut Winding,
    frame: &FrameContext<'_>,
) -> DVec3 {
    let centers = center(from).or(center(to)).zip(center(to).or(center(from)));
    let Some((from_center, to_center)) = centers.filter(|_| path != Path::Straight) else {
        return from.pose.position.lerp(to.pose.position, weight);
    };
    // From each camera to its subject, in the up frame.
    let a = frame.up_frame.conjugate() * (from_center - from.pose.position);
    let b = frame.up_frame.conjugate() * (to_center - to.pose.position);
    let start = Angles::toward(a);
    let turn = Angles::toward(b) - start;
    // The camera orbits the subject in the same direction as it yaws.
    let orbit_deg = unwrap(winding.orbit_deg.get_or_insert(winding.yaw_deg), turn.yaw_deg);
    let angles = start + Angles::new(orbit_deg, turn.pitch_deg) * weight;
    let to_subject = if path == Path::Spherical {
        angles.forward() * a.length().lerp(b.length(), weight)
    } else {
        let radius = a.with_y(0.0).length().lerp(b.with_y(0.0).length(), weight);
        (Angles::new(angles.yaw_deg, 0.0).forward() * radius).with_y(a.y.lerp(b.y, weight))
    };
    from_center.lerp(to_center, weight) - frame.up_frame * to_subject
}
