//! A fixed angle from far off: sight lines that do not meet, and a party that shares the screen.

use fastrand::Rng;
use glam::DVec3;
use sightline_camera::directors::Tether;
use sightline_camera::query::SolidId;
use sightline_camera::{Rig, Target};

use crate::bench::*;

fn faded(bench: &Bench) -> Vec<SolidId> {
    bench.brain.faded().iter().map(|faded| faded.id).collect()
}

#[test]
fn an_orthographic_view_fades_along_parallel_lines() {
    let mut bench = Bench::camera(
        "lens = { ortho_height = 20 }\nbody = { kind = 'frame', distance = 20 }\n\
         limits = [{ kind = 'fade', group = 'party' }]",
    );
    bench.cues().set_group("party", [Target::at(v(10.0, 0.0, 0.0))]);
    // The first is on the line from the subject to the camera's own position, and hides nothing.
    bench.world.fadeable =
        [5.0, 10.0].map(|x| block([x - 1.0, -2.0, 9.0], [x + 1.0, 2.0, 11.0])).into();
    bench.step(DT);
    assert_eq!(faded(&bench), [SolidId(1)]);
}

#[test]
fn a_wall_that_hides_only_the_ground_nearby_fades_too() {
    for (around, wanted) in [(0, vec![]), (5, vec![SolidId(0)])] {
        let mut bench = Bench::camera(&format!(
            "lens = {{ ortho_height = 20 }}\ngoal = [{{ kind = 'pivot', height = 1 }}]\n\
             body = {{ kind = 'frame', pitch_deg = -45, distance = 40 }}\n\
             limits = [{{ kind = 'fade', around = {around} }}]"
        ));
        // The line to the hero is 7 m up at the first. The second is behind, and 1 m away.
        bench.world.fadeable =
            [6.0, -2.0].map(|z| block([-9.0, 0.0, z], [9.0, 4.0, z + 1.0])).into();
        bench.step(DT);
        assert_eq!(faded(&bench), wanted);
    }
}

#[test]
fn a_tethered_party_never_leaves_the_view() {
    const SPEED: f64 = 6.5;
    let tether = Tether::new(18.0);
    for (seed, aspect) in (0..).zip([16.0 / 9.0, 4.0 / 3.0, 32.0 / 9.0, 8.0 / 9.0]) {
        let (mut bench, mut random) =
            (Bench::with(&Rig::builtin("arpg").unwrap()), Rng::with_seed(seed));
        bench.state("together", true).state("long_lens", seed % 2 == 1);
        bench.aspect = aspect;
        bench.look.zoom = 9.0;
        let (mut places, mut wishes, mut furthest) = ([DVec3::ZERO; 4], [DVec3::ZERO; 4], 0.0_f64);
        for frame in 0..1800 {
            if frame % 300 == 0 {
                let mut wish =
                    || v(random.f64() - 0.5, 0.0, random.f64() - 0.5).normalize() * SPEED;
                wishes = [wish(), wish(), wish(), wish()];
            }
            for (index, wish) in wishes.into_iter().enumerate() {
                places[index] += tether.restrain(places[index], wish, places) * DT;
            }
            bench
                .cues()
                .set_group("party", (0..).zip(places).map(|(id, at)| Target::at(at).with_id(id)));
            let view = bench.step(DT);
            for at in places {
                assert!(
                    view.project(at).unwrap().abs().max_element() < 1.0,
                    "{aspect}, frame {frame}"
                );
                furthest = furthest.max(at.distance(places[0]));
            }
        }
        assert!((17.9..18.2).contains(&furthest), "{furthest} m");
    }
}
