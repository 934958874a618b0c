//! Two-way water, against conservation laws and textbook values.

use glam::{DQuat, DVec2, DVec3, UVec2, dvec2, dvec3};
use sightline_camera::Pose;
use sightline_sim::motion::{
    Basin, BasinError, BasinSettings, Coupling, Float, Hull, Surface, Water, Waves,
};

const DT: f64 = 1.0 / 60.0;
const G: f64 = 9.81;
const CENTER: DVec3 = DVec3::new(1000.0, 3.0, -500.0);
const BOAT: Hull = Hull::new(DVec3::new(1.4, 0.6, 3.2), 700.0);
/// A tenth as dense as water.
const RAFT: Hull = Hull::new(DVec3::new(3.0, 0.3, 3.0), 270.0);
/// Smaller than a cell.
const CRATE: Hull = Hull::new(DVec3::splat(0.4), 30.0);

/// A basin and its clock.
#[derive(Clone)]
struct Pool {
    basin: Basin,
    time_s: f64,
}

impl Pool {
    fn new(cells: [u32; 2], cell_m: f64, depth_m: f64, friction_per_s: f64) -> Self {
        let mut settings = BasinSettings::new(CENTER, UVec2::from(cells), cell_m, depth_m);
        settings.friction_per_s = friction_per_s;
        Self { basin: Basin::new(settings).unwrap(), time_s: 0.0 }
    }

    fn launch(&mut self, hull: Hull, offset: DVec3, rotation: DQuat) -> &mut Float {
        let index = self.basin.launch(hull, Pose::new(CENTER + offset, rotation)).unwrap();
        &mut self.basin.floats_mut()[index]
    }

    fn launch_at_rest(&mut self, hull: Hull, x: f64, z: f64) -> &mut Float {
        self.launch(hull, dvec3(x, -archimedes_m(hull), z), DQuat::IDENTITY)
    }

    fn tick(&mut self) {
        let balance = self.basin.tick(self.time_s, DT).unwrap();
        assert!(balance.volume_error < 1e-9 && balance.impulse_error < 1e-9, "{balance:?}");
        self.time_s += DT;
    }

    fn run(&mut self, seconds: f64) {
        (0..(seconds / DT).round() as u32).for_each(|_| self.tick());
    }

    /// The water at the centre of every cell.
    fn cells(&self) -> Vec<Surface> {
        let BasinSettings { cells, cell_m, .. } = *self.basin.settings();
        let center = |index: u32| {
            let cell = UVec2::new(index % cells.x, index / cells.x).as_dvec2() + 0.5;
            let offset = (cell - cells.as_dvec2() / 2.0) * cell_m;
            Surface::at(CENTER + dvec3(offset.x, 0.0, offset.y))
        };
        let mut surfaces: Vec<_> = (0..cells.element_product()).map(center).collect();
        self.basin.sample(self.time_s, &mut surfaces);
        surfaces
    }

    fn level_m(&self, time_s: f64, at: DVec3) -> f64 {
        let mut surfaces = [Surface::at(at)];
        self.basin.sample(time_s, &mut surfaces);
        surfaces[0].point.y - CENTER.y
    }

    fn highest_wave_m(&self) -> f64 {
        self.cells().iter().map(|it| (it.point.y - CENTER.y).abs()).fold(0.0, f64::max)
    }
}

fn archimedes_m(hull: Hull) -> f64 {
    hull.mass_kg / 1000.0 / (hull.size.x * hull.size.z)
}

fn middle() -> DVec2 {
    dvec2(CENTER.x, CENTER.z)
}

#[test]
fn volume_is_conserved_through_reflections_and_splashes() {
    let mut pool = Pool::new([24, 20], 0.5, 2.0, 0.0);
    pool.basin.raise(middle() + 1.3, 2.0, 0.4).unwrap();
    let sampled_m3 = |pool: &Pool| pool.cells().iter().map(|it| it.depth_m.unwrap() * 0.25).sum();
    pool.tick();
    let first_m3: f64 = sampled_m3(&pool);
    // The integral of cos²(πr / 2R) over a disc is R²(π/2 − 2/π).
    let mound_m3 = 0.4 * 4.0 * (std::f64::consts::FRAC_PI_2 - std::f64::consts::FRAC_2_PI);
    assert!((first_m3 - 240.0 - mound_m3).abs() < 0.01, "{first_m3}");
    pool.run(10.0);
    assert!((sampled_m3(&pool) / first_m3 - 1.0).abs() < 1e-9);

    pool.launch(BOAT, dvec3(1.0, 1.5, 0.0), DQuat::from_rotation_z(0.7)).velocity.x = 4.0;
    pool.run(5.0);
    assert!((pool.basin.volume_m3() / first_m3 - 1.0).abs() < 1e-9);
}

