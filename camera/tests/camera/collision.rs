//! Walls, poles, tight spots and things that fade.

use std::cell::Cell;

use glam::DVec3;
use sightline_camera::cues::Impulse;
use sightline_camera::math::Cuboid;
use sightline_camera::query::{Blocks, Hit, Overlap, SolidId};
use sightline_camera::{Frame, Layer, View, WorldQuery};

use crate::bench::*;

/// A level boom 4 m long, from the origin along +Z.
fn boom(orbit: &str, collide: &str) -> Bench {
    let mut bench = Bench::camera(&format!(
        "look = {{ start_deg = [0, 0] }}\nbody = {{ kind = 'orbit', {orbit} }}\nlimits = [{{ kind = 'collide', {collide} }}]"
    ));
    bench.step(0.0);
    bench
}

fn wall_behind(z: f64) -> Cuboid {
    block([-50.0, -50.0, z], [50.0, 50.0, z + 1.0])
}

fn wall_right(x: f64) -> Cuboid {
    block([x, -50.0, -50.0], [x + 1.0, 50.0, 50.0])
}

/// Turns once round by degrees, and checks every view.
fn sweep_round(bench: &mut Bench, pivot: DVec3) -> Vec<View> {
    let views: Vec<_> = (0..360).map(|_| bench.mouse(10.0, 0.0).step(DT)).collect();
    assert!(
        views.iter().all(|view| bench.is_clear(view) && bench.is_open(pivot, view.pose.position))
    );
    views
}

#[test]
fn the_arm_stops_a_probe_and_a_margin_short_of_the_wall() {
    for (margin, arm) in [(0.0, 1.8), (0.1, 1.7)] {
        let view = boom("", &format!("margin = {margin}")).among([wall_behind(2.0)]).step(DT);
        near(view.pose.position, v(0.0, 0.0, arm), 1e-6);
    }
}

#[test]
fn the_probe_grows_to_hold_a_wide_near_plane() {
    let mut bench = boom("", "radius = 0.05").among([wall_behind(2.0)]);
    bench.aspect = 32.0 / 9.0;
    near(2.0 - bench.step(DT).pose.position.z, 0.24, 0.002);
    sweep_round(&mut bench, DVec3::ZERO);
}

#[test]
fn a_camera_that_starts_with_no_room_is_black_until_it_finds_some() {
    let mut bench = Bench::camera("body = { kind = 'orbit' }\nlimits = [{ kind = 'collide' }]")
        .among(vec![wall_right(0.02), block([-1.0, -50.0, -50.0], [-0.02, 50.0, 50.0])]);
    assert_eq!([0.0, DT].map(|dt| bench.step(dt).fade), [1.0, 1.0]);
    bench.world.solid.clear();
    let view = bench.step(DT);
    assert_eq!((view.fade, view.cut), (0.0, true));
}

#[test]
fn a_closing_wall_moves_the_arm_no_faster_than_itself() {
    let mut bench = boom("", "margin = 1");
    let views: Vec<_> = (0..500)
        .map(|frame| {
            bench.world.solid = vec![wall_behind(6.5 - 0.01 * f64::from(frame))];
            bench.step(DT)
        })
        .collect();
    near(longest_step(&views), 0.01, 1e-6);
}

#[test]
fn a_pivot_nearer_the_wall_than_the_probe_recovers() {
    sweep_round(&mut boom("", "").among([wall_right(0.1)]), DVec3::ZERO);
    // So does one that is inside it.
    let mut bench = boom("", "").among([wall_right(-0.2)]);
    sweep_round(&mut bench, v(-0.3, 0.0, 0.0));
}

#[test]
fn a_wall_takes_the_shoulder_offset_and_leaves_the_boom() {
    let view = boom("shoulder = [0.75, 0]", "").among([wall_right(0.3)]).step(DT);
    near(view.pose.position, v(0.1, 0.0, 4.0), 1e-4);
    assert!(view.pose.position.x <= 0.1);
}

