//! A confined view keeps its hero, in generated rooms and on every shape of screen.

use fastrand::Rng;
use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::audit::Kind;
use sightline_camera::{Rig, View};

use crate::audited::ViewAudit;
use crate::bench::*;

const ASPECTS: [f64; 5] = [9.0 / 16.0, 1.0, 16.0 / 9.0, 21.0 / 9.0, 32.0 / 9.0];
const HERO_SPEED: f64 = 9.0;

/// An outline, and a route through it.
struct Room {
    outline: Vec<DVec2>,
    route: Vec<DVec2>,
}

impl Room {
    /// Halls, shafts and low corridors side by side, each open to the next. Some have rough walls.
    fn chambers(random: &mut Rng) -> Self {
        let mut between = |low: f64, high: f64| low + (high - low) * random.f64();
        let roughness = between(-0.4, 0.4).max(0.0);
        let [mut floor, mut ceiling, mut route] = [const { Vec::new() }; 3];
        let mut left = 0.0;
        for _ in 0..4 {
            let right = left + 3.0 + 40.0 * between(0.0, 1.0).powi(2);
            let low = -2.0 - 25.0 * between(0.0, 1.0).powi(3);
            let high = 2.0 + 40.0 * between(0.0, 1.0).powi(2);
            for step in 0..=6 {
                let x = left + (right - left) * f64::from(step) / 6.0;
                floor.push(xy(x, low - between(0.0, roughness)));
                ceiling.push(xy(x, high + between(0.0, roughness)));
            }
            let x = between(left + 0.5, right - 0.5);
            route.extend([0.0, high - 1.2, low + 0.2, 0.0].map(|y| xy(x, y)));
            left = right;
        }
        floor.extend(ceiling.into_iter().rev());
        Self { outline: floor, route }
    }

    /// A round, triangular or spiky room. The route goes from its centre into some of its corners.
    fn star(random: &mut Rng) -> Self {
        let corners = [3, 4, 9, 60][random.usize(..4)];
        let radius = 15.0 + 30.0 * random.f64();
        let dents = if corners == 9 { 0.8 } else { 0.03 };
        let start = random.f64();
        let outline: Vec<_> = (0..corners)
            .map(|index| start + std::f64::consts::TAU * f64::from(index) / f64::from(corners))
            .map(|angle| DVec2::from_angle(angle) * radius * (1.0 - dents * random.f64()))
            .collect();
        let visits = (0..3).map(|_| outline[random.usize(..outline.len())]);
        let route = visits.flat_map(|corner| [DVec2::ZERO, corner - corner.normalize() * 2.5]);
        Self { route: route.collect(), outline }
    }

    fn length(&self) -> f64 {
        self.route.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
    }

    fn at(&self, mut along: f64) -> DVec2 {
        for leg in self.route.windows(2) {
            if along < leg[0].distance(leg[1]) {
                return leg[0].move_towards(leg[1], along.max(0.0));
            }
            along -= leg[0].distance(leg[1]);
        }
        self.route[self.route.len() - 1]
    }
}

fn seeds() -> std::ops::Range<u64> {
    0..if std::env::var_os("SIGHTLINE_FULL").is_some() { 200 } else { 10 }
}

/// Runs the hero through one room for each seed, and checks every frame.
fn explore(rig: &Rig, to_world: fn(DVec2) -> DVec3, focus_height: f64) {
    let mut findings = Vec::new();
    for seed in seeds() {
        let mut random = Rng::with_seed(seed);
        let room =
            if seed % 2 == 0 { Room::chambers(&mut random) } else { Room::star(&mut random) };
        let mut bench = Bench::with(rig);
        bench.aspect = ASPECTS[seed as usize % ASPECTS.len()];
        let mut auditor = ViewAudit::default();
        bench.cues().set_bounds("level", room.outline.iter().copied());
        let path = |t: f64| to_world(room.at(HERO_SPEED * t));
        let mut last: Option<View> = None;
        while bench.t < room.length() / HERO_SPEED {
            let view = bench.step_along(DT, path);
            auditor.push(&bench);
            let place = format!("seed {seed}, at {:.2} s", bench.t);
            let screen = view.project(path(bench.t) + DVec3::Y * focus_height).unwrap();
            assert!(screen.abs().max_element() <= 1.0 + 1e-6, "{place}: the hero is at {screen}");
            if let Some(last) = last.replace(view) {
                let step = last.pose.position.distance(view.pose.position);
                assert!(!view.cut && step < 100.0 * DT, "{place}: a step of {step} m");
            }
        }
        let found = auditor.findings(&bench, Kind::ALL);
        findings.extend(found.iter().map(|finding| format!("seed {seed}: {finding}")));
    }
    assert!(findings.is_empty(), "{}", findings.join("\n"));
}

#[test]
fn a_side_view_never_loses_its_hero_or_jumps() {
    explore(&rig(Rig::builtin_toml("platformer").unwrap()), |at| at.extend(0.0), 0.8);
}

#[test]
fn a_tilted_and_turned_view_never_loses_its_hero_or_jumps() {
    let overhead = rig("[cameras.main]\nfollow = 'player'\nlens = { vfov_deg = 35 }\n\
         body = { kind = 'frame', yaw_deg = 20, pitch_deg = -55, distance = 20, damping_s = 0.4 }\n\
         limits = [{ kind = 'confine_view' }]");
    explore(&overhead, |at| at.extend(0.0).xzy(), 0.0);
}

#[test]
fn a_locked_map_view_never_loses_its_hero_or_jumps() {
    explore(&rig(Rig::builtin_toml("moba").unwrap()), |at| at.extend(0.0).xzy(), 1.3);
}

