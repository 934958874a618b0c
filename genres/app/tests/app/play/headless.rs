//! Runs with no window: screenshots, traces, profiles and summaries.

use image::RgbImage;
use image::imageops::crop_imm;
use serde_json::json;

use super::{NO_RENDER, forward, hero, vector};
use crate::sandbox::{Ended, Sandbox};

const ZONES: [&str; 10] = [
    "wait",
    "input",
    "simulate",
    "interpolate",
    "cues",
    "camera",
    "cull",
    "record",
    "submit",
    "present",
];

fn read_image(sandbox: &Sandbox, name: &str) -> RgbImage {
    image::open(sandbox.path(name)).unwrap().into_rgb8()
}

/// The mean difference between two images' channels, from 0 to 255.
fn difference(a: &RgbImage, b: &RgbImage) -> f64 {
    let total: u64 = a.iter().zip(b.iter()).map(|(a, b)| u64::from(a.abs_diff(*b))).sum();
    total as f64 / a.len() as f64
}

#[test]
fn four_players_get_four_different_correct_views_and_validation_is_silent() {
    let sandbox = Sandbox::new();
    let options = "--validate --seconds 6 --size 640x360 --screenshot last.png --trace t.jsonl --summary s.json";
    sandbox.run(&format!("play adventure --demo --players 4 --headless {options}")).expect(0, &[]);
    assert_eq!(sandbox.json("s.json")["validation_errors"], 0);

    let whole = read_image(&sandbox, "last.png");
    assert_eq!(whole.dimensions(), (640, 360));
    let panes = [(0, 0), (320, 0), (0, 180), (320, 180)]
        .map(|(x, y)| crop_imm(&whole, x, y, 320, 180).to_image());
    let lines = sandbox.lines("t.jsonl");
    let last = &lines[lines.len() - 4..];
    for (index, (pane, line)) in panes.iter().zip(last).enumerate() {
        assert_eq!(line["view"], index);
        assert!((line["aspect"].as_f64().unwrap() - 16.0 / 9.0).abs() < 0.02);
        let to_hero = (hero(line) - vector(&line["position"])).normalize();
        assert!(
            to_hero.angle_between(forward(line)).to_degrees() < 30.0,
            "view {index} does not face its hero"
        );
        let flat = RgbImage::from_pixel(320, 180, *pane.get_pixel(160, 170));
        assert!(difference(pane, &flat) > 8.0, "view {index} is blank");
        for other in 0..index {
            assert!(difference(pane, &panes[other]) > 4.0, "views {other} and {index} are alike");
            assert!(
                hero(line).distance(hero(&last[other])) > 0.3,
                "views {other} and {index} share a hero"
            );
        }
    }
}

#[test]
fn every_game_draws_its_round_with_validation_silent() {
    let sandbox = Sandbox::new();
    let full = std::env::var_os("SIGHTLINE_FULL").is_some();
    for game in sightline_games::GAMES {
        let player_counts = if full && !game.is_for_headset { &[1, 4][..] } else { &[1] };
        for players in player_counts {
            let (name, seconds) = (game.name, if full { 60 } else { 12 });
            let pictures = format!("--pictures {name}{players} --pictures-every 6 --size 160x90");
            let words =
                format!("--players {players} --seconds {seconds} {pictures} --summary s.json");
            sandbox
                .run(&format!("play {name} --demo --headless --validate {words}"))
                .expect(0, &[]);
            assert_eq!(sandbox.json("s.json")["late_pipelines"], 0, "{name}");
            let [first, later] = ["00000.00", "00012.00"]
                .map(|time| read_image(&sandbox, &format!("{name}{players}/{name}-{time}s.png")));
            assert!(difference(&first, &later) > 0.5, "{name} does not move, or is blank");
        }
    }
}

#[test]
fn the_profile_has_every_zone_in_order_on_every_frame() {
    let sandbox = Sandbox::new();
    sandbox
        .run(
            "play adventure --demo --headless --size 64x36 --fps 30 --seconds 0.5 --profile p.json",
        )
        .expect(0, &[]);
    let profile = sandbox.json("p.json");
    let events = profile["traceEvents"].as_array().unwrap();
    let [cpu, gpu] = ["cpu", "gpu"]
        .map(|category| events.iter().filter(|event| event["cat"] == category).collect::<Vec<_>>());

    let names: Vec<_> = cpu.iter().map(|event| event["name"].as_str().unwrap()).collect();
    assert_eq!(names, ZONES.repeat(16));
    for pair in cpu.windows(2) {
        let [start, length, next] =
            [&pair[0]["ts"], &pair[0]["dur"], &pair[1]["ts"]].map(|us| us.as_f64().unwrap());
        assert!(
            pair[0]["ph"] == "X" && length >= 0.0 && start + length <= next + 0.002,
            "{pair:?}"
        );
    }
    assert!(gpu.len() >= 14, "only {} GPU zones", gpu.len());
    assert!(gpu.iter().all(|event| !ZONES.iter().any(|zone| event["name"] == *zone)));
}

