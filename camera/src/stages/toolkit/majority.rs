//! Keeps most of a group in view when not all of it fits.
//!
//! When the members are too far apart for one screen, their mean may show none of them. So a member
//! loses its weight as it gets a screen away from the weighted median, which is always among the
//! majority.

use glam::{DQuat, DVec3};

use super::GroupMembers;
use crate::cues::Target;
use crate::math::{Damper, Response, smoothstep};
use crate::stages::{Context, Shot};

/// The distances from the median, in half screens, at which a member starts to lose its weight and
/// has none. Two members fit on one screen up to 2.
const OUTLIER_RANGE: [f64; 2] = [1.5, 2.2];
/// How long the centre takes to move to the majority.
const MAJORITY_S: f64 = 0.6;
/// How long the view's widest size is remembered, so that a boom that pulls in drops nobody.
const WIDEST_VIEW_S: f64 = 8.0;
/// Each member's weight in the median is this much of the last one's, which breaks a tie.
const TIE_BREAK: f64 = 1.0 - 1e-6;

/// An offset that moves a group's centre to the majority of its members.
#[derive(Clone, Debug, Default)]
pub struct Majority {
    offset: Damper<DVec3>,
    /// `None` while the members are close together.
    median: Option<Median>,
    /// The centre has jumped since the last step.
    has_jumped: bool,
    /// The recent maximum of half the view's height at its focus.
    widest_view: Damper<f64>,
    /// A reusable buffer of coordinates, each with its weight.
    coordinates: Vec<(f64, f64)>,
}

/// The middle of the majority, and the view that distances from it are measured in.
#[derive(Clone, Copy, Debug)]
struct Median {
    position: DVec3,
    to_view: DQuat,
    half_view: DVec3,
}

impl Median {
    fn in_view(&self, member: &Target) -> DVec3 {
        self.to_view * (member.point(0.5) - self.position) / self.half_view
    }

    /// The share of its weight that a member keeps.
    fn weight(&self, member: &Target) -> f64 {
        smoothstep(OUTLIER_RANGE[1], OUTLIER_RANGE[0], separation(self.in_view(member)))
    }
}

impl Majority {
    /// Returns the damped offset from `center`, the middle of all the members, to the point to follow.
    /// It heads for zero while the caller knows that `all_fit`.
    pub fn step(
        &mut self,
        members: &GroupMembers,
        center: DVec3,
        all_fit: bool,
        cx: &Context<'_>,
    ) -> DVec3 {
        self.median = self.find_median(members, center, all_fit, cx);
        let wanted = self.median.map_or(DVec3::ZERO, |median| {
            // Everyone keeps a trace of weight, in case no member is near the median.
            let weighted =
                members.iter().map(|(it, ramp)| (it, ramp * median.weight(it).max(1e-9)));
            GroupMembers::mean_of(weighted, |member| member.point(0.5) - center)
        });
        if std::mem::take(&mut self.has_jumped) {
            self.offset.retarget(wanted);
        }
        self.offset.follow(wanted, Response::Spring.over(MAJORITY_S), cx.dt)
    }

    /// How fast that offset is changing.
    pub fn velocity(&self) -> DVec3 {
        self.offset.velocity()
    }

    /// Whether the members were too far apart for one screen in the last step.
    pub fn is_split(&self) -> bool {
        self.median.is_some()
    }

    /// Hides a jump of the centre, so that the point to follow stays where it is and then eases on.
    pub fn absorb(&mut self, jump: DVec3) {
        self.offset.set_gap(self.offset.gap() - jump);
        self.has_jumped = true;
    }

