//! The toolkit's indexed searches agree with plain linear ones, at small and large sizes.

use fastrand::Rng;
use glam::DVec3;
use sightline_camera::Target;
use sightline_camera::math::{Spline, smoothstep};
use sightline_camera::report::Fault;
use sightline_camera::stages::toolkit::{GroupMembers, IdMap};

use crate::allocator;
use crate::bench::*;

#[test]
fn group_members_are_matched_by_id_and_then_in_order() {
    struct Member {
        target: Target,
        present: bool,
        progress: f64,
    }
    let mut random = Rng::with_seed(1);
    for (size, ids) in [(5, 3), (16, 100), (40, 1), (60, 7), (60, 80)] {
        let mut members = GroupMembers::default();
        let mut expected: Vec<Member> = Vec::new();
        let mut published = Vec::new();
        for frame in 0..60 {
            match frame % 4 {
                0 => published
                    .resize_with(size, || Target::at(DVec3::ZERO).with_id(random.u64(..ids))),
                1 => random.shuffle(&mut published),
                2 => published.retain(|_| random.u32(..4) > 0),
                _ => {}
            }
            for target in &mut published {
                target.position.x = random.f64();
            }
            members.update(published.iter().copied(), 1.0, 0.25);

            let progress = f64::from(expected.is_empty());
            for member in &mut expected {
                member.present = false;
            }
            for &target in &published {
                match expected.iter_mut().find(|it| it.target.id == target.id && !it.present) {
                    Some(member) => *member = Member { target, present: true, ..*member },
                    None => expected.push(Member { target, present: true, progress }),
                }
            }
            expected.retain_mut(|member| {
                let change = if member.present { 0.25 } else { -0.25 };
                member.progress = (member.progress + change).clamp(0.0, 1.0);
                member.progress > 0.0
            });
            let wanted = expected.iter().map(|it| (&it.target, smoothstep(0.0, 1.0, it.progress)));
            assert!(members.iter().eq(wanted), "{size} members, {ids} ids, frame {frame}");
        }
    }
}

#[test]
fn a_large_group_in_a_changing_order_does_not_allocate() {
    let mut published: Vec<_> = (0..500).map(|id| Target::at(DVec3::X).with_id(id / 2)).collect();
    let mut members = GroupMembers::default();
    let mut update = || {
        published.rotate_left(7);
        members.update(published.iter().copied(), 1.0, DT);
    };
    update();
    update();
    assert_eq!(allocator::count(&mut update), 0);
}

#[test]
fn an_id_map_keeps_insertion_order_as_it_grows_and_shrinks() {
    let mut random = Rng::with_seed(2);
    let mut map = IdMap::default();
    let mut expected: Vec<(u64, u32)> = Vec::new();
    for _ in 0..5000 {
        let id = random.u64(..48);
        match random.u32(..40) {
            0 => {
                map.retain(|other, _| other < id);
                expected.retain(|(other, _)| *other < id);
            }
            1..8 => {
                map.remove(id);
                expected.retain(|(other, _)| *other != id);
            }
            _ => {
                *map.get_or_insert(id, 0) += 1;
                match expected.iter_mut().find(|(other, _)| *other == id) {
                    Some((_, count)) => *count += 1,
                    None => expected.push((id, 1)),
                }
            }
        }
        assert!(map.iter().map(|(id, count)| (id, *count)).eq(expected.iter().copied()));
    }
}

#[test]
fn the_nearest_point_of_a_tangled_spline_is_as_near_as_a_full_scan_finds() {
    let mut random = Rng::with_seed(3);
    let mut point = || v(random.f64(), random.f64() * 0.2, random.f64()) * 100.0;
    for (count, closed) in [(2, false), (3, true), (37, false), (300, true)] {
        let points: Vec<_> = (0..count).map(|_| point()).collect();
        let mut spline = Spline::default();
        spline.set(&points, closed);
        let outline: Vec<_> = spline.polyline().collect();
        for _ in 0..100 {
            let from = point();
            let scanned = outline.iter().map(|at| at.distance(from)).fold(f64::MAX, f64::min);
            let found = spline.at(spline.nearest(from)).distance(from);
            assert!(found <= scanned + 1e-3, "{count} points: {found} against {scanned}");
        }
    }
}

#[test]
fn a_spline_with_too_few_points_has_no_length() {
    let mut spline = Spline::default();
    assert_eq!(spline.at(1.0), DVec3::ZERO);
    spline.set(&[DVec3::X], true);
    assert_eq!(spline.at(spline.nearest(DVec3::Y)), DVec3::X);
    assert_eq!(spline.length(), 0.0);
}

#[test]
fn a_dolly_follows_every_change_to_a_long_published_path() {
    let mut bench = Bench::camera("body = { kind = 'dolly', path = 'rail' }");
    let rail = |z: f64| (0..1000).map(move |x| v(f64::from(x), 2.0, z));
    bench.place(v(700.25, 0.0, 0.0));
    for z in [5.0, 5.0, -3.0] {
        bench.cues().set_path("rail", rail(z));
        near(bench.step(DT).pose.position, v(700.25, 2.0, z), 1e-6);
    }
    bench.cues().set_path("rail", rail(f64::NAN));
    bench.step(DT);
    assert!(matches!(bench.brain.diagnostics()[0].fault, Fault::MissingPath(_)));
    bench.cues().set_path("rail", rail(1.0).take(500));
    near(bench.step(DT).pose.position, v(499.0, 2.0, 1.0), 1e-6);
}
