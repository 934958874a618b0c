//! Cutting from one fixed place to the next as the subject goes by.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::Name;
use crate::query::Layer;
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, HALF_TURN, LENGTH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// A sum of frame times may fall short of its true length by this much.
const ROUNDING_S: f64 = 1e-9;

/// `posts`: stands at whichever of some places is nearest to where the goal is heading and can see
/// it, and cuts between them. Give it a rigid aim, and a `dolly_zoom` to hold the subject's size.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Posts {
    /// The places, which the game publishes as a path. Their order does not matter.
    pub path: Name,
    /// Nearness is judged from where the goal will be after this long, so that it is seen coming.
    pub lead_s: f64,
    /// A place further away than this is not used.
    pub range: f64,
    /// The radius of the tube to the focus that must be clear.
    pub radius: f64,
    /// The least time at one place, unless it loses sight.
    pub min_hold_s: f64,
    /// The least that a cut moves round the focus, unless no other place can see it.
    pub min_cut_deg: f64,
    /// Where no place sees the goal, the camera flies along at this offset from it.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub offset: DVec3,
    /// `None` until the first step.
    #[serde(skip)]
    stand: Option<Stand>,
    #[serde(skip)]
    held_s: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stand {
    Post(usize),
    Flying,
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
            stand: None,
            held_s: 0.0,
        }
    }
}

impl Posts {
    fn choose(&self, focus: DVec3, heading_for: DVec3, cx: &Context<'_>) -> Stand {
        let posts = cx.cues().path(&self.path);
        let sees = |post: DVec3| {
            post.distance(focus) <= self.range
                && cx.world().sweep(post, focus, self.radius, Layer::Solid).is_none()
        };
        let (kept, from) = match self.stand {
            Some(Stand::Post(index)) => {
                let post = posts.get(index).copied();
                (post.filter(|post| sees(*post)).map(|post| (index, post)), post)
            }
            _ => (None, cx.previous_pose().map(|pose| pose.position)),
        };
        let may_stay = kept.is_some() || self.stand == Some(Stand::Flying);
        if let Some(stand) = self.stand.filter(|_| may_stay)
            && self.held_s + ROUNDING_S < self.min_hold_s
        {
            return stand;
        }

        // Sight costs most, so it is asked last, and only of a place that would be the best so far.
        let nearest = |least_deg: f64| {
            let is_new_angle = |post: DVec3| {
                let turn = |from: DVec3| (from - focus).angle_between(post - focus).to_degrees();
                from.is_none_or(|from| turn(from) >= least_deg)
            };
            posts.iter().copied().enumerate().fold(kept, |best, (index, post)| {
                let away = |post: DVec3| post.distance_squared(heading_for);
                let is_nearer = best.is_none_or(|(_, best)| away(post) < away(best));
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
        best.map_or(Stand::Flying, |(index, _)| Stand::Post(index))
    }
}

impl Stage for Posts {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let (goal, posts) = (*shot.goal()?, cx.cues().path(&self.path));
        self.held_s += cx.dt;
        let stand = self.choose(shot.focus()?, goal.position + goal.velocity * self.lead_s, cx);
        let last = self.stand.replace(stand);
        if last != Some(stand) {
            (self.held_s, shot.cut) = (0.0, shot.cut || last.is_some());
        }
        shot.pose.position = match stand {
            Stand::Post(index) => posts[index],
            Stand::Flying => goal.position + cx.up_frame() * self.offset,
        };
        posts.iter().for_each(|post| cx.draw(Shape::Sphere(*post, self.radius), Meaning::Guide));
        Ok(())
    }

    fn reset(&mut self) {
        self.stand = None;
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, lead_s, min_hold_s: SECONDS; range, radius: LENGTH; min_cut_deg: HALF_TURN;
            offset: COORDINATE);
        Ok(())
    }
}
