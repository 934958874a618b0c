//! Dialogue, Toric placement, presets, lock-on, the spectator and co-op.

use glam::DVec3;
use sightline_camera::directors::{CoopSplit, LockOn, Panes, Release, Spectator};
use sightline_camera::query::{Blocks, EmptyWorld};
use sightline_camera::{Frame, Lens, Look, Pose, Target, View};

use crate::bench::*;

const EYES: [DVec3; 2] = [v(0.0, 1.62, 0.0), v(2.0, 1.44, -0.5)];

fn with_npc(mut bench: Bench) -> Bench {
    bench.cues().set_target("npc", Target::at(v(2.0, 0.0, -0.5)).sized(1.6, 0.4));
    bench
}

#[test]
fn toric_placement_puts_both_subjects_exactly_where_asked() {
    for (around, elevation_deg) in [(0.5, 0.0), (0.1, 20.0), (0.85, -30.0)] {
        let keys = format!(
            "screen = [[0.5, -0.2], [-0.1, 0.4]], around = {around}, elevation_deg = {elevation_deg}"
        );
        let view =
            with_npc(Bench::camera(&format!("body = {{ kind = 'toric', {keys} }}"))).step(DT);
        near(view.project(EYES[0]).unwrap(), xy(0.5, -0.2), 1e-9);
        near(view.project(EYES[1]).unwrap(), xy(-0.1, 0.4), 1e-9);
        let [first, second] = EYES.map(|eyes| eyes.distance(view.pose.position));
        assert!(around == 0.5 || (first < second) == (around < 0.5));
        assert!(view.pose.up().y > 0.0);
    }
}

/// Plays ten lines of two seconds each. Returns the speaker and the view for every frame.
fn converse(bench: &mut Bench) -> Vec<(usize, View)> {
    let mut frames = vec![(0, bench.step(DT))];
    for (line, speaker) in (0..).zip([1, 0, 1, 1, 0, 0, 1, 0, 1, 1]) {
        bench.cues().set_signal("line", f64::from(line));
        bench.cues().set_signal("speaker", speaker as f64);
        frames.extend(bench.state("talk", true).run(2.0).into_iter().map(|view| (speaker, view)));
    }
    frames
}

#[test]
fn dialogue_cuts_differ_by_thirty_degrees_keep_the_side_and_show_the_head() {
    let wall = block([-9.0, 0.0, 1.3], [9.0, 5.0, 2.0]);
    for solid in [vec![], vec![wall], vec![block([2.6, 0.0, -0.4], [4.0, 5.0, 3.0])]] {
        let mut bench = with_npc(Bench::adventure().among(solid));
        bench.brain.comfort_mut().sway = 0.0;
        let frames = converse(&mut bench);
        let side = |view: &View| (EYES[1] - EYES[0]).cross(view.pose.position - EYES[0]).y.signum();
        let cuts: Vec<_> = frames.windows(2).filter(|pair| pair[1].1.cut).collect();
        assert!(cuts.len() >= 7, "{} cuts", cuts.len());
        for pair in cuts {
            let ((_, before), (speaker, view)) = (pair[0], pair[1]);
            assert!(turn_deg(&before, &view) >= 30.0);
            assert_eq!(side(&view), side(&frames[1].1));
            assert!(bench.is_clear(&view) && bench.is_open(view.pose.position, EYES[speaker]));
            near(roll_deg(&view), 0.0, 1e-9);
            // The head is on a third, with look room toward the listener.
            let head = view.project(EYES[speaker]).unwrap();
            near(head.abs(), xy(1.0, 1.0 - view.letterbox) / 3.0, 1e-6);
            assert!(view.pose.right().dot(EYES[1 - speaker] - EYES[speaker]) * head.x < 0.0);
        }
    }
}

#[test]
fn a_one_shot_conversation_never_cuts() {
    let mut bench = with_npc(Bench::adventure());
    let views: Vec<_> =
        converse(bench.state("one_shot", true)).into_iter().map(|(_, view)| view).collect();
    assert!(views[1..].iter().all(|view| !view.cut));
    assert!((0.01..0.2).contains(&longest_step(&views)) && widest_turn_deg(&views) < 4.0);
}

fn preset(keys: &str, focal_length_mm: u32) -> Vec<View> {
    let lens = format!("lens = {{ focal_length_mm = {focal_length_mm} }}");
    let mut bench = Bench::camera(&format!(
        "{lens}\nbody = {{ kind = 'preset', bearing_deg = 0, seconds = 1, {keys} }}"
    ));
    vec![bench.step(0.0), bench.after(1.0)]
}

