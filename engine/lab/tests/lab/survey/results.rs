//! Findings, spots, cases and the report.

use std::ops::ControlFlow;
use std::sync::Mutex;

use glam::{DQuat, dvec3};
use sightline_camera::Rig;
use sightline_camera::audit::{Finding, Kind};
use sightline_lab::{CaseSources, Clock, LabLevel, Scenario, SurveyProgress, SurveySettings};
use sightline_sim::level::{CameraRole, Level, Zone};

use super::{EYES, block, error_of, floor, level, survey, try_survey, wall_with_door};

/// A camera 6 m above the character and 2 m to the south, with no collision.
const OVERHEAD: &str = "[cameras.'<b>above</b>']\nfollow = 'player'\nlook_at = 'player'\nbody = { kind = 'follow', offset = [0, 6, 2] }\naim = { kind = 'look_at' }\n";
/// A boom with no collision, which goes through walls.
const CARELESS: &str = "[cameras.boom]\nfollow = 'player'\ngoal = [{ kind = 'pivot', height = 1.5 }]\nbody = { kind = 'orbit', distance = 3 }\n";

/// A 20 × 10 m floor. Over a fifth of it, from x = 8 to 12, there is a block at a height of 6 m.
fn overhang() -> Level {
    level([floor(20.0, 10.0), block([8.0, 5.0, -1.0], [12.0, 7.0, 13.0])])
}

fn rooms() -> Level {
    level(wall_with_door(8.0, 3.0, 1.4, 2.2).into_iter().chain([floor(10.0, 8.0)]))
}

#[test]
fn trouble_is_found_where_it_is_and_nowhere_else() {
    let survey = survey(&overhang(), OVERHEAD);
    let summary = survey.summary();
    // The near plane reaches 0.1 m into the next cells, so four to six columns of twenty are bad.
    assert!((0.2..=0.3).contains(&summary.troubled), "{summary}");
    assert_eq!(summary.covered, 1.0);
    assert!(summary.kinds[&Kind::Penetration] > 0 && !summary.passed());
    assert!(summary.spots.iter().all(|spot| (7.7..12.3).contains(&spot.position.x)));
    assert!(summary.spots.is_sorted_by(|a, b| a.severity >= b.severity));
    assert_eq!(summary.spots.iter().map(|spot| spot.findings).sum::<usize>(), summary.findings);

    let mut without_block = overhang();
    without_block.colliders[1].role = CameraRole::Ignored;
    let survey = super::survey(&without_block, OVERHEAD);
    assert!(survey.summary().passed() && survey.summary().troubled == 0.0);
}