#[test]
fn a_door_jamb_eases_the_shoulder_in_as_the_boom_goes_through() {
    let jamb = block([0.6, -9.0, -4.0], [9.0, 9.0, -3.0]);
    let views =
        boom("shoulder = [0.75, 0]", "").among([jamb]).run_along(5.0, |t| v(0.0, 0.0, -3.0 * t));
    let sideways = |pair: &[View]| (pair[1].pose.position.x - pair[0].pose.position.x).abs();
    assert!(views.windows(2).all(|pair| sideways(pair) < 0.02));
    near(longest_step(&views), 3.0 * DT, 0.005);
    near(views.iter().map(|view| view.pose.position.x).fold(1.0, f64::min), 0.4, 0.01);
}

#[test]
fn in_a_corridor_a_sliding_boom_keeps_its_length() {
    for slide in [false, true] {
        let mut bench =
            boom("", &format!("slide = {slide}")).among([wall_right(1.0), wall_right(-2.0)]);
        bench.look.stick = xy(1.0, 0.0);
        let views = bench.run(3.0);
        assert!(views.iter().all(|view| bench.is_clear(view)));
        let shortest = views.iter().map(|view| view.pose.position.length()).fold(4.0, f64::min);
        // A fast retraction coasts a little past the 0.8 m that there is room for.
        assert!(
            if slide { shortest > 3.998 } else { (0.7..0.802).contains(&shortest) },
            "{shortest}"
        );
        // A boom that is swung at a wall faster than it may shorten slides along it, off centre.
        let off_centre = if slide { 1e-6 } else { 1.0 };
        for view in &views {
            near(view.project(DVec3::ZERO).unwrap(), xy(0.0, 0.0), off_centre);
            assert!(!view.cut);
        }
    }
}

#[test]
fn among_wide_columns_the_boom_never_pulls_in_three_times_in_three_seconds() {
    // One passes behind the hero every 1.25 s, which is time enough to hold and return.
    let columns = (0..12)
        .map(|n| block([f64::from(n) * 5.0, -9.0, 2.0], [f64::from(n) * 5.0 + 1.2, 9.0, 9.0]));
    let times_in = |keys: &str| {
        let mut bench = boom("", keys).among(columns.clone());
        let views = bench.run_along(14.0, |t| v(4.0 * t - 3.0, 0.0, 0.0));
        let pulls_in = |frame: &usize| {
            views[frame - 1].pose.position.z >= 2.05 && views[*frame].pose.position.z < 2.05
        };
        (1..views.len()).filter(pulls_in).map(|frame| frame as f64 * DT).collect::<Vec<_>>()
    };
    let pumps = |times: &[f64]| times.windows(3).any(|three| three[2] - three[0] < 3.0);
    assert!(pumps(&times_in("hold_s = 0, ease_s = 0.5")));
    let times = times_in("hold_s = 0.1, ease_s = 0.5");
    assert!(times.len() >= 3 && !pumps(&times), "{times:?}");
}

#[test]
fn a_lifted_camera_meets_an_overhang_without_a_drop() {
    // A first wall leaves the boom short and lifted. The hero then backs it into one that leans in.
    let mut bench = boom("", "lift = 0.25, hold_s = 5").among([wall_behind(1.2)]);
    bench.run(2.0);
    let rotation = glam::DQuat::from_rotation_x(-0.05);
    bench.world.solid = vec![Cuboid { rotation, ..wall_behind(1.6) }];
    let views = bench.run_along(0.5, |t| v(0.0, 0.0, 2.0 * (t - 2.0)));
    assert!(views[0].pose.position.y > 0.1, "it starts lifted");
    for pair in views.windows(2) {
        let drop = pair[0].pose.position.y - pair[1].pose.position.y;
        assert!(drop < 0.06 && bench.is_clear(&pair[1]), "it dropped by {drop} m");
    }
}

#[test]
fn grazing_a_wall_is_one_retraction_and_one_return() {
    // A row of buttresses, with gaps shorter than the hold time.
    let buttresses = (0..5)
        .map(|n| block([f64::from(n) * 2.0, -9.0, 2.5], [f64::from(n) * 2.0 + 1.0, 9.0, 9.0]));
    let mut bench = boom("", "").among(buttresses);
    let arms: Vec<_> = bench
        .run_along(6.0, |t| v(4.0 * t - 3.0, 0.0, 0.0))
        .iter()
        .map(|view| view.pose.position.z)
        .collect();
    let moves: Vec<_> =
        arms.windows(2).map(|pair| pair[1] - pair[0]).filter(|step| step.abs() > 1e-6).collect();
    assert_eq!(moves.windows(2).filter(|pair| pair[0].signum() != pair[1].signum()).count(), 1);
    assert!(moves.iter().all(|step| *step < 0.08), "it eases out");
    near(arms[359], 4.0, 1e-3);
}