#[test]
fn a_preset_frames_the_same_through_any_lens() {
    for focal_length_mm in [16, 50, 200] {
        let view = preset("size = 'close', screen = [0, 0]", focal_length_mm)[0];
        // The view's height is half of 1.8 m, and the camera is in front.
        near(view.pose.position, v(0.0, 1.62, -0.9 * f64::from(focal_length_mm) / 24.0), 1e-9);
        near(view.project(v(0.0, 1.8, 0.0)).unwrap(), xy(0.0, 0.4), 1e-9);
    }
}

#[test]
fn presets_give_their_angles_and_moves() {
    let eye = |keys: &str, at: usize| preset(keys, 24)[at].pose.position - EYES[0];
    assert!(eye("angle = 'low'", 0).y < -0.3 && eye("angle = 'high'", 0).y > 0.8);
    let own = preset("angle = 'point_of_view'", 24)[0];
    near(own.pose.position + own.pose.forward(), EYES[0] - DVec3::Z, 1e-9);
    assert_eq!(own.avatar_opacity, 0.0);

    near(eye("motion = 'push_in'", 1), eye("", 1) * 0.6, 1e-9);
    near(eye("motion = 'arc'", 1), v(-1.62, 0.0, 0.0), 1e-9);
    near(eye("motion = 'crane'", 1).y, 0.81, 1e-9);
    let truck = preset("motion = 'truck'", 24);
    assert!(
        turn_deg(&truck[0], &truck[1]) == 0.0
            && truck[0].pose.to_local(truck[1].pose.position).x > 1.0
    );

    let mut handheld = Bench::new(
        "effects = [{ kind = 'handheld' }]\n[cameras.main]\nfollow = 'player'\namounts = { sway = 0 }\nbody = { kind = 'preset', motion = 'handheld' }",
    );
    assert!(widest_turn_deg(&handheld.run(1.0)) > 0.005);
}

const HERO: Target = Target::at(DVec3::ZERO);

fn enemies() -> Vec<Target> {
    (1..)
        .zip([0.5, -6.0, 7.0, 3.0])
        .map(|(id, x)| Target::at(v(x, 0.0, -8.0)).with_id(id))
        .collect()
}

fn locked_on() -> LockOn {
    let mut lock = LockOn::default();
    lock.toggle(&View::default(), &HERO, &enemies(), &EmptyWorld);
    assert_eq!(lock.locked(), Some(1));
    lock
}

#[test]
fn flicks_step_through_enemies_in_screen_order() {
    let mut lock = locked_on();
    let mut after = |look: Look| {
        for look in [Look::default(); 60].into_iter().chain([look; 5]) {
            lock.update(&View::default(), &HERO, &enemies(), &Frame::new(DT).look(look));
        }
        lock.locked().unwrap()
    };
    let (right, left) = (Look::stick(xy(1.0, 0.0)), Look::mouse(xy(-50.0, 0.0)));
    assert_eq!([right, right, right, left, left, left].map(&mut after), [4, 3, 3, 4, 1, 2]);
    assert_eq!(after(Look::mouse(xy(8.0, 0.0))), 2, "a small movement is not a flick");
}

#[test]
fn a_lock_breaks_on_death_range_and_lost_sight() {
    let release = |candidates: &[Target], world: &Blocks| {
        let mut lock = locked_on();
        let frame = Frame::new(DT).world(world);
        let frames =
            (1..200).find(|_| lock.update(&View::default(), &HERO, candidates, &frame).is_none());
        frames.zip(lock.released())
    };
    let (open, walled) =
        (Blocks::default(), Blocks::new([block([-9.0, 0.0, -4.0], [9.0, 4.0, -3.0])]));
    assert_eq!(release(&enemies(), &open), None);
    assert_eq!(release(&enemies()[1..], &open), Some((1, Release::Gone)));
    assert_eq!(
        release(&[Target::at(v(0.0, 0.0, -27.0)).with_id(1)], &open),
        Some((1, Release::OutOfRange))
    );
    assert!(matches!(release(&enemies(), &walled), Some((60 | 61, Release::OutOfSight))));

    let mut lock = LockOn::default();
    lock.toggle(&View::default(), &HERO, &enemies(), &walled);
    assert_eq!(lock.locked(), None);
}

