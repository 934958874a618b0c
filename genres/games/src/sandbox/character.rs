//! A user's character: its file, its size, its facing, and the animations that it moves with.

use std::path::Path;

use glam::{DAffine3, DQuat, DVec3, Vec3};
use sightline_sim::gltf::{self, Animation, Node};
use sightline_sim::motion::Model;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::text;
use sightline_sim::tick::{Setup, SetupError};

pub(super) const FILE: &str = "character";
pub(super) const HEIGHT: &str = "character-height";
pub(super) const FACING: &str = "character-facing";

pub(super) const USUAL_HEIGHT_M: f64 = 1.8;
/// A file whose height is in this range, in metres or in centimetres, is taken at its word.
const LIKELY_HEIGHT_M: std::ops::RangeInclusive<f64> = 0.5..=3.0;
const ALLOWED_HEIGHT_M: std::ops::RangeInclusive<f64> = 0.1..=20.0;

/// One of the three animations that are blended by speed.
pub(super) struct Gait {
    pub(super) option: &'static str,
    /// An animation whose name holds one of these is picked, the earlier word first.
    words: &'static [&'static str],
    /// The speed that it is assumed to be made for, at the usual height.
    speed: f64,
}

pub(super) const GAITS: [Gait; 3] = [
    Gait { option: "idle", words: &["idle", "stand", "survey"], speed: 0.0 },
    Gait { option: "walk", words: &["walk"], speed: 1.6 },
    Gait { option: "run", words: &["run", "jog", "sprint"], speed: 4.8 },
];

/// A model that stands on the origin and faces −Z, and its place in its animations.
#[derive(Clone)]
pub(super) struct Character {
    model: Model,
    pub(super) height_m: f64,
    /// From the file's space to the character's.
    fit: DAffine3,
    /// For each gait, its animation and how far that carries the model in one loop (root motion).
    gaits: [Option<(Animation, DVec3)>; 3],
    /// The fraction of the walk and the run that has played. They share it, so that their steps agree.
    phase: f64,
    time_s: f64,
}

impl Character {
    /// Loads the character that `setup` names, if any, and adds its meshes to `scene`.
    pub(super) fn load(setup: &Setup, scene: &mut Scene) -> Result<Option<Self>, SetupError> {
        let Some(path) = setup.options.get(FILE) else {
            let mut own = [HEIGHT, FACING].into_iter().chain(GAITS.map(|gait| gait.option));
            return match own.find(|name| setup.options.contains_key(*name)) {
                Some(name) => Err(format!("--{name} needs --{FILE}").into()),
                None => Ok(None),
            };
        };
        let mut import = gltf::load(Path::new(path))?;
        let animations = std::mem::take(&mut import.animations);
        let forward = match setup.options.get(FACING) {
            Some(axis) => parse_axis(axis)?,
            None => find_forward(&import.nodes),
        };
        let mut model = Model::new(import, scene)?;
        let chosen = choose_gaits(&animations, setup).map_err(|why| format!("{path}: {why}"))?;

        model.pose(&[(chosen[0], 0.0, 1.0)], []);
        let Some((low, high)) = bounds(&model, scene).filter(|(low, high)| high.y > low.y) else {
            return Err(format!(
                "{path}: it has no mesh with any height; export the character's meshes"
            )
            .into());
        };
        let file_height = high.y - low.y;
        let found_m =
            [file_height, file_height / 100.0].into_iter().find(|it| LIKELY_HEIGHT_M.contains(it));
        let height_m = setup.option(HEIGHT)?.or(found_m).unwrap_or(USUAL_HEIGHT_M);
        if !ALLOWED_HEIGHT_M.contains(&height_m) {
            return Err(format!("--{HEIGHT} must be from 0.1 to 20 m, not {height_m}").into());
        }
        // A tail or a weapon moves the box's centre, so an origin that is under the model is kept.
        let is_over_origin = low.x <= 0.0 && high.x >= 0.0 && low.z <= 0.0 && high.z >= 0.0;
        let feet = if is_over_origin { DVec3::ZERO } else { low.midpoint(high) }.with_y(low.y);
        let turn = DQuat::from_rotation_y(-(-forward.x).atan2(-forward.z));
        let scale = DVec3::splat(height_m / file_height);
        let fit = DAffine3::from_scale_rotation_translation(scale, turn, DVec3::ZERO)
            * DAffine3::from_translation(-feet);

        let names = chosen.map(|it| it.map_or("none".to_owned(), |it| format!("`{}`", it.name())));
        let [idle, walk, run] = &names;
        text::print_note(&format!(
            "the character is {file_height:.3} high in its file, and is shown at {height_m:.2} m; \
             idle is {idle}, walk is {walk}, and run is {run}"
        ));
        let gaits = chosen.map(|animation| {
            let animation = animation?;
            let [start, end] = [0.0, animation.duration_s()].map(|time_s| {
                model.pose(&[(Some(animation), time_s, 1.0)], []);
                bounds(&model, scene).map_or(DVec3::ZERO, |(low, high)| low.midpoint(high))
            });
            Some((animation.clone(), (end - start).with_y(0.0)))
        });
        Ok(Some(Self { model, height_m, fit, gaits, phase: 0.0, time_s: 0.0 }))
    }