#[test]
fn the_water_gains_the_momentum_and_the_angular_momentum_that_a_hull_loses() {
    // In half a second no wave reaches a wall, and there is no friction.
    let mut pool = Pool::new([80, 80], 0.5, 1.5, 0.0);
    let start = dvec3(0.7, -archimedes_m(BOAT), -0.4);
    let velocity = dvec3(2.0, 0.0, -3.0);
    pool.launch(BOAT, start, DQuat::from_rotation_y(0.3)).velocity = velocity;
    pool.tick();
    let momenta = |pool: &Pool| {
        let cell_kg = 1000.0 * 0.25 * 1.5;
        let (mut linear, mut angular) = (DVec3::ZERO, 0.0);
        for Surface { point, current, .. } in pool.cells() {
            linear += current.unwrap() * cell_kg;
            angular += (point - CENTER).cross(current.unwrap() * cell_kg).y;
        }
        let boat = pool.basin.floats()[0];
        let momentum = boat.velocity.with_y(0.0) * 700.0;
        angular += (start + velocity * DT).cross(momentum).y;
        angular += 700.0 * (1.4 * 1.4 + 3.2 * 3.2) / 12.0 * boat.spin.y;
        (linear, momentum, angular)
    };
    // The angular sum holds for the first tick, whose loads act on a level hull at its predicted
    // position.
    let (expected, moment) = (velocity * 700.0, start.cross(velocity * 700.0).y);
    assert!((momenta(&pool).2 / moment - 1.0).abs() < 1e-9, "{:?} {moment}", momenta(&pool));
    pool.run(0.5);
    let (water, boat, _) = momenta(&pool);
    assert!(water.length() > 0.2 * expected.length(), "{water}");
    assert!((water + boat - expected).length() < 1e-9 * expected.length(), "{water} + {boat}");
}

#[test]
fn a_wave_travels_at_the_root_of_gravity_times_depth() {
    for depth_m in [0.5, 2.0, 30.0] {
        let mut pool = Pool::new([400, 4], 0.5, depth_m, 0.0);
        pool.basin.raise(middle(), 8.0, 0.05).unwrap();
        let speed = (G * depth_m).sqrt();
        pool.run(40.0 / speed);
        let ahead = pool.cells().into_iter().filter(|it| it.point.x > CENTER.x);
        let crest = ahead.max_by(|a, b| a.point.y.total_cmp(&b.point.y)).unwrap().point - CENTER;
        let measured = crest.x / pool.time_s;
        assert!((measured / speed - 1.0).abs() < 0.03, "{measured} m/s, not {speed}");
        assert!((0.018..0.026).contains(&crest.y), "half of the mound goes each way: {crest}");
    }
}

#[test]
fn a_hull_settles_level_at_the_draught_that_archimedes_gives() {
    for (hull, roll) in [(BOAT, 0.3), (RAFT, 0.1), (CRATE, 3.0)] {
        let mut pool = Pool::new([20, 20], 0.5, 2.0, 1.5);
        pool.launch(hull, dvec3(0.3, 0.6, -0.2), DQuat::from_rotation_z(roll));
        pool.run(15.0);
        let rest = pool.basin.floats()[0];
        let level_m = pool.level_m(pool.time_s, CENTER + 4.5);
        // The pool is 100 m², and rises by what the hull displaces.
        assert!((level_m - hull.mass_kg / 1000.0 / 100.0).abs() < 1e-4, "{level_m}");
        let draught_m = CENTER.y + level_m - rest.pose.position.y;
        assert!((draught_m / archimedes_m(hull) - 1.0).abs() < 0.002, "{draught_m} m, {hull:?}");
        assert!(rest.pose.up().y > 0.9999 && rest.velocity.length() < 1e-2, "{rest:?}");
    }
}

