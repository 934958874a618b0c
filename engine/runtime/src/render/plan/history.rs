//! Matches each moving instance with the pose that the last frame presented, for motion vectors.
//!
//! Instances are grouped by their object's id and their mesh, and matched in order within a group. One
//! with no usable match is reset: it has no motion in this frame, and the reason is counted.

use std::ops::Range;

use fnv::FnvHashMap;
use glam::{DVec3, Mat3};
use sightline_sim::scene::{DrawList, Identity, MeshId, Shatter};

use super::deforms::Deforms;
use super::instances::Instances;

/// A move is a teleport if it is longer than this plus `MAX_SPEED_UP` times the last frame's.
const MAX_JUMP_M: f64 = 1.0;
const MAX_SPEED_UP: f64 = 2.0;

/// Why something has no motion vectors in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HistoryReset {
    /// It was not in the last frame.
    Spawn,
    /// Its identity says so, or it moved far further than it did in the last frame.
    Teleport,
    /// Its generation changed, or the number of instances with its mesh did.
    ReusedSlot,
    /// Its parent changed.
    NewParent,
    /// The draw list's origin changed.
    OriginShift,
    /// Every view is a cut.
    Cut,
}

/// What the motion vector pass knows of an instance.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Motion {
    /// It is where it was, so the camera's own motion describes it.
    Still,
    /// Its origin moved by this, and it may have turned or deformed.
    Moved(DVec3),
    Reset,
}

/// What one frame presented.
#[derive(Default)]
struct Presented {
    groups: FnvHashMap<(Option<u64>, MeshId), Group>,
    /// In the order of their groups.
    instances: Vec<PresentedInstance>,
    poses: Vec<f32>,
    /// Each explosion, with its origin and its age.
    debris: Vec<(Shatter, DVec3, f64)>,
    origin: DVec3,
}

#[derive(Clone, Copy, Default)]
struct Group {
    identity: Identity,
    first: usize,
    count: usize,
    /// How many of its instances have been placed.
    placed: usize,
}

#[derive(Clone, Default)]
struct PresentedInstance {
    position: DVec3,
    basis: Mat3,
    /// How far it moved in its own frame.
    moved_m: f64,
    /// Its joints and morph weights in [`Presented::poses`].
    pose: Range<usize>,
}

#[derive(Default)]
pub(in crate::render) struct History {
    now: Presented,
    before: Presented,
    /// One for each of the draw list's instances.
    pub(super) motions: Vec<Motion>,
    pub(in crate::render) resets: Vec<HistoryReset>,
    /// The reason that applies to everything in this frame.
    reset_of_all: Option<HistoryReset>,
}

impl History {
    /// Makes the last frame the one to match with.
    pub(super) fn advance(&mut self) {
        std::mem::swap(&mut self.now, &mut self.before);
    }

    /// For a frame with no motion blur. The next frame then has nothing to match with.
    pub(super) fn clear(&mut self) {
        self.now.groups.clear();
        self.now.debris.clear();
        self.motions.clear();
        self.resets.clear();
    }

    /// Records `list`, and adds each instance's previous pose to `instances`.
    pub(super) fn record(&mut self, list: &DrawList, is_cut: bool, instances: &mut Instances) {
        self.clear();
        self.reset_of_all = if is_cut {
            Some(HistoryReset::Cut)
        } else {
            (list.origin != self.before.origin).then_some(HistoryReset::OriginShift)
        };
        self.now.origin = list.origin;
        self.now.debris.extend(list.debris.iter().map(|it| (it.shatter, it.origin, it.age_s)));
        self.now.poses.clear();
        self.now.instances.resize(list.instances.len(), PresentedInstance::default());
        self.count_groups(list);

        for (identity, run) in runs(list) {
            let key = (identity.map(|it| it.id), list.instances[run.start].mesh);
            let Some(group) = self.now.groups.get_mut(&key) else { continue };
            let first = group.placed;
            group.placed += run.len();
            let group = *group;
            let matched = self.matching(group, self.before.groups.get(&key));
            for (place, index) in (first..).zip(run) {
                let before = matched.map(|first| first + place);
                self.add(list, index, group.first + place, before, instances);
            }
        }
    }

