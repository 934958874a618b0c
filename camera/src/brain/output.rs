//! What a brain has to show for its last update.

use glam::DVec3;

use crate::cues::Name;
use crate::math::Pose;
use crate::report::Event;
use crate::stages::Shot;
use crate::view::View;

/// A mixed shot whose own focus is this near the live camera's is keeping that subject in frame.
pub(super) const SAME_SUBJECT: f64 = 0.5;
/// A camera this near its focus is inside the avatar.
const WITHIN_AVATAR: f64 = 0.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Output {
    pub(super) view: View,
    pub(super) subjects: Vec<DVec3>,
    pub(super) events: Vec<Event>,
}

impl Output {
    /// Fills in the parts of the view that come from the finished shot.
    #[inline]
    pub(super) fn frame(&mut self, shot: &Shot, unshaken: &Pose, aspect: f64) {
        let view = &mut self.view;
        (view.pose, view.unshaken, view.blind_spot) = (shot.pose, *unshaken, shot.blind_spot);
        (view.lens, view.aspect, view.letterbox) = (shot.lens, aspect, shot.letterbox);
        (view.avatar_opacity, view.aim_point) = (shot.avatar_opacity, shot.aim_point);
        (view.sights, view.mouse_scale) = (shot.sights, shot.mouse_scale);
    }

    /// Puts the live camera's focus first among the subjects, if the finished `shot` is of it.
    /// `panning` is how far that focus is from the real subject.
    #[inline]
    pub(super) fn lead_with(&mut self, live: &Shot, shot: &Shot, panning: Option<DVec3>) {
        let Some((focus, framed)) = live.focus.zip(shot.focus) else { return };
        // From within a hidden avatar the view is first-person, and has no subject.
        let within =
            shot.avatar_opacity == 0.0 && focus.distance(shot.pose.position) < WITHIN_AVATAR;
        if !within && focus.distance_squared(framed) < SAME_SUBJECT * SAME_SUBJECT {
            self.subjects.push(panning.map_or(focus, |offset| focus - offset));
            if self.subjects.len() > 1 {
                self.subjects.rotate_right(1);
            }
        }
    }

    /// Flags the frame, and lists its events. `went_live` is the camera, if it has just changed.
    #[inline]
    pub(super) fn announce(&mut self, went_live: Option<&Name>, cut: bool, blending: bool) {
        let ended = self.view.blending && !blending;
        (self.view.cut, self.view.blending) = (cut, blending);
        self.events.clear();
        if went_live.is_some() || cut || ended {
            let live = went_live.cloned().map(Event::Live);
            let events = [live, cut.then_some(Event::Cut), ended.then_some(Event::BlendEnded)];
            self.events.extend(events.into_iter().flatten());
        }
    }
}
