//! Keeps track of a subject that a camera stops listing as it leaves the frame.
//!
//! Method: dead reckoning. When the list gets shorter within a shot, and the missing subject was out
//! of the frame or about to leave it, it is moved on at its last velocity. If it is then out of the
//! frame, it counts as off screen until the list grows again or the shot ends. A subject that was
//! steady on screen has been released, as when a lock moves to another enemy. A group that drops a
//! straggler and keeps its majority in view has not lost its subject.

use glam::{DVec2, DVec3};

use crate::trace::TraceLine;

/// Just over 1, so that a subject which a hard limit holds on the frame's edge is still on screen.
const EDGE: f64 = 1.001;
/// A subject that is still in the frame this long after it was dropped was not leaving.
const RECKONING_S: f64 = 0.25;
/// A subject this near is dropped because the view has become first-person.
const FIRST_PERSON_M: f64 = 1.0;
/// Longer lists are crowds, whose members come and go.
const MAX_SUBJECTS: usize = 16;

#[derive(Debug, Default)]
pub(super) struct DroppedSubject {
    /// The subjects of the last frame.
    last: Vec<Tracked>,
    last_t: f64,
    dropped: Option<Dropped>,
}

#[derive(Clone, Copy, Debug)]
struct Tracked {
    position: DVec3,
    velocity: DVec3,
    /// `None` behind the camera.
    screen: Option<DVec2>,
    screen_velocity: DVec2,
}

#[derive(Debug)]
struct Dropped {
    t: f64,
    position: DVec3,
    velocity: DVec3,
    /// How many subjects were left.
    remaining: usize,
    is_lost: bool,
}

impl DroppedSubject {
    /// Takes the next line, and returns whether a dropped subject is out of its frame.
    pub(super) fn is_off_screen(&mut self, line: &TraceLine, has_new_camera: bool) -> bool {
        let count = line.subjects.len();
        let is_back = self.dropped.as_ref().is_some_and(|dropped| count > dropped.remaining);
        if is_back || has_new_camera || line.cut || line.blending {
            self.dropped = None;
        } else if self.dropped.is_none() && !self.last.is_empty() && 2 * count <= self.last.len() {
            self.dropped = self.find_dropped(line);
        }
        self.remember(line);

        let Some(dropped) = &mut self.dropped else { return false };
        let elapsed_s = line.t - dropped.t;
        dropped.is_lost |= is_off_screen(line, dropped.position + dropped.velocity * elapsed_s);
        self.dropped.take_if(|dropped| !dropped.is_lost && elapsed_s > RECKONING_S);
        self.dropped.as_ref().is_some_and(|dropped| dropped.is_lost)
    }

    /// The last frame's subject that is furthest from all of this frame's, if it may be leaving.
    fn find_dropped(&self, line: &TraceLine) -> Option<Dropped> {
        let gap_m = |point: DVec3| {
            line.subjects.iter().map(|subject| subject.distance(point)).fold(f64::MAX, f64::min)
        };
        let &Tracked { position, velocity, screen, screen_velocity } =
            self.last.iter().max_by(|a, b| gap_m(a.position).total_cmp(&gap_m(b.position)))?;
        let is_leaving =
            is_beyond_edge(screen.map(|screen| screen + screen_velocity * RECKONING_S));
        let is_first_person = position.distance(line.pose.position) < FIRST_PERSON_M;
        (is_leaving && !is_first_person).then_some(Dropped {
            t: self.last_t,
            position,
            velocity,
            remaining: line.subjects.len(),
            is_lost: false,
        })
    }

    fn remember(&mut self, line: &TraceLine) {
        let dt = line.t - std::mem::replace(&mut self.last_t, line.t);
        if line.subjects.len() > MAX_SUBJECTS {
            self.last.clear();
        } else if line.subjects.len() != self.last.len() || line.cut {
            self.last.clear();
            self.last.extend(line.subjects.iter().map(|&position| Tracked {
                position,
                velocity: DVec3::ZERO,
                screen: line.project(position),
                screen_velocity: DVec2::ZERO,
            }));
        } else if dt > 0.0 {
            for (last, &position) in self.last.iter_mut().zip(&line.subjects) {
                let screen = line.project(position);
                let moved = screen.zip(last.screen).map_or(DVec2::ZERO, |(is, was)| is - was);
                let velocity = (position - last.position) / dt;
                *last = Tracked { position, velocity, screen, screen_velocity: moved / dt };
            }
        }
    }
}

pub(super) fn is_off_screen(line: &TraceLine, point: DVec3) -> bool {
    is_beyond_edge(line.project(point))
}

fn is_beyond_edge(screen: Option<DVec2>) -> bool {
    screen.is_none_or(|screen| screen.abs().max_element() > EDGE)
}