#[test]
fn a_boom_that_is_knocked_back_on_its_way_out_waits_longer() {
    let mut bench = boom("", "hold_s = 0.3");
    for waits in [18, 54] {
        bench.world.solid = vec![wall_behind(2.0)];
        bench.step(DT);
        bench.world.solid.clear();
        let views = bench.run(f64::from(waits) * DT + 0.2);
        near(views[waits as usize - 1].pose.position.z, 1.8, 1e-6);
        assert!(views[waits as usize + 1].pose.position.z > 1.81);
    }
}

#[test]
fn passing_poles_move_nothing_but_one_that_stays_does() {
    let poles = || {
        (1..8).map(|n| block([f64::from(n) * 3.0, -9.0, 1.8], [f64::from(n) * 3.0 + 0.3, 9.0, 2.1]))
    };
    let path = |t| v(5.0 * t, 0.0, 0.0);
    assert_eq!(boom("", "").among(poles()).run_along(5.0, path), boom("", "").run_along(5.0, path));

    let mut bench = boom("", "").among(poles());
    bench.run_along(0.62, path);
    assert!(bench.after(1.0).pose.position.z <= 1.6 + 1e-6);
    near(bench.after(2.0).pose.position.z, 1.6, 1e-6);
}

#[test]
fn a_pole_is_never_entered() {
    let mut bench = boom("", "").among([block([3.0, -9.0, 3.8], [3.3, 9.0, 4.1])]);
    let views = bench.run_along(3.0, |t| v(2.0 * t, 0.0, 0.0));
    assert!(views.iter().all(|view| bench.is_clear(view)));
}

#[test]
fn the_camera_never_peeks_from_behind_a_thin_wall() {
    for yaw_deg in [0.0, 30.0, 60.0, 90.0] {
        let fence = Cuboid::new(v(0.0, 0.0, 2.0), v(2.5, 9.0, 0.02)).yawed(yaw_deg);
        sweep_round(&mut boom("", "").among([fence]), DVec3::ZERO);
    }
}

#[test]
fn in_a_corner_the_avatar_fades_and_the_camera_lifts_and_widens() {
    let mut bench = Bench::adventure().among([
        wall_behind(0.45),
        wall_right(0.45),
        block([-50.0, -1.0, -50.0], [50.0, 0.0, 50.0]),
    ]);
    bench.brain.comfort_mut().assists = 0.0;
    let tight = bench.mouse(-450.0, -80.0).after(3.0);
    assert_eq!(tight.avatar_opacity, 0.0);
    assert!(tight.pose.position.y > 1.5 && tight.lens.vfov_deg > 65.0);
    sweep_round(&mut bench, v(0.0, 1.45, 0.0));
    assert_eq!(bench.mouse(1800.0, 0.0).after(3.0).avatar_opacity, 1.0);
}

#[test]
fn the_pivot_ducks_under_a_low_ceiling() {
    let mut bench = Bench::adventure().among([block([-9.0, 1.3, -99.0], [9.0, 1.5, 9.0])]);
    let view = bench.run_along(2.0, |t| v(0.0, 0.0, -3.0 * t)).pop().unwrap();
    near(bench.brain.subjects()[0].y, 0.8, 1e-6);
    assert!(bench.is_clear(&view) && bench.is_open(view.pose.position, v(0.0, 1.0, -6.0)));
    assert_eq!(view.avatar_opacity, 1.0);
}

#[test]
fn from_inside_the_avatar_the_view_has_no_subject() {
    let mut bench = Bench::adventure().among([wall_behind(0.1)]);
    assert_eq!((bench.step(DT).avatar_opacity, bench.brain.subjects()), (0.0, [].as_slice()));
}

