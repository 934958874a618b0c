//! Trackside cameras, as in a race replay: cuts between fixed positions as the subject passes.
//!
//! The stage picks the post nearest to the goal's predicted position, among those with line of
//! sight. A minimum hold time and a minimum angle between cuts prevent flicker and jump cuts.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{CueKind, Name, Target};
use crate::math::Ramp;
use crate::query::Layer;
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, HALF_TURN, LENGTH, SECONDS, numbers};
use crate::stages::toolkit::{Relocation, TrackLean};
use crate::stages::{Context, Reads, Shot, Stage};

/// Tolerance for rounding in a sum of frame times.
const ROUNDING_S: f64 = 1e-9;

/// `posts`: cuts to whichever of several positions is nearest to where the goal is heading, and can
/// see it. Use an undamped aim, and a `dolly_zoom` to keep the subject's size.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Posts {
    /// The positions, which the game publishes as a path. Their order does not matter.
    pub path: Name,
    /// How far ahead the goal's position is predicted. Too low and it is mostly seen leaving; too
    /// high and the cut comes while it is still far away.
    pub lead_s: f64,
    /// The greatest distance from a post to the focus. Too low leaves gaps in the coverage; too
    /// high gives flat, distant shots.
    pub range: f64,
    /// The radius of the line-of-sight sphere cast. Too low accepts a view through a crack; too
    /// high rejects good posts.
    pub radius: f64,
    /// The minimum time at one post, unless it loses sight. Too low cuts frantically; too high
    /// lingers on a subject that has gone.
    pub min_hold_s: f64,
    /// The minimum angle around the focus between two posts, unless no other can see it. Too low
    /// gives jump cuts; too high skips good posts.
    pub min_cut_deg: f64,
    /// When no post can see the goal, the camera follows it at this offset. Too short hits scenery;
    /// too long and the subject is small.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub offset: DVec3,
    /// `None` until the first step.
    #[serde(skip)]
    station: Option<Station>,
    #[serde(skip)]
    held_s: f64,
    /// Where the current post stood in the last step.
    #[serde(skip)]
    last_post: Option<DVec3>,
    #[serde(skip)]
    relocation: Relocation,
    #[serde(skip)]
    side_view: SideView,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Station {
    Post(usize),
    Following,
}

/// Moves a following camera to the side of a vehicle that is on a steep track. From above, a loop
/// would hide it.
#[derive(Clone, Copy, Debug, Default)]
struct SideView {
    lean: TrackLean,
    ramp: Ramp,
    /// 1 for the vehicle's right, or −1.
    side: f64,
}

impl SideView {
    const MOVE_S: f64 = 0.6;
    /// How far the camera stands off the track's surface, for each metre to the side.
    const CLEARANCE: f64 = 0.2;

    fn offset(&mut self, level_offset: DVec3, vehicle: &Target, cx: &Context<'_>) -> DVec3 {
        if self.ramp.weight() == 0.0 {
            self.side = level_offset.dot(vehicle.rotation * DVec3::X).signum();
        }
        let weight = self.ramp.step(self.lean.weight(vehicle, cx) > 0.0, Self::MOVE_S, cx.dt);
        let beside = cx.horizontal(vehicle.rotation * DVec3::new(self.side, Self::CLEARANCE, 0.0));
        level_offset.lerp(beside.normalize_or_zero() * level_offset.length(), weight)
    }
}

impl Default for Posts {
    fn default() -> Self {
        Self {
            path: "posts".into(),
            lead_s: 0.7,
            range: 150.0,
            radius: 0.3,
            min_hold_s: 1.2,
            min_cut_deg: 35.0,
            offset: DVec3::new(9.0, 7.0, 9.0),
            station: None,
            held_s: 0.0,
            last_post: None,
            relocation: Relocation::default(),
            side_view: SideView::default(),
        }
    }
}

impl Posts {
    fn choose(&self, focus: DVec3, heading_for: DVec3, cx: &Context<'_>) -> Station {
        let posts = cx.cues().path(&self.path);
        let sees = |post: DVec3| {
            post.distance(focus) <= self.range
                && cx.world().sweep(post, focus, self.radius, Layer::Solid).is_none()
        };
        let (kept, from) = match self.station {
            Some(Station::Post(index)) => {
                let post = posts.get(index).copied();
                (post.filter(|post| sees(*post)).map(|post| (index, post)), post)
            }
            _ => (None, cx.previous_pose().map(|pose| pose.position)),
        };
        let may_stay = kept.is_some() || self.station == Some(Station::Following);
        if let Some(station) = self.station.filter(|_| may_stay)
            && self.held_s + ROUNDING_S < self.min_hold_s
        {
            return station;
        }

        // The sphere cast is the expensive test, so it runs last, and only for a new best post.
        let nearest = |min_deg: f64| {
            let is_new_angle = |post: DVec3| {
                let turn = |from: DVec3| (from - focus).angle_between(post - focus).to_degrees();
                from.is_none_or(|from| turn(from) >= min_deg)
            };
            posts.iter().copied().enumerate().fold(kept, |best, (index, post)| {
                let distance_squared = |post: DVec3| post.distance_squared(heading_for);
                let is_nearer =
                    best.is_none_or(|(_, best)| distance_squared(post) < distance_squared(best));
                if is_nearer && is_new_angle(post) && sees(post) {
                    Some((index, post))
                } else {
                    best
                }
            })
        };
        let mut best = nearest(self.min_cut_deg);
        if best.is_none() && !may_stay {
            best = nearest(0.0);
        }
        best.map_or(Station::Following, |(index, _)| Station::Post(index))
    }
}

impl Stage for Posts {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = *shot.goal()?;
        let posts = cx.cues().path(&self.path);
        self.held_s += cx.dt;
        let station = self.choose(shot.focus()?, goal.position + goal.velocity * self.lead_s, cx);
        let last = self.station.replace(station);
        if last != Some(station) {
            self.held_s = 0.0;
            self.last_post = None;
            self.side_view = SideView::default();
            shot.cut |= last.is_some();
        }
        match station {
            Station::Post(index) => {
                // The game may have moved the post.
                let post = posts[index];
                let moved = post - self.last_post.replace(post).unwrap_or(post);
                let is_jump = self.relocation.is_jump(moved.length(), cx.dt);
                let jump = if is_jump { moved } else { DVec3::ZERO };
                self.relocation.place(post, jump, shot, cx);
                shot.boom.predicts_walls = false;
            }
            Station::Following => {
                let offset = self.side_view.offset(cx.up_frame() * self.offset, &goal, cx);
                shot.pose.position = goal.position + offset;
            }
        }
        for post in posts {
            cx.draw(Shape::Sphere(*post, self.radius), Meaning::Guide);
        }
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Path, &self.path);
    }

    fn reset(&mut self) {
        self.station = None;
        self.relocation = Relocation::default();
    }

    fn shift(&mut self, _by: DVec3) {
        // The frame is a cut already, whether or not the posts move too.
        self.last_post = None;
    }

    fn inherit_state(&mut self, old: &Self) {
        if self.path == old.path {
            self.station = old.station;
            self.held_s = old.held_s;
            self.last_post = old.last_post;
            self.relocation = old.relocation;
            self.side_view = old.side_view;
        }
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(lead_s, min_hold_s: SECONDS; range, radius: LENGTH; min_cut_deg: HALF_TURN;
        offset: COORDINATE);
}