    /// Advances its animation to `time_s`, at `speed` over the ground, and draws it at `placement`.
    pub(super) fn draw(
        &mut self,
        list: &mut DrawList,
        placement: DAffine3,
        speed: f64,
        time_s: f64,
    ) {
        let dt = (time_s - std::mem::replace(&mut self.time_s, time_s)).max(0.0);
        let speed = speed * USUAL_HEIGHT_M / self.height_m;
        let [walk_speed, run_speed] = [GAITS[1].speed, GAITS[2].speed];
        let moving = (speed / walk_speed).min(1.0);
        let running = ((speed - walk_speed) / (run_speed - walk_speed)).clamp(0.0, 1.0);
        let weights = [1.0 - moving, moving * (1.0 - running), moving * running];

        // A missing walk or run is replaced by the other, at its own pace.
        let or_other =
            |own: usize, other: usize| if self.gaits[own].is_some() { own } else { other };
        let sources = [0, or_other(1, 2), or_other(2, 1)];
        let length_s = |gait: usize| self.gaits[gait].as_ref().map_or(0.0, |it| it.0.duration_s());
        let stride_m = |gait: usize| GAITS[gait].speed * length_s(gait);
        let stride_m = stride_m(sources[1]) * (1.0 - running) + stride_m(sources[2]) * running;
        if stride_m > 0.0 {
            self.phase = (self.phase + speed * dt / stride_m).fract();
        }
        let idle_phase = if length_s(0) > 0.0 { (time_s / length_s(0)).fract() } else { 0.0 };

        let mut drift = DVec3::ZERO;
        let layers: [_; 3] = std::array::from_fn(|layer| {
            let phase = if layer == 0 { idle_phase } else { self.phase };
            // With neither a walk nor a run, it idles as it moves.
            let (gait, phase) = match &self.gaits[sources[layer]] {
                Some(gait) => (Some(gait), phase),
                None => (self.gaits[0].as_ref(), idle_phase),
            };
            drift += gait.map_or(DVec3::ZERO, |(_, drift)| *drift * phase * weights[layer]);
            let animation = gait.map(|(animation, _)| animation);
            (animation, phase * animation.map_or(0.0, Animation::duration_s), weights[layer])
        });
        self.model.pose(&layers, []);
        self.model.draw(list, placement * self.fit * DAffine3::from_translation(-drift));
    }
}

fn parse_axis(text: &str) -> Result<DVec3, String> {
    match text.to_lowercase().as_str() {
        "z" | "+z" => Ok(DVec3::Z),
        "-z" => Ok(DVec3::NEG_Z),
        "x" | "+x" => Ok(DVec3::X),
        "-x" => Ok(DVec3::NEG_X),
        _ => Err(format!("invalid value `{text}` for --{FACING}: use +z, -z, +x or -x")),
    }
}

/// The axis that the model faces, from the joints that are named left and right. Otherwise it is +Z,
/// as glTF specifies.
fn find_forward(nodes: &[Node]) -> DVec3 {
    let mean_of = |side: &str| {
        let is_on_side = |node: &&Node| {
            let name = node.name.to_lowercase();
            name.contains(side) || name.split(['_', '.', '-', ' ', ':']).any(|it| it == &side[..1])
        };
        let positions = nodes.iter().filter(is_on_side).map(|node| node.world.translation);
        positions.clone().sum::<DVec3>() / positions.count() as f64
    };
    let forward = DVec3::Y.cross(mean_of("right") - mean_of("left"));
    match forward.try_normalize() {
        Some(forward) if forward.x.abs() > forward.z.abs() => DVec3::X * forward.x.signum(),
        Some(forward) => DVec3::Z * forward.z.signum(),
        None => DVec3::Z,
    }
}

fn choose_gaits<'a>(
    animations: &'a [Animation],
    setup: &Setup,
) -> Result<[Option<&'a Animation>; 3], String> {
    let mut chosen = [None; 3];
    for (gait, chosen) in GAITS.iter().zip(&mut chosen) {
        let Some(wanted) = setup.options.get(gait.option) else {
            // The shortest name is the plain one: `Walk`, and not `Walk_Backwards`.
            *chosen = gait.words.iter().find_map(|word| {
                let named = animations.iter().filter(|it| it.name().to_lowercase().contains(word));
                named.min_by_key(|animation| animation.name().len())
            });
            continue;
        };
        let named = animations.iter().find(|it| it.name().eq_ignore_ascii_case(wanted));
        *chosen = named.or(wanted.parse().ok().and_then(|index: usize| animations.get(index)));
        if chosen.is_none() {
            let names =
                animations.iter().enumerate().map(|(at, it)| format!("{at} `{}`", it.name()));
            let names = names.reduce(|list, name| list + ", " + &name).unwrap_or("none".to_owned());
            return Err(format!(
                "--{}: there is no animation `{wanted}`; it has {names}",
                gait.option
            ));
        }
    }
    if let ([only], [None, None, None]) = (animations, chosen) {
        chosen[1] = Some(only);
    }
    Ok(chosen)
}

/// The lowest and highest corners of the model in its current pose, without its morph targets.
fn bounds(model: &Model, scene: &Scene) -> Option<(DVec3, DVec3)> {
    let mut list = DrawList::default();
    model.draw(&mut list, DAffine3::IDENTITY);
    let points = list.instances.iter().flat_map(|instance| {
        let joints = instance.pose.and_then(|id| list.poses.get(id)).map_or(&[][..], |pose| pose.0);
        let deformer = scene.deformers.get(&instance.mesh).filter(|_| !joints.is_empty());
        let vertices = scene.meshes[instance.mesh.index()].vertices.iter().enumerate();
        vertices.map(move |(index, vertex)| {
            let position = deformer.map_or(vertex.position, |deformer| {
                let influence = deformer.influences[index];
                let moved = influence
                    .joints
                    .map(|it| joints[usize::from(it)].transform_point3(vertex.position));
                moved
                    .into_iter()
                    .zip(influence.weights.to_array())
                    .map(|(at, weight)| at * weight)
                    .sum::<Vec3>()
            });
            instance.position + (instance.basis * position).as_dvec3()
        })
    });
    let points = points.filter(|point| point.is_finite());
    points.map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