#[test]
fn a_kick_uses_only_the_room_that_is_left() {
    let mut bench = Bench::adventure().among([wall_behind(2.0)]);
    bench.cues().add_impulse(Impulse::new(v(0.0, 0.0, 3.0), 0.5));
    bench.cues().add_trauma(1.0);
    let views = bench.run(0.6);
    assert!(views.iter().all(|view| bench.is_clear(view)));
    // The boom's probe has a radius of 0.2 m, and the near plane needs about 0.16 m.
    assert!(views.iter().any(|view| view.pose.position.z > view.unshaken.position.z + 0.03));
}

#[test]
fn only_the_wall_in_front_fades_and_it_comes_back() {
    let mut bench = Bench::camera(
        "lens = { ortho_height = 12 }\ngoal = [{ kind = 'pivot', height = 1 }]\n\
         body = { kind = 'frame', pitch_deg = -35, distance = 30 }\nlimits = [{ kind = 'fade', opacity = 0.2 }]",
    );
    bench.world.fadeable =
        vec![block([-3.0, 0.0, -0.7], [3.0, 4.0, -0.4]), block([-3.0, 0.0, 1.0], [3.0, 4.0, 1.3])];
    let before = bench.after(0.5);
    let [faded] = bench.brain.faded() else { panic!("{:?}", bench.brain.faded()) };
    assert_eq!(faded.id, SolidId(1));
    near(faded.opacity, 0.2, 1e-9);

    let after = bench.place(v(9.0, 0.0, 0.0)).after(0.25);
    near(after.pose.position - before.pose.position, v(9.0, 0.0, 0.0), 1e-9);
    near(bench.brain.faded()[0].opacity, 0.6, 1e-9);
    bench.run(0.3);
    assert!(bench.brain.faded().is_empty());
}

#[test]
fn the_crosshair_finds_what_a_shot_would_hit() {
    let mut bench = Bench::adventure().among([wall_behind(-21.0)]);
    let view = bench.state("aim", true).mouse(0.0, -200.0).step(DT);
    near(view.aim_point.unwrap(), v(0.6, 1.6, -20.0), 1e-6);
    // Cover that the camera sees past, and the hero does not.
    bench.world.solid.push(block([-1.0, 0.0, -2.0], [0.3, 3.0, -1.0]));
    near(bench.step(DT).aim_point.unwrap().z, -1.0, 1e-6);
}

#[test]
fn debug_shapes_come_only_when_asked_for() {
    let mut bench = boom("", "").among([wall_behind(2.0)]);
    let view = bench.step(DT);
    assert!(bench.brain.debug_shapes().is_empty());
    bench.brain.set_debug(true);
    assert_eq!(bench.step(DT).pose, view.pose);
    let mut lines = Vec::new();
    for shape in bench.brain.debug_shapes() {
        shape.shape.lines(&view, |from, to| lines.push((from, to)));
    }
    assert_eq!(lines[0], (DVec3::ZERO, v(0.0, 0.0, 4.0)));
    lines[1..].iter().for_each(|(from, _)| near(from.length(), 0.2, 1e-9));
}

/// The most that the camera closes on the path in one frame.
fn fastest_closing(views: &[View], path: impl Fn(f64) -> DVec3) -> f64 {
    let booms: Vec<_> = (1..)
        .zip(views)
        .map(|(frame, view)| view.pose.position.distance(path(f64::from(frame) * DT)))
        .collect();
    booms.windows(2).map(|pair| pair[0] - pair[1]).fold(0.0, f64::max)
}

#[test]
fn a_wall_end_causes_no_snap_at_any_speed_and_with_no_published_velocity() {
    for (speed, gap) in [(1.0, 0.6), (3.0, 1.2), (6.0, 0.8), (9.0, 2.0)] {
        let path = |t: f64| v(speed * (t - 1.0).max(0.0), 0.0, 0.0);
        let wall = block([speed, -9.0, gap], [99.0, 9.0, gap + 0.2]);
        let mut bench = boom("", "").among([wall]);
        let step = |frame| bench.place(path(f64::from(frame) * DT)).step(DT);
        let views: Vec<_> = (1..=200).map(step).collect();
        assert!(fastest_closing(&views, path) < 10.0 * DT, "at {speed} m/s");
        assert!(views.iter().all(|view| bench.is_clear(view) && !view.cut));
        near(views[199].pose.position.z, gap - 0.2, 0.01);
    }
}