#[test]
fn a_hull_launched_at_its_draught_leaves_the_water_still_and_a_heavy_one_sinks() {
    let mut pool = Pool::new([20, 20], 0.5, 2.0, 0.0);
    pool.launch_at_rest(BOAT, 0.37, 1.1);
    pool.run(1.0);
    assert!(pool.highest_wave_m() < 1e-9);
    pool.launch(Hull::new(DVec3::ONE, 1500.0), dvec3(-2.0, 0.0, 0.0), DQuat::IDENTITY);
    pool.run(8.0);
    assert!((pool.basin.floats()[1].pose.position.y - 1.0).abs() < 1e-9);
}

#[test]
fn a_wake_rocks_a_second_boat_only_under_two_way_coupling_and_is_within_its_bound() {
    for speed in [1.0, 3.0, (G * 2.0).sqrt(), 7.0] {
        let mut pool = Pool::new([40, 90], 0.5, 2.0, 0.2);
        let mut one_way =
            [*pool.launch_at_rest(BOAT, -2.0, 12.0), *pool.launch_at_rest(BOAT, 2.0, 6.0)];
        let sea = Waves::new(CENTER.y, &[]);
        let (mut tilt, mut one_way_tilt, mut wave_m) = (0.0_f64, 0.0_f64, 0.0_f64);
        for tick in 0..200 {
            pool.basin.floats_mut()[0].velocity.z = -speed;
            one_way[0].velocity.z = -speed;
            one_way.iter_mut().for_each(|boat| boat.step(&BOAT, &sea, pool.time_s, DT));
            pool.tick();
            tilt = tilt.max(pool.basin.floats()[1].pose.up().with_y(0.0).length());
            one_way_tilt = one_way_tilt.max(one_way[1].pose.up().with_y(0.0).length());
            if tick % 20 == 0 {
                wave_m = wave_m.max(pool.highest_wave_m());
            }
        }
        assert!(
            one_way_tilt < 1e-9 && tilt > 0.001 * speed,
            "{one_way_tilt} and {tilt} at {speed}"
        );
        assert!(wave_m > 0.005 && wave_m < BOAT.wake_bound_m(speed), "{wave_m} m at {speed}");
        assert_eq!(
            (pool.basin.coupling(), sea.coupling()),
            (Coupling::TwoWayExplicit, Coupling::OneWay)
        );
    }
    assert_eq!(serde_json::json!(Coupling::TwoWayExplicit), "two-way-explicit");
}

#[test]
fn energy_is_the_textbook_sum_before_a_hull_meets_the_water() {
    let energy_j = |height_m: f64, speed: f64| {
        let mut pool = Pool::new([20, 20], 0.5, 2.0, 0.0);
        pool.launch(RAFT, DVec3::Y * height_m, DQuat::IDENTITY).velocity.x = speed;
        pool.basin.energy_j()
    };
    let expected_j = 270.0 * G * 2.0 + 270.0 * 9.0 / 2.0;
    assert!((energy_j(3.0, 3.0) - energy_j(1.0, 0.0) - expected_j).abs() < 1e-6);
}

#[test]
fn energy_never_grows_with_no_input_even_for_light_or_piled_hulls() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut within = |limit: f64| (random.f64() * 2.0 - 1.0) * limit;
    let foam = Hull::new(dvec3(2.0, 0.2, 2.0), 8.0);
    let fleets = [vec![RAFT], vec![foam], vec![BOAT, CRATE, RAFT], vec![RAFT; 6]];
    for (fleet, (cell_m, depth_m)) in
        fleets.iter().flat_map(|it| [(it, (0.5, 2.0)), (it, (1.0, 9.0))])
    {
        let mut pool = Pool::new([24, 24], cell_m, depth_m, 0.0);
        pool.basin.raise(middle() - 2.0, 3.0, 0.3).unwrap();
        for &hull in fleet {
            let offset = dvec3(within(1.0), 0.5 + within(0.5), within(1.0));
            let turn = dvec3(within(0.5), within(3.0), within(0.5));
            pool.launch(hull, offset, DQuat::from_scaled_axis(turn));
        }
        let mut last_j = pool.basin.energy_j();
        for tick in 0..360 {
            pool.tick();
            let energy_j = pool.basin.energy_j();
            assert!(
                energy_j <= last_j,
                "tick {tick}: {last_j} to {energy_j} J, {fleet:?} {cell_m}"
            );
            last_j = energy_j;
        }
    }
}