    /// An explosion's origin and age in the last frame, unless it is new or time has gone back.
    pub(super) fn previous_debris(&self, shatter: &Shatter, age_s: f64) -> Option<(DVec3, f64)> {
        let same = self.before.debris.iter().filter(|it| it.0 == *shatter && it.2 <= age_s);
        let &(_, origin, age_s) = same.max_by(|a, b| a.2.total_cmp(&b.2))?;
        self.reset_of_all.is_none().then_some((origin, age_s))
    }

    fn count_groups(&mut self, list: &DrawList) {
        for (identity, run) in runs(list) {
            let key = (identity.map(|it| it.id), list.instances[run.start].mesh);
            let group = self.now.groups.entry(key).or_default();
            group.identity = identity.unwrap_or_default();
            group.count += run.len();
        }
        let mut first = 0;
        for group in self.now.groups.values_mut() {
            group.first = first;
            first += group.count;
        }
    }

    /// Where the same group starts in the last frame.
    fn matching(&self, now: Group, before: Option<&Group>) -> Result<usize, HistoryReset> {
        self.reset_of_all.map_or(Ok(()), Err)?;
        let before = before.ok_or(HistoryReset::Spawn)?;
        if now.identity.generation != before.identity.generation || now.count != before.count {
            Err(HistoryReset::ReusedSlot)
        } else if now.identity.parent != before.identity.parent {
            Err(HistoryReset::NewParent)
        } else if now.identity.teleports != before.identity.teleports {
            Err(HistoryReset::Teleport)
        } else {
            Ok(before.first)
        }
    }

    /// Records the draw list's instance `index` at `place`. `before` is its place in the last frame.
    fn add(
        &mut self,
        list: &DrawList,
        index: usize,
        place: usize,
        before: Result<usize, HistoryReset>,
        instances: &mut Instances,
    ) {
        let instance = &list.instances[index];
        let deforms: &mut Deforms = &mut instances.deforms;
        let job =
            instance.pose.and_then(|_| deforms.job_of((instances.static_count + index) as u32));
        let first_word = self.now.poses.len();
        self.now.poses.extend_from_slice(job.map_or(&[], |job| deforms.pose_of(job)));
        let pose = first_word..self.now.poses.len();

        let before = before.map(|place| &self.before.instances[place]);
        let moved = before.map_or(DVec3::ZERO, |before| instance.position - before.position);
        let before = before.and_then(|before| {
            if before.pose.len() != pose.len() {
                Err(HistoryReset::ReusedSlot)
            } else if moved.length() <= MAX_JUMP_M + MAX_SPEED_UP * before.moved_m {
                Ok(before)
            } else {
                Err(HistoryReset::Teleport)
            }
        });
        if let Some(job) = job {
            deforms.add_previous(job, before.ok().map(|it| &self.before.poses[it.pose.clone()]));
        }
        self.motions.push(match before {
            Ok(before)
                if moved == DVec3::ZERO && before.basis == instance.basis && job.is_none() =>
            {
                Motion::Still
            }
            Ok(_) => Motion::Moved(moved),
            Err(_) => Motion::Reset,
        });
        self.resets.extend(before.err());
        let (position, basis) = (instance.position, instance.basis);
        let (previous_position, previous_basis) =
            before.map_or((position, basis), |before| (before.position, before.basis));
        instances.add_previous(previous_position, previous_basis);
        self.now.instances[place] =
            PresentedInstance { position, basis, moved_m: moved.length(), pose };
    }
}

/// Splits the instances into runs that have one object and one mesh.
fn runs(list: &DrawList) -> impl Iterator<Item = (Option<Identity>, Range<usize>)> {
    let mut objects = list.objects.iter().peekable();
    let mut start = 0;
    std::iter::from_fn(move || {
        let mesh = list.instances.get(start)?.mesh;
        while objects.next_if(|(_, range)| range.end <= start).is_some() {}
        let (identity, limit) = match objects.peek() {
            Some((identity, range)) if range.start <= start => (Some(*identity), range.end),
            Some((_, range)) => (None, range.start),
            None => (None, usize::MAX),
        };
        let rest = list.instances[start..].iter().take(limit - start);
        let run = start..start + rest.take_while(|instance| instance.mesh == mesh).count();
        start = run.end;
        Some((identity, run))
    })
}