#[test]
fn the_spectator_ranks_events_and_holds_shots() {
    let mut director = Spectator::default();
    assert_eq!(director.update(1.0), None);
    director.report(1, 2.0);
    director.report(2, 1.0);
    assert_eq!(director.update(0.0), Some(1));
    director.report(2, 9.0);
    assert_eq!([2.9, 0.2].map(|dt| director.update(dt)), [Some(1), Some(2)]);
    // The less interesting subject gets a turn only after `max_hold_s`.
    assert_eq!([11.0, 1.1].map(|dt| director.update(dt)), [Some(2), Some(1)]);
    director.forget(1);
    assert_eq!(director.update(0.0), Some(2));
}

#[test]
fn co_op_splits_and_merges_without_toggling_and_the_views_coincide() {
    let view = |x: f64, aspect| {
        View::new(Pose::looking_at(v(x, 5.0, 9.0), v(x, 0.0, 0.0)), Lens::default(), aspect)
    };
    let (shared, own) = (view(0.0, 2.0), [view(-6.0, 1.0), view(6.0, 1.0)]);
    let (mut split, mut last) = (CoopSplit::default(), None::<[View; 2]>);
    let mut changes = Vec::new();
    for frame in 0..1200 {
        let wobble = 11.0 + 0.9 * (f64::from(frame) * 0.1).sin();
        let distance = [5.0, wobble, 13.0, wobble, 9.0, wobble][frame as usize / 200];
        split.update(v(-distance / 2.0, 0.0, 0.0), v(distance / 2.0, 0.0, 0.0), &Frame::new(DT));
        let panes = match split.views(&shared, [&own[0], &own[1]], &EmptyWorld) {
            Panes::Shared(_) => None,
            Panes::Split(panes) => Some(panes),
        };
        if panes.is_some() != last.is_some() {
            changes.push(frame / 200);
            for (pane, middle) in panes.or(last).unwrap().iter().zip([-0.5, 0.5]) {
                let point = v(8.0 * middle, 1.0, -2.0);
                let in_pane = pane.project(point).unwrap();
                near(
                    xy(middle + in_pane.x / 2.0, in_pane.y),
                    shared.project(point).unwrap(),
                    0.002,
                );
            }
        }
        last = panes;
        assert!(frame != 700 || last == Some(own));
    }
    assert_eq!(changes, [2, 4]);
}

#[test]
fn a_co_op_split_takes_longer_when_a_camera_has_far_to_go() {
    let view =
        |z: f64| View::new(Pose::new(v(0.0, 1.0, z), Default::default()), Lens::default(), 1.0);
    // 0.9 s, or the time at 9 m/s, up to half as long again.
    for (travel, seconds) in [(4.0, 0.9), (10.8, 1.2), (40.0, 1.35)] {
        let mut split = CoopSplit::default();
        let (shared, own) = (view(9.0 + travel), view(9.0));
        let frames = (0..200).find(|frame| {
            split.hold_apart(*frame > 0);
            split.update(v(-1.0, 1.0, 0.0), v(1.0, 1.0, 0.0), &Frame::new(DT));
            split.views(&shared, [&own; 2], &EmptyWorld);
            split.split() == 1.0
        });
        near(f64::from(frames.unwrap()) * DT, seconds, 1.5 * DT);
    }
}

#[test]
fn co_op_splits_when_a_wall_hides_a_player_and_cuts_a_pane_that_it_blocks() {
    let view =
        |x: f64| View::new(Pose::new(v(x, 1.0, 9.0), Default::default()), Lens::default(), 1.0);
    let world = Blocks::new([block([1.0, 0.0, -9.0], [2.0, 9.0, 20.0])]);
    let (mut split, own) = (CoopSplit::default(), [view(-3.0), view(3.0)]);
    let mut cuts = [0, 0];
    for _ in 0..90 {
        split.update(v(-3.0, 1.0, 0.0), v(3.0, 1.0, 0.0), &Frame::new(DT));
        if let Panes::Split(panes) = split.views(&view(0.0), [&own[0], &own[1]], &world) {
            assert_eq!(panes[1].pose, own[1].pose);
            cuts = [0, 1].map(|side| cuts[side] + u32::from(panes[side].cut));
        }
    }
    assert_eq!((cuts, split.split()), ([0, 1], 1.0));
}