    /// Declares the members that have fully joined as subjects of the shot. A member who has strayed
    /// off the screen is left out, provided that more than half remain.
    pub fn add_subjects(&self, members: &GroupMembers, cx: &mut Context<'_>) {
        let (view, aspect) = (self.median.zip(cx.last_shot), cx.aspect());
        let has_strayed = |member: &Target| {
            view.is_some_and(|(median, shot)| {
                median.weight(member) < 1.0
                    && !shot.lens.is_on_screen(shot.pose.to_local(member.point(0.5)), aspect)
            })
        };
        let joined = members.present().filter(|(_, ramp)| *ramp == 1.0).map(|(member, _)| member);
        let strays = view.map_or(0, |_| joined.clone().filter(|it| has_strayed(it)).count());
        let keeps_all = strays == 0 || 2 * strays >= joined.clone().count();
        for member in joined.filter(|member| keeps_all || !has_strayed(member)) {
            cx.add_subject(member.point(0.5));
        }
    }

    /// Clears the running state. Call it from [`Stage::reset`](crate::stages::Stage::reset).
    pub fn clear(&mut self) {
        *self = Self { coordinates: std::mem::take(&mut self.coordinates), ..Self::default() };
    }

    fn find_median(
        &mut self,
        members: &GroupMembers,
        center: DVec3,
        all_fit: bool,
        cx: &Context<'_>,
    ) -> Option<Median> {
        let last_shot = cx.last_shot?;
        let half_view = self.half_view(last_shot, cx)?;
        let rotation = last_shot.pose.rotation;
        let middle = Median { position: center, to_view: rotation.conjugate(), half_view };
        let is_near = |member| separation(middle.in_view(member) * 2.0) <= OUTLIER_RANGE[0];
        if all_fit || members.iter().all(|(member, _)| is_near(member)) {
            return None;
        }
        let offsets = DVec3::AXES.map(|axis| {
            let axis = rotation * axis;
            axis * self.median(members, |member| axis.dot(member.point(0.5) - center))
        });
        Some(Median { position: center + offsets.iter().sum::<DVec3>(), ..middle })
    }

    /// Half of the view's width and height at its focus, and the distance to where its sides meet.
    fn half_view(&mut self, shot: &Shot, cx: &Context<'_>) -> Option<DVec3> {
        let now = shot.lens.half_height(shot.focus_depth().ok()?);
        self.widest_view.approach(now, Response::Exponential.over(WIDEST_VIEW_S), cx.dt);
        self.widest_view.set_gap(self.widest_view.gap().max(0.0));
        let half_height = self.widest_view.value();
        Some(DVec3::new(half_height * cx.aspect(), half_height, half_height / shot.lens.slope()))
    }

    fn median(&mut self, members: &GroupMembers, value: impl Fn(&Target) -> f64) -> f64 {
        self.coordinates.clear();
        let mut preference = 1.0;
        for (target, ramp) in members.iter() {
            self.coordinates.push((value(target), target.weight * ramp * preference));
            preference *= TIE_BREAK;
        }
        weighted_median(&mut self.coordinates)
    }
}

/// The value at which half of the weight is reached. Quickselect halves the candidates each time, so
/// the time is linear.
fn weighted_median(mut values: &mut [(f64, f64)]) -> f64 {
    let total = |values: &[(f64, f64)]| values.iter().map(|(_, weight)| weight).sum::<f64>();
    let mut remaining = total(values) / 2.0;
    while values.len() > 1 {
        let middle = values.len() / 2;
        values.select_nth_unstable_by(middle, |a, b| a.0.total_cmp(&b.0));
        let (lower, upper) = values.split_at_mut(middle);
        let lower_weight = total(lower);
        if lower_weight >= remaining {
            values = lower;
        } else {
            remaining -= lower_weight;
            values = upper;
        }
    }
    values.first().map_or(0.0, |(value, _)| *value)
}

/// How many half screens two members need, if the camera is centred between them. `offset` is from
/// one to the other, in units of [`Majority::half_view`]. The nearer one has less room.
fn separation(offset: DVec3) -> f64 {
    let nearer_by = offset.z.abs() / 2.0;
    offset.truncate().abs().max_element().max(nearer_by) / (1.0 - nearer_by).max(1e-9)
}