/// A side view 16 m by 9 m.
fn side_view(confine: &str) -> Bench {
    Bench::camera(&format!(
        "lens = {{ ortho_height = 9 }}\nbody = {{ kind = 'frame' }}\n\
         limits = [{{ kind = 'confine_view', plane = 'side', {confine} }}]"
    ))
}

fn rectangle(left: f64, right: f64, top: f64) -> [DVec2; 4] {
    [xy(left, 0.0), xy(right, 0.0), xy(right, top), xy(left, top)]
}

#[test]
fn a_view_is_centred_on_a_shaft_and_stops_at_its_top() {
    let mut bench = side_view("");
    let outline = [(0, 0), (50, 0), (50, 12), (34, 12), (34, 60), (30, 60), (30, 12), (0, 12)];
    bench.cues().set_bounds("level", outline.map(|(x, y)| xy(x.into(), y.into())));
    let views = bench.run_along(12.0, |t| v(31.0, (2.0 + 6.0 * t).min(59.0), 0.0));
    near(views[0].pose.position.xy(), xy(31.0, 4.5), 1e-6);
    near(views[419].pose.position.xy(), xy(32.0, 44.0), 1e-6);
    near(views[719].pose.position.xy(), xy(32.0, 55.5), 1e-6);
}

#[test]
fn a_view_rests_on_the_highest_points_of_a_rough_floor() {
    for corners in [40, 4000] {
        let mut bench = side_view("");
        let floor =
            (0..=corners).map(|n| xy(80.0 * f64::from(n) / f64::from(corners), f64::from(n % 2)));
        bench.cues().set_bounds("level", floor.chain([xy(80.0, 30.0), xy(0.0, 30.0)]));
        near(bench.place(v(41.3, 3.0, 0.0)).step(DT).pose.position.xy(), xy(41.3, 5.5), 1e-6);
    }
}

#[test]
fn the_view_slides_when_bounds_are_published_replaced_or_withdrawn() {
    let mut bench = side_view("");
    bench.place(v(20.0, 1.0, 0.0)).step(DT);
    for (outline, end) in [
        (&rectangle(-20.0, 21.0, 30.0)[..], xy(13.0, 4.5)),
        (&rectangle(19.0, 60.0, 30.0), xy(27.0, 4.5)),
        (&rectangle(19.3, 60.0, 30.0), xy(27.3, 4.5)),
        (&rectangle(17.0, 25.0, 6.0), xy(21.0, 3.0)),
        (&[], xy(20.0, 1.0)),
    ] {
        let mut views = vec![*bench.brain.view()];
        bench.cues().set_bounds("level", outline.iter().copied());
        views.extend(bench.run(3.0));
        // A spring of one second peaks at 6.638 ÷ e of its distance a second.
        let distance = views[0].pose.position.xy().distance(end);
        assert!(longest_step(&views) < 2.45 * distance * DT, "{}", longest_step(&views));
        near(views[180].pose.position.xy(), end, 1e-5);
    }
}

#[test]
fn bounds_that_move_steadily_push_the_view_with_no_lag() {
    let mut bench = side_view("");
    bench.place(v(20.0, 10.0, 0.0));
    for frame in 0..150 {
        let left = 13.0 + 2.0 * DT * f64::from(frame);
        bench.cues().set_bounds("level", rectangle(left, 90.0, 30.0));
        near(bench.step(DT).pose.position.x, left + 8.0, if frame < 90 { 0.07 } else { 1e-3 });
    }
}

#[test]
fn a_lens_eases_into_a_smaller_room() {
    let mut bench = side_view("oversize = 'shrink'");
    bench.cues().set_bounds("level", rectangle(0.0, 40.0, 30.0));
    bench.place(v(4.0, 2.0, 0.0)).step(DT);
    bench.cues().set_bounds("level", rectangle(0.0, 8.0, 30.0));
    let views = bench.run(3.0);
    assert!(views[0].lens.ortho_height > 8.95 && longest_step(&views) < 0.6);
    near(views[179].lens.ortho_height, 4.5, 1e-4);
}

#[test]
fn a_warp_into_another_room_is_confined_at_once() {
    let mut bench = side_view("");
    bench.cues().set_bounds("level", rectangle(0.0, 40.0, 30.0));
    bench.place(v(39.0, 9.0, 0.0)).step(DT);
    bench.cues().set_bounds("level", rectangle(100.0, 140.0, 30.0));
    bench.cues().warp("player", v(62.0, 0.0, 0.0));
    near(bench.place(v(101.0, 9.0, 0.0)).step(DT).pose.position.x, 108.0, 1e-6);
}

#[test]
fn a_camera_eases_into_a_new_volume_or_cuts_past_a_wall() {
    for has_wall in [false, true] {
        let mut bench =
            Bench::camera("body = { kind = 'follow' }\nlimits = [{ kind = 'confine_volume' }]")
                .among(has_wall.then(|| block([4.0, -9.0, -9.0], [5.0, 9.0, 9.0])));
        bench.cues().set_zone("level", [block([-2.0; 3], [2.0; 3])]);
        let mut views = bench.run(0.1).split_off(1);
        bench.cues().set_zone("level", [block([10.0, -2.0, -2.0], [14.0, 2.0, 2.0])]);
        views.extend(bench.run(3.0));
        assert_eq!(views.iter().filter(|view| view.cut).count(), usize::from(has_wall));
        assert!(has_wall || longest_step(&views) < 24.5 * DT);
        near(bench.brain.view().pose.position, v(10.0, 0.0, 0.0), 1e-5);
    }
}