#[test]
fn the_surface_and_the_hulls_are_interpolated_to_one_instant() {
    let mut pool = Pool::new([20, 20], 0.5, 2.0, 0.0);
    pool.launch_at_rest(BOAT, 0.0, 0.0);
    pool.basin.raise(middle() + 1.5, 2.0, 0.3).unwrap();
    pool.run(0.3);
    let at = |pool: &Pool, time_s| {
        let boat = pool.basin.floats_at(time_s).next().unwrap();
        dvec2(pool.level_m(time_s, CENTER + 1.0), boat.pose.position.y)
    };
    let before = at(&pool, pool.time_s);
    pool.tick();
    let after = at(&pool, pool.time_s);
    assert!((after - before).abs().min_element() > 1e-4);
    assert!(at(&pool, pool.time_s - 0.75 * DT).abs_diff_eq(before.lerp(after, 0.25), 1e-9));
}

#[test]
fn a_hull_driven_at_a_corner_stops_inside_the_basin() {
    let mut pool = Pool::new([20, 20], 0.5, 2.0, 0.2);
    pool.launch_at_rest(BOAT, 0.0, 0.0);
    for _ in 0..120 {
        pool.basin.floats_mut()[0].velocity = dvec3(8.0, 0.0, -8.0);
        pool.basin.floats_mut()[0].spin.y = 2.0;
        pool.tick();
    }
    let offset = pool.basin.floats()[0].pose.position - CENTER;
    assert!((2.0..3.5).contains(&offset.x) && (-3.5..-2.0).contains(&offset.z), "{offset}");
}

#[test]
fn a_tick_that_fails_commits_neither_side() {
    let mut pool = Pool::new([20, 20], 0.5, 2.0, 0.2);
    pool.launch(BOAT, DVec3::Y, DQuat::IDENTITY);
    pool.run(1.0);
    let bits = |pool: &Pool| pool.basin.state().map(f64::to_bits).collect::<Vec<_>>();
    let mut undisturbed = pool.clone();

    // This is finite, so the whole tick runs, and its drag overflows.
    let velocity = std::mem::replace(&mut pool.basin.floats_mut()[0].velocity, DVec3::Y * -1e308);
    let spin = std::mem::replace(&mut pool.basin.floats_mut()[0].spin, DVec3::X * 1e308);
    assert_eq!(pool.basin.tick(pool.time_s, DT), Err(BasinError::Unbalanced));
    pool.basin.floats_mut()[0].velocity = velocity;
    pool.basin.floats_mut()[0].spin = spin;
    assert!(matches!(pool.basin.tick(pool.time_s, 60.0), Err(BasinError::Substeps(_))));
    assert_eq!(pool.cells(), undisturbed.cells());

    pool.run(0.5);
    undisturbed.run(0.5);
    assert_eq!(bits(&pool), bits(&undisturbed));
}

#[test]
fn bad_values_are_refused_by_name() {
    let new = |cells, cell_m, depth_m| {
        Basin::new(BasinSettings::new(CENTER, UVec2::splat(cells), cell_m, depth_m))
    };
    assert!(new(100_000, 1.0, 1.0).unwrap_err().to_string().contains("not 100000 by 100000"));
    assert_eq!(new(8, 0.0, 1.0).unwrap_err(), BasinError::Value("cell_m"));
    assert_eq!(new(8, 1.0, f64::NAN).unwrap_err(), BasinError::Value("depth_m"));

    let mut basin = new(8, 1.0, 1.0).unwrap();
    let at = |x| Pose::new(CENTER + DVec3::X * x, DQuat::IDENTITY);
    assert_eq!(
        basin.launch(Hull::new(DVec3::ONE, 0.0), at(0.0)),
        Err(BasinError::Value("a hull's mass"))
    );
    assert_eq!(basin.launch(CRATE, at(3.5)), Err(BasinError::HullOutside(0)));
    assert_eq!(basin.launch(CRATE, at(0.0)), Ok(0));
    basin.floats_mut()[0].pose = at(50.0);
    assert_eq!(basin.tick(0.0, DT), Err(BasinError::HullOutside(0)));
}
