//! Plays a scenario in the lab, and writes what the lab gave its brain as commands in a host's space.
//!
//! A command is a line of `VERB NAME OTHER COUNT NUMBER...`, with `-` for no name. The `play` programs
//! make one call for each.

use std::fs;
use std::path::Path;

use glam::{DMat3, DQuat, DVec3};
use serde_json::Value;
use sightline_camera::stages::limits::Plane;
use sightline_camera::{Brain, Target, View};
use sightline_lab::{Clock, Run, Scenario};

const FPS: f64 = 60.0;

/// A host's space, from its engine's documentation. It shares no code with the library's conversions.
#[derive(Clone, Copy)]
pub(crate) struct Host {
    pub(crate) name: &'static str,
    /// Its world's directions for glTF's +X, +Y and +Z.
    world: DMat3,
    /// An object's own right, up and back.
    own: DMat3,
    pub(crate) units_per_metre: f64,
}

/// In the order of `SightlineSpace`.
pub(crate) const HOSTS: [Host; 5] = {
    const UNITY: DMat3 = DMat3::from_cols(DVec3::X, DVec3::Y, DVec3::NEG_Z);
    const UNREAL: DMat3 = DMat3::from_cols(DVec3::Y, DVec3::Z, DVec3::NEG_X);
    const UNITY_EXPORTED: DMat3 = DMat3::from_cols(DVec3::NEG_X, DVec3::Y, DVec3::Z);
    const UNREAL_EXPORTED: DMat3 = DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::Y);
    [
        Host { name: "glTF", world: DMat3::IDENTITY, own: DMat3::IDENTITY, units_per_metre: 1.0 },
        Host { name: "Unity", world: UNITY, own: UNITY, units_per_metre: 1.0 },
        Host { name: "Unreal", world: UNREAL, own: UNREAL, units_per_metre: 100.0 },
        Host { name: "Unity, exported", world: UNITY_EXPORTED, own: UNITY, units_per_metre: 1.0 },
        Host {
            name: "Unreal, exported",
            world: UNREAL_EXPORTED,
            own: UNREAL,
            units_per_metre: 100.0,
        },
    ]
};

impl Host {
    pub(crate) fn direction(self, direction: DVec3) -> [f64; 3] {
        (self.world * direction).to_array()
    }

    fn point(self, point: DVec3) -> [f64; 3] {
        (self.world * point * self.units_per_metre).to_array()
    }

    fn rotation(self, rotation: DQuat) -> [f64; 4] {
        let matrix = self.world * DMat3::from_quat(rotation) * self.own.transpose();
        DQuat::from_mat3(&matrix).to_array()
    }

    pub(crate) fn point_to_gltf(self, point: &[f64]) -> DVec3 {
        self.world.transpose() * DVec3::from_slice(point) / self.units_per_metre
    }

    pub(crate) fn rotation_to_gltf(self, rotation: &[f64]) -> DMat3 {
        self.world.transpose() * DMat3::from_quat(DQuat::from_slice(rotation)) * self.own
    }

    fn target(self, target: &Target) -> Vec<f64> {
        let [height, radius] = [target.height, target.radius].map(|m| m * self.units_per_metre);
        let rest = [height, radius, target.grounded.into(), target.weight, target.id as f64];
        let [position, velocity] = [target.position, target.velocity].map(|it| self.point(it));
        [&position[..], &self.rotation(target.rotation), &velocity, &rest].concat()
    }
}

/// What the lab had after one frame.
pub(crate) struct LabFrame {
    pub(crate) camera: String,
    pub(crate) view: View,
    pub(crate) faded_count: usize,
}

/// A scenario, as the lab played it.
pub(crate) struct Played {
    pub(crate) scenario: Scenario,
    pub(crate) commands: Vec<String>,
    /// One for each `update` command.
    pub(crate) frames: Vec<LabFrame>,
}

pub(crate) fn of(path: &Path, host: Host) -> Played {
    let scenario = Scenario::load(path, &|_, _| None).unwrap();
    let file: Value = serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap();
    let mut run = Run::new(&scenario, Clock::steady(FPS).unwrap()).unwrap();
    let mut writer = Writer { host, commands: Vec::new() };
    let mut frames = Vec::new();
    // The latest value of each key, for the input that is held.
    let mut held = serde_json::json!({ "time_scale": 1, "aspect": 16.0 / 9.0 });
    while run.step().is_some() {
        let line = run.line();
        for event in file["events"].as_array().unwrap() {
            // An event acts in the frame that starts at its time, and frame 0 has no length.
            let starts = (number(&event["t"]) * FPS).round() as u64;
            if line.frame == starts + u64::from(starts > 0) {
                writer.event(event);
                held.as_object_mut().unwrap().extend(event.as_object().unwrap().clone());
            }
        }
        writer.lasting_cues(run.brain());
        let look = line.look.unwrap();
        let pair = |key: &str| [0, 1].map(|index| number(&held[key][index]));
        let frame = [
            &[line.dt, number(&held["time_scale"]), number(&held["aspect"])][..],
            &look.stick.to_array(),
            &look.mouse.to_array(),
            &[look.zoom],
            &pair("movement"),
            &[number(&held["rise"]), number(&held["roll"]), held["cursor"].is_array().into()],
            &pair("cursor"),
        ];
        writer.write("update", "-", frame.concat());
        frames.push(LabFrame {
            camera: run.brain().camera().to_owned(),
            view: *run.brain().view(),
            faded_count: run.brain().faded().len(),
        });
    }
    drop(run);
    Played { scenario, commands: writer.commands, frames }
}