#[test]
fn a_fast_retraction_never_coasts_into_the_character() {
    for distance in [4, 8, 12] {
        let path = |t: f64| v(4.0 * t, 0.0, 0.0);
        let mut bench = boom(&format!("distance = {distance}"), "")
            .among([block([6.0, -9.0, 0.7], [99.0, 9.0, 0.9])]);
        let views = bench.run_along(3.0, path);
        assert!(fastest_closing(&views, path) < 0.3, "{distance} m");
        for (frame, view) in (1..).zip(&views) {
            let boom = view.pose.position.distance(path(f64::from(frame) * DT));
            assert!(boom > 0.49 && !view.cut, "{distance} m, frame {frame}: {boom}");
        }
    }
}

#[test]
fn a_dash_with_no_warning_takes_the_camera_round_the_edge() {
    let path = |t: f64| v(8.0 * (t - 0.5).clamp(0.0, 0.25), 0.0, 0.0);
    let mut bench = boom("", "").among([block([0.3, -9.0, 1.8], [99.0, 9.0, 2.0])]);
    let views = bench.run_along(2.0, path);
    assert!(fastest_closing(&views, path) < 10.0 * DT);
    assert!(views.iter().all(|view| bench.is_clear(view) && !view.cut));
    assert!(
        views.windows(2).all(|pair| bench.is_open(pair[0].pose.position, pair[1].pose.position))
    );
    near(views[119].pose.position, v(2.0, 0.0, 1.6), 0.01);
}

#[test]
fn a_door_that_shuts_on_the_boom_and_a_flick_behind_a_wall_are_flagged_cuts() {
    let view = boom("", "").among([wall_behind(2.0)]).step(DT);
    assert!(view.cut && view.forced_cut);

    let mut bench = boom("", "").among([wall_right(1.0)]);
    let view = bench.mouse(-900.0, 0.0).step(DT);
    near(view.pose.position, v(0.8, 0.0, 0.0), 1e-6);
    assert!(view.forced_cut);
    assert!(!bench.mouse(900.0, 0.0).step(DT).cut, "a flick into the open is not one");
}

#[test]
fn a_cabin_that_moves_with_the_target_does_not_shorten_the_boom() {
    let mut bench = boom("distance = 2", "");
    for frame in 1..=180 {
        let z = 6.0 * f64::from(frame) * DT;
        bench.world.solid = vec![wall_behind(z + 2.6)];
        let view = bench.place(v(0.0, 0.0, z)).step(DT);
        if frame > 120 {
            near(view.pose.position.z - z, 2.0, 0.01);
        }
    }
}

#[test]
fn the_hold_also_applies_to_a_contact_in_the_first_frame() {
    let mut bench = Bench::camera(
        "look = { start_deg = [0, 0] }\nbody = { kind = 'orbit' }\n\
         limits = [{ kind = 'collide', hold_s = 0.75, ease_s = 0 }]",
    )
    .among([wall_behind(3.0)]);
    bench.run(0.5);
    bench.world.solid.clear();
    near(bench.after(0.7).pose.position.z, 2.8, 1e-6);
    near(bench.after(0.1).pose.position.z, 4.0, 1e-6);
}

#[test]
fn in_a_gap_too_narrow_for_the_near_plane_it_moves_closer() {
    let left = block([-9.0, -50.0, -50.0], [-0.16, 50.0, 50.0]);
    let mut bench = Bench::adventure().among([wall_right(0.2), left]);
    bench.aspect = 32.0 / 9.0;
    for view in bench.run(1.0) {
        assert!(bench.is_clear(&view) && view.fade == 0.0 && view.lens.near < 0.1);
        assert!(view.pose.position.z > 3.9);
    }
}

#[test]
fn backing_toward_a_wall_keeps_the_crosshair_on_its_mark() {
    let mut bench = boom("distance = 2.5, shoulder = [0.5, 0.15]", "").among([wall_behind(4.0)]);
    let views = bench.run_along(4.0, |t| v(0.0, 0.0, 1.5 * t.min(2.0)));
    for view in &views {
        near(view.pose.position.truncate(), xy(0.5, 0.15), 0.03);
    }
    near(views[239].pose.position.z, 3.8, 0.001);
}

/// Counts the queries that pass through it.
struct Counting(Blocks, Cell<u32>);