#[test]
fn every_case_reproduces_its_spot_exactly() {
    let mut settings = SurveySettings::default();
    settings.limits.occluded_s = 0.3;
    let level = rooms();
    let survey = try_survey(&level, CARELESS, &settings).unwrap();
    let spots = &survey.summary().spots;
    assert!(spots.len() >= 3, "{}", survey.summary());
    let cases = survey.cases(spots, CaseSources { rig: CARELESS, level: "rooms" });
    for (spot, case) in spots.iter().zip(cases) {
        let scenario =
            Scenario::parse(&case, "case.json".as_ref(), &|_, _| Some(level.clone())).unwrap();
        assert!(scenario.seconds() <= 12.0 && case.contains(r#""limits":{"occluded_s":0.3}"#));
        let outcome =
            sightline_lab::test(&scenario, &Clock::steady(60.0).unwrap(), |_| {}).unwrap();
        let measured = |it: &Finding| (it.kind, it.t, it.end_t, it.value);
        let is_same = |it: &Finding| measured(it) == measured(&spot.worst);
        assert!(!outcome.passed() && outcome.audit.findings.iter().any(is_same), "{spot}");
    }
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    // The flood fill's waves are long enough here to be shared between threads.
    let level = level(
        wall_with_door(6.0, 2.0, 1.4, 2.2)
            .into_iter()
            .chain([block([-10.0, -1.0, -8.0], [12.0, 0.0, 14.0])]),
    );
    let result = |seed, threads| {
        let mut settings = SurveySettings::default();
        settings.seed = seed;
        settings.threads = threads;
        let survey = try_survey(&level, CARELESS, &settings).unwrap();
        (survey.summary().clone(), survey.to_html(""))
    };
    let on_one = result(5, 1);
    assert!(on_one.0.findings > 0);
    assert!(on_one == result(5, 7));
    assert_ne!(on_one.0.spots, result(6, 7).0.spots);
}

#[test]
fn camera_volumes_are_published_as_zones() {
    let rig = format!("{EYES}{OVERHEAD}zone = 'hall'\npriority = 1\n");
    let mut level = overhang();
    assert!(survey(&level, &rig).summary().passed());

    let zone = Zone::new("hall", dvec3(10.0, 1.0, 5.0), dvec3(30.0, 4.0, 20.0), DQuat::IDENTITY);
    level.zones.push(zone);
    assert_eq!(survey(&level, &rig).summary().spots[0].camera, "<b>above</b>");
}

#[test]
fn a_doorway_is_run_through_wherever_it_lies() {
    // Each side of the wall has a zone, and the cut between their cameras is a jump cut.
    let rig = "default_blend = { seconds = 0 }\n".to_owned()
        + &OVERHEAD.replace("'<b>above</b>'", "west")
        + "[cameras.east]\nextends = 'west'\nzone = 'east'\npriority = 1\nlens = { vfov_deg = 55 }\n";
    for wall_x in [11.0, 23.0, 24.0, 25.0] {
        let mut level = level([
            floor(30.0, 7.0),
            block([wall_x - 0.2, 0.0, 0.0], [wall_x + 0.2, 1.0, 3.0]),
            block([wall_x - 0.2, 0.0, 4.2], [wall_x + 0.2, 1.0, 7.0]),
        ]);
        let center = dvec3(wall_x + 20.0, 1.0, 3.5);
        level.zones.push(Zone::new("east", center, dvec3(40.0, 4.0, 9.0), DQuat::IDENTITY));
        let survey = survey(&level, &rig);
        assert!(survey.summary().kinds[&Kind::JumpCut] >= 2, "{wall_x}: {}", survey.summary());
    }
}

#[test]
fn a_camera_with_no_target_does_not_pass() {
    let lost = EYES.replace("eyes", "lost") + "look_at = 'hero'\n";
    let mut level = level([floor(20.0, 6.0)]);
    let message = error_of(&level, &lost, &SurveySettings::default());
    assert!(message.contains("never had its target") && message.contains("`hero`"), "{message}");

    // Here it is live on half of the floor.
    let zone = Zone::new("east", dvec3(15.0, 1.0, 3.0), dvec3(10.0, 4.0, 8.0), DQuat::IDENTITY);
    level.zones.push(zone);
    let survey = survey(&level, &format!("{EYES}{lost}zone = 'east'\npriority = 1\n"));
    let summary = survey.summary();
    assert!(!summary.passed() && (0.45..0.6).contains(&summary.covered), "{summary}");
    assert_eq!(summary.missing_targets, ["camera `lost`: the target `hero` is missing"]);
}

#[test]
fn every_built_in_rig_covers_a_floor() {
    for rig in Rig::builtin_names() {
        let survey = survey(&level([floor(6.0, 6.0)]), rig);
        let summary = survey.summary();
        assert!(summary.covered == 1.0 && summary.missing_targets.is_empty(), "{rig}: {summary}");
    }
}

#[test]
fn progress_is_reported_to_the_end_and_can_stop_the_survey() {
    let run = |callback: &(dyn Fn(SurveyProgress) -> ControlFlow<()> + Sync)| {
        let mut settings = SurveySettings::default();
        settings.threads = 1;
        let rig = Rig::from_toml(EYES).unwrap();
        sightline_lab::survey_until(LabLevel::new(rooms()), rig, &settings, callback).unwrap()
    };
    let last = Mutex::new(None);
    let finished = run(&|progress| {
        *last.lock().unwrap() = Some(progress);
        ControlFlow::Continue(())
    });
    assert!(finished.is_some());
    let last = last.into_inner().unwrap();
    assert!(matches!(last, Some(SurveyProgress::Running { done, total }) if done == total));

    assert!(run(&|_| ControlFlow::Break(())).is_none());
    let stop_midway = |progress| match progress {
        SurveyProgress::Running { done: 1.., .. } => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    };
    assert!(run(&stop_midway).is_none());
}

#[test]
fn the_report_keeps_names_as_text() {
    let page = survey(&overhang(), OVERHEAD).to_html("<script>alert(1)</script>");
    assert!(page.contains("&lt;script&gt;alert(1)") && page.contains("&lt;b&gt;above"));
    assert!(!page.contains("<script") && !page.contains("<b>above") && !page.contains("://"));
}