pub(crate) fn command(verb: &str, name: &str, other: &str, numbers: &[f64]) -> String {
    let listed: String = numbers.iter().map(|number| format!(" {number:e}")).collect();
    format!("{verb} {name} {other} {}{listed}", numbers.len())
}

fn number(value: &Value) -> f64 {
    value.as_f64().or(value.as_bool().map(f64::from)).unwrap_or(0.0)
}

fn vector(value: &Value) -> DVec3 {
    [0, 1, 2].map(|index| number(&value[index])).into()
}

struct Writer {
    host: Host,
    commands: Vec<String>,
}

impl Writer {
    fn write(&mut self, verb: &str, name: &str, numbers: impl IntoIterator<Item = f64>) {
        self.commands.push(command(verb, name, "-", &Vec::from_iter(numbers)));
    }

    fn event(&mut self, event: &Value) {
        let host = self.host;
        for (key, value) in event.as_object().unwrap() {
            let name = value.as_str().unwrap_or("-");
            match key.as_str() {
                "warp" | "correct" => self.write(key, name, host.point(vector(&event["by"]))),
                "shift_origin" | "up" => self.write(key, name, host.point(vector(value))),
                "trauma" => self.write(key, name, [number(value)]),
                // A scenario's positive yaw turns left.
                "recoil" => self.write(key, name, [-number(&value[0]), number(&value[1])]),
                "push" | "pop" => self.write(key, name, []),
                "impulse" => {
                    let [kick, source] =
                        ["kick", "source"].map(|it| host.point(vector(&value[it])));
                    let range = number(&value["range"]) * host.units_per_metre;
                    let envelopes = ["bump", "recoil", "rumble"];
                    let envelope =
                        envelopes.iter().position(|it| value["envelope"] == *it).unwrap();
                    let rest = [number(&value["seconds"]), range, envelope as f64];
                    self.write(key, name, [kick, source, rest].concat());
                }
                "priority" | "enabled" => {
                    for (camera, value) in value.as_object().unwrap() {
                        self.write(key, camera, [number(value)]);
                    }
                }
                "comfort" => {
                    let keys = ["sensitivity", "invert_y", "fov_offset_deg"];
                    self.write(key, name, keys.map(|it| number(&value[it])));
                }
                _ => {}
            }
        }
    }

    fn lasting_cues(&mut self, brain: &Brain) {
        let (host, cues) = (self.host, brain.cues());
        for (name, target) in cues.all_targets() {
            let Some(target) = target else {
                self.write("remove", name.as_str(), []);
                continue;
            };
            let carrier = target.carrier.and_then(|carrier| cues.carrier(carrier));
            let carrier = carrier.map_or("-", |(name, _)| name.as_str());
            self.commands.push(command("target", name.as_str(), carrier, &host.target(target)));
        }
        for (name, on) in cues.all_states() {
            self.write("state", name.as_str(), [on.into()]);
        }
        for (name, value) in cues.all_signals() {
            self.write("signal", name.as_str(), [value]);
        }
        for (name, members) in cues.all_groups() {
            self.write("group", name.as_str(), members.iter().flat_map(|it| host.target(it)));
        }
        for (name, boxes) in cues.all_zones() {
            let boxes = boxes.iter().flat_map(|it| {
                let lengths = (host.own * it.size * host.units_per_metre).abs().to_array();
                [&host.point(it.center)[..], &lengths, &host.rotation(it.rotation)].concat()
            });
            self.write("zone", name.as_str(), boxes);
        }
        for (name, outline) in cues.all_bounds() {
            let is_side_on = brain.rig().plane_of_bounds(name.as_str()) == Plane::Side;
            let corners = outline.iter().map(|it| match is_side_on {
                true => it.extend(7.0),
                false => DVec3::new(it.x, 7.0, it.y),
            });
            self.write("bounds", name.as_str(), corners.flat_map(|it| host.point(it)));
        }
        for (name, points) in cues.all_paths() {
            self.write("path", name.as_str(), points.iter().flat_map(|it| host.point(*it)));
        }
        if let Some(area) = cues.safe_area() {
            self.write("safe_area", "-", [area.left, area.right, area.top, area.bottom]);
        }
    }
}
