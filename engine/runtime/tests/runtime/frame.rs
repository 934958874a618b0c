//! The frame loop, under a game that uses what the shipped ones do not all use.

use std::time::Duration;

use glam::{DVec2, DVec3, UVec2, Vec2};
use image::RgbaImage;
use serde::{Deserialize, Serialize};
use sightline_camera::query::EmptyWorld;
use sightline_camera::{Brain, Frame, Look, Rig, Target, WorldQuery};
use sightline_engine::frame::{
    CaptureReason, Display, Drawing, Game, Host, HostError, Presenter, Requests, Run, Screen, Seat,
    Summary, Viewport, ViewportFrame,
};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::render::Pane;
use sightline_engine::ui::{Hud, Place, TextStyle};
use sightline_sim::scene::{Color, DrawList, Scene};
use sightline_sim::tick::{Bot, Command, Moment, Outcome, Rules, Setup, SetupError, StateHash};

use crate::allocator;

const RIG: &str = r#"version = 1
[cameras.chase]
follow = "cart"
look_at = "cart"
body = { kind = "follow", offset = [0, 2, 5] }
aim = { kind = "look_at" }
"#;

/// A cart that rolls one metre a tick.
struct Track {
    ticks: u32,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Coast;

impl Command for Coast {
    fn clear_presses(&mut self) {}
}

impl Bot<Track> for Coast {
    fn new(_: &Track, _: usize) -> Self {
        Self
    }

    fn command(&mut self, _: &Track) -> Self {
        Self
    }
}

impl Rules for Track {
    type Command = Coast;
    type Snapshot = f64;

    fn new(_: &Setup) -> Result<Self, SetupError> {
        Ok(Self { ticks: 0 })
    }

    fn restart(&mut self) {
        self.ticks = 0;
    }

    fn tick(&mut self, _: &[Coast]) {
        self.ticks += 1;
    }

    fn interpolate(&mut self, alpha: f64, metres: &mut f64) {
        *metres = f64::from(self.ticks) + alpha;
    }

    fn world(&self) -> impl WorldQuery + '_ {
        EmptyWorld
    }

    fn outcome(&self, _: usize) -> Outcome {
        Outcome::Running
    }

    fn hash(&self, hash: &mut StateHash) {
        hash.add(self.ticks);
    }
}

/// One player, two brains, and a mirror as the third viewport. With `--script`, it pauses on frame
/// 10, takes a photo on 15, goes to half speed on 20 and restarts on 41.
struct Ride {
    scene: Scene,
    scripted: bool,
    frame: u32,
}

impl Presenter for Ride {
    type Rules = Track;
    type Bot = Coast;
    const ACTIONS: &'static [Action] = &[];

    fn new(setup: &Setup, _: &Track) -> Self {
        Self { scene: Scene::default(), scripted: setup.switch("script"), frame: 0 }
    }

    fn scene(&self) -> &Scene {
        &self.scene
    }

    fn brains(&self, _: usize) -> usize {
        2
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        _: &Moment<'_, Track>,
        _: &mut Coast,
        requests: &mut Requests,
    ) {
        assert_eq!(seat.viewport.brain, 0);
        self.frame += u32::from(self.scripted);
        match self.frame {
            10 => requests.set_time_scale(0.0),
            15 => requests.take_photo(),
            20 => requests.set_time_scale(0.5),
            41 => requests.restart(),
            _ => {}
        }
    }

    fn look(&self, brain: usize, _: &[PlayerInput]) -> Look {
        Look::stick(DVec2::X * brain as f64)
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, Track>) {
        brain.cues_mut().set_target(
            "cart",
            Target::at(DVec3::new(*moment.snapshot, 0.0, 100.0 * index as f64)),
        );
    }

    fn framing(&self, brain: usize, _: &Screen) -> Pane {
        if brain == 0 { Pane::FULL } else { Pane::new(Vec2::ZERO, Vec2::new(0.5, 0.25)) }
    }

    fn viewports(&mut self, viewports: &mut Vec<Viewport>, _: &Screen, _: &Moment<'_, Track>) {
        viewports.push(Viewport::new(
            viewports[1].view,
            Pane::new(Vec2::new(0.5, 0.75), Vec2::ONE),
            1,
        ));
    }