#[test]
fn the_profile_nests_stages_in_their_camera_and_plots_world_queries() {
    let sandbox = Sandbox::new();
    let rig = "[cameras.'a \"b\"']\nfollow = 'player'\nbody = { kind = 'orbit' }\n\
               limits = [{ kind = 'collide' }]";
    sandbox.write("rig.toml", rig);
    let play =
        "play adventure --rig rig.toml --headless --no-render --seconds 0.1 --profile p.json";
    sandbox.run(play).expect(0, &[]);
    let profile = sandbox.json("p.json");
    let named = |name: &str| -> Vec<_> {
        profile["traceEvents"].as_array().unwrap().iter().filter(|it| it["name"] == name).collect()
    };
    let nested = ["camera", "a \"b\"", "collide"].map(named);
    let span = |event: &serde_json::Value| {
        let [start, length] = ["ts", "dur"].map(|key| event[key].as_f64().unwrap());
        (start, start + length)
    };
    for pair in nested.windows(2) {
        assert_eq!((pair[0].len(), pair[1].len()), (7, 7));
        for (outer, inner) in pair[0].iter().zip(&pair[1]).map(|(a, b)| (span(a), span(b))) {
            assert!(outer.0 <= inner.0 && inner.1 <= outer.1 + 0.002, "{inner:?} in {outer:?}");
        }
    }
    let queries = named("world queries");
    assert_eq!(queries.len(), 7);
    assert!(queries.iter().all(|it| it["ph"] == "C" && it["args"]["count"].as_u64() > Some(0)));
}

#[test]
fn time_advances_by_exactly_one_frame_and_the_summary_counts_it() {
    let sandbox = Sandbox::new();
    let words =
        format!("{NO_RENDER} --players 2 --fps 50 --seconds 2 --trace t.jsonl --summary s.json");
    Ended::of(&mut sandbox.without_driver(&words)).expect(0, &[]);
    let lines = sandbox.lines("t.jsonl");
    assert_eq!(lines.len(), 2 * 101);
    for (index, line) in lines.iter().enumerate() {
        let frame = index / 2;
        assert_eq!(
            [&line["frame"], &line["view"], &line["cut"]],
            [&json!(frame), &json!(index % 2), &json!(frame == 0)]
        );
        assert!((line["t"].as_f64().unwrap() - frame as f64 * 0.02).abs() < 1e-6);
        assert!((line["dt"].as_f64().unwrap() - frame.min(1) as f64 * 0.02).abs() < 1e-6);
        assert!((line["aspect"].as_f64().unwrap() - 8.0 / 9.0).abs() < 0.01);
    }
    let summary = sandbox.json("s.json");
    let fields = ["game", "frames", "ticks", "outcome"].map(|field| summary[field].clone());
    assert_eq!(fields, [json!("adventure"), json!(101), json!(120), json!("running")]);
}

#[test]
fn a_series_has_a_picture_for_each_interval_and_the_end() {
    let sandbox = Sandbox::new();
    let words = "play adventure --demo --headless --size 96x54 --seconds 2.5 --pictures new/shots --pictures-every 1";
    sandbox.run(words).expect(0, &["4 pictures are in new/shots"]);
    let names = ["00000.00", "00001.00", "00002.00", "00002.50"]
        .map(|time| format!("adventure-{time}s.png"));
    assert_eq!(sandbox.list("new/shots"), names);
    let [first, last] =
        [0, 3].map(|index| read_image(&sandbox, &format!("new/shots/{}", names[index])));
    assert!(difference(&first, &last) > 2.0);
}

#[test]
fn frames_too_long_to_simulate_are_reported() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("{NO_RENDER} --fps 2 --seconds 3 --summary s.json"))
        .expect(0, &["dropped 2.20 s"]);
    assert_eq!(sandbox.json("s.json")["ticks"], 6 * 8);
}