impl WorldQuery for Counting {
    fn sweep(&self, from: DVec3, to: DVec3, radius: f64, layer: Layer) -> Option<Hit> {
        self.1.set(self.1.get() + 1);
        self.0.sweep(from, to, radius, layer)
    }

    fn overlap(&self, center: DVec3, radius: f64, layer: Layer) -> Option<Overlap> {
        self.1.set(self.1.get() + 1);
        self.0.overlap(center, radius, layer)
    }
}

#[test]
fn a_one_shot_blend_spreads_its_search_for_a_detour_over_frames() {
    let mut bench = Bench::new(
        "one_shot = true\n\
         [cameras.a]\nbody = { kind = 'fixed', position = [0, 0, 5] }\n\
         [cameras.b]\npriority = 9\nwhen = 'b'\nbody = { kind = 'fixed', position = [0, 0, -5] }",
    );
    let world = Counting(Blocks::new([block([-4.0, -9.0, -0.2], [4.0, 9.0, 0.2])]), Cell::new(0));
    for frame in 0..300 {
        bench.state("b", frame > 0);
        let view = bench.brain.update(&Frame::new(DT).world(&world));
        assert!(
            view.fade == 0.0 && world.0.overlap(view.pose.position, 0.1, Layer::Solid).is_none()
        );
        assert!(world.1.take() <= 16, "in frame {frame}");
    }
    near(bench.brain.view().pose.position, v(0.0, 0.0, -5.0), 1e-9);
}

#[test]
fn a_hero_who_runs_off_a_cliff_stays_on_screen() {
    let cliff = block([-20.0, -30.0, -3.0], [20.0, -1.45, 20.0]);
    let path = |t: f64| v(0.0, -12.0 * (t - 1.0).max(0.0).powi(2), -3.3 * t);
    let views = boom("", "").among([cliff]).run_along(2.0, path);
    for (frame, view) in views.iter().enumerate() {
        let on_screen = view.project(path((frame + 1) as f64 / 60.0)).unwrap();
        assert!(on_screen.abs().max_element() < 1.0, "frame {frame}: {on_screen}");
    }
}

#[test]
fn a_camera_that_is_held_off_its_boom_turns_to_the_hero_and_back() {
    // The hero dashes behind a near wall's end, or drops past a ledge, with no warning.
    let wall_end = block([0.3, -9.0, 0.8], [99.0, 9.0, 1.0]);
    let ledge = block([-9.0, -99.0, 0.8], [9.0, -0.3, 9.0]);
    for (wall, direction) in [(wall_end, DVec3::X), (ledge, DVec3::NEG_Y)] {
        let path = |t: f64| direction * 8.0 * (t - 0.5).clamp(0.0, 0.25);
        let views = boom("", "").among([wall]).run_along(3.0, path);
        let is_off_screen = |(frame, view): &(u32, &View)| {
            view.project(path(f64::from(*frame) * DT)).is_none_or(|at| at.abs().max_element() > 1.0)
        };
        assert!((1..).zip(&views).filter(is_off_screen).count() < 15, "{direction}");
        assert!(views.iter().any(|view| view.pose.forward().dot(direction) > 0.1), "{direction}");
        assert!(views.iter().all(|view| !view.cut));
        near(views[179].pose.forward(), DVec3::NEG_Z, 1e-6);
    }
}

#[test]
fn a_retraction_for_a_wall_end_neither_starts_nor_stops_dead() {
    for speed in [2.0, 4.0, 6.0] {
        let wall = block([speed * 1.5, -9.0, 2.2], [99.0, 9.0, 2.4]);
        let views = boom("", "").among([wall]).run_along(1.75, |t| v(speed * t, 0.0, 0.0));
        let speeds: Vec<_> = (views.windows(2))
            .map(|pair| (pair[0].pose.position.z - pair[1].pose.position.z) / DT)
            .collect();
        // The wall may add up to 3 m/s at once. Nothing takes speed away that fast.
        let is_gradual = |pair: &[f64]| (-1.5..3.0).contains(&(pair[1] - pair[0]));
        assert!(speeds.windows(2).all(is_gradual), "at {speed} m/s: {speeds:.1?}");
        assert!(views.last().unwrap().pose.position.z <= 2.0 + 1e-6);
    }
}