    fn draw(&mut self, _: &mut DrawList, _: &Moment<'_, Track>) {}

    fn hud(&mut self, _: &Viewport, _: &[PlayerInput], hud: &mut Hud, moment: &Moment<'_, Track>) {
        hud.text(
            Place::CENTER,
            TextStyle::new(40.0, Color::WHITE),
            format_args!("{:06.1}", moment.snapshot),
        );
    }
}

/// What one viewport showed on one frame.
struct Seen {
    eye: DVec3,
    aspect: f64,
    cut: bool,
    stick: f64,
    allocations: u64,
}

struct Witness {
    shots: Vec<Seen>,
    time_scales: Vec<f64>,
    photos: Vec<usize>,
}

impl Host for Witness {
    fn cues(&mut self, brain: usize, _: &Brain, frame: &Frame<'_>) {
        self.time_scales.extend((brain == 0).then_some(frame.time_scale));
    }

    fn shot(
        &mut self,
        ViewportFrame { view, look, .. }: &ViewportFrame<'_>,
    ) -> Result<(), HostError> {
        let (eye, allocations) = (view.pose.position, allocator::so_far());
        self.shots.push(Seen {
            eye,
            aspect: view.aspect,
            cut: view.cut,
            stick: look.stick.x,
            allocations,
        });
        Ok(())
    }

    fn wants_picture(&self, occasion: CaptureReason) -> bool {
        occasion == CaptureReason::Photo
    }

    fn picture(
        &mut self,
        _: CaptureReason,
        picture: &RgbaImage,
    ) -> Result<Option<String>, HostError> {
        assert_eq!(picture.dimensions(), (64, 32));
        self.photos.push(self.time_scales.len() - 1);
        Ok(None)
    }
}

/// One second at 60 frames, one tick each.
fn ride(setup: Setup, drawing: Drawing) -> (Summary, Witness) {
    let mut run = Run::new(setup, Rig::from_toml(RIG).unwrap());
    run.display = Display::Headless { fps: 60.0, drawing };
    (run.size, run.length) = (UVec2::new(64, 32), Some(Duration::from_secs(1)));
    run.profile = Some(Box::new(std::io::sink()));
    let mut witness = Witness {
        shots: Vec::with_capacity(200),
        time_scales: Vec::with_capacity(200),
        photos: Vec::new(),
    };
    (Game::new::<Ride>("ride", "").play(run, &mut witness).unwrap(), witness)
}

#[test]
fn players_brains_and_viewports_are_three_lists() {
    let (summary, witness) = ride(Setup::new(1, 0), Drawing::Nothing);
    assert_eq!((summary.frames, summary.ticks, witness.shots.len()), (61, 60, 3 * 61));
    for (seen, (z, aspect, stick)) in
        witness.shots[180..].iter().zip([(5.0, 2.0, 0.0), (105.0, 4.0, 1.0), (105.0, 4.0, 1.0)])
    {
        assert!(seen.eye.distance(DVec3::new(60.0, 2.0, z)) < 1e-6, "{}", seen.eye);
        assert_eq!((seen.aspect, seen.stick), (aspect, stick));
    }
}

#[test]
fn a_presenter_pauses_takes_a_photo_slows_down_and_restarts() {
    let (summary, witness) = ride(Setup::new(1, 0).with_switch("script"), Drawing::Opening);
    let first = |frame: usize| &witness.shots[3 * frame];
    for (frame, metres, time_scale) in
        [(9, 9.0, 1.0), (19, 9.0, 0.0), (39, 19.0, 0.5), (60, 20.5, 1.0)]
    {
        assert!((first(frame).eye.x - metres).abs() < 1e-4, "frame {frame}: {}", first(frame).eye);
        assert!((witness.time_scales[frame] - time_scale).abs() < 1e-6, "frame {frame}");
    }
    assert_eq!((0..=60).filter(|&frame| first(frame).cut).collect::<Vec<_>>(), [0, 41]);
    assert_eq!((witness.photos, summary.frames), (vec![15], 61));
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let (_, witness) = ride(Setup::new(1, 0), Drawing::Everything);
    let after = |frame: usize| witness.shots[3 * frame].allocations;
    assert!(after(0) > 0, "the counter is not counting");
    assert_eq!(after(60) - after(20), 0);
}
