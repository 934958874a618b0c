//! The frame loop, tested with a small game that uses every part of the presenter's interface.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;
use std::time::Duration;

use glam::{DVec2, DVec3, UVec2, Vec2};
use image::RgbaImage;
use serde::{Deserialize, Serialize};
use sightline_camera::query::EmptyWorld;
use sightline_camera::{Brain, Comfort, Frame, Look, Rig, Target, WorldQuery};
use sightline_engine::frame::{
    CaptureReason, Display, Drawing, Game, Host, HostContext, HostError, Presenter, Requests, Run,
    RunCommand, RunError, Screen, Seat, Summary, Viewport, ViewportFrame,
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
struct CartRules {
    ticks: u32,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct NoInput;

impl Command for NoInput {
    fn clear_presses(&mut self) {}
}

impl Bot<CartRules> for NoInput {
    fn new(_: &CartRules, _: usize) -> Self {
        Self
    }

    fn command(&mut self, _: &CartRules) -> Self {
        Self
    }
}

impl Rules for CartRules {
    type Command = NoInput;
    type Snapshot = f64;

    fn new(_: &Setup) -> Result<Self, SetupError> {
        Ok(Self { ticks: 0 })
    }

    fn restart(&mut self) {
        self.ticks = 0;
    }

    fn tick(&mut self, _: &[NoInput]) {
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
/// 10, takes a photo on 15, goes to half speed on 20 and restarts on 41. With `--leave`, it ends the
/// run on frame 5.
struct CartPresenter {
    scene: Scene,
    scripted: bool,
    leaves: bool,
    frame: u32,
    rounds_begun: u32,
}

impl Presenter for CartPresenter {
    type Rules = CartRules;
    type Bot = NoInput;
    const ACTIONS: &'static [Action] = &[];

    fn new(setup: &Setup, _: &CartRules) -> Self {
        Self {
            scene: Scene::default(),
            scripted: setup.switch("script"),
            leaves: setup.switch("leave"),
            frame: 0,
            rounds_begun: 0,
        }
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
        _: &Moment<'_, CartRules>,
        _: &mut NoInput,
        requests: &mut Requests,
    ) {
        assert_eq!(seat.viewport.brain, 0);
        self.frame += 1;
        match self.frame {
            5 if self.leaves => requests.send(RunCommand::Leave),
            _ if !self.scripted => {}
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

    fn begin_round(&mut self, brains: &mut [Brain], moment: &Moment<'_, CartRules>) {
        assert_eq!(moment.round, self.rounds_begun);
        self.rounds_begun += 1;
        for brain in brains {
            assert_eq!(brain.cues().all_states().count(), 0, "the brain is not new");
            brain.cues_mut().set_state("begun", true);
        }
    }

    fn adjust_comfort(&self, brain: usize, comfort: &mut Comfort) {
        comfort.fov_offset_deg += 1.0 + brain as f64;
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, CartRules>) {
        assert_eq!(self.rounds_begun, moment.round + 1);
        assert_eq!(brain.cues().all_states().count(), 1, "the round's cue is missing");
        brain.cues_mut().set_target(
            "cart",
            Target::at(DVec3::new(*moment.snapshot, 0.0, 100.0 * index as f64)),
        );
    }

    fn framing(&self, brain: usize, _: &Screen) -> Pane {
        if brain == 0 { Pane::FULL } else { Pane::new(Vec2::ZERO, Vec2::new(0.5, 0.25)) }
    }

    fn viewports(&mut self, viewports: &mut Vec<Viewport>, _: &Screen, _: &Moment<'_, CartRules>) {
        viewports.push(Viewport::new(
            viewports[1].view,
            Pane::new(Vec2::new(0.5, 0.75), Vec2::ONE),
            1,
        ));
    }

    fn draw(&mut self, _: &mut DrawList, _: &Moment<'_, CartRules>) {}

    fn hud(
        &mut self,
        _: &Viewport,
        _: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, CartRules>,
    ) {
        hud.text(
            Place::CENTER,
            TextStyle::new(40.0, Color::WHITE),
            format_args!("{:06.1}", moment.snapshot),
        );
    }
}

/// What one viewport showed on one frame.
struct ViewSample {
    eye: DVec3,
    aspect: f64,
    cut: bool,
    stick: f64,
    allocations: u64,
}

#[derive(Default)]
struct TestHost {
    /// The commands to send, each with its frame.
    commands: Vec<(u64, RunCommand)>,
    pauses_at: Option<u64>,
    fails_at: Option<u64>,
    round_starts: Vec<usize>,
    /// Each brain's field of view offset, in the last frame.
    fov_offsets_deg: [f64; 2],
    views: Vec<ViewSample>,
    time_scales: Vec<f64>,
    photos: Vec<usize>,
}

impl Host for TestHost {
    fn update(&mut self, context: &mut HostContext<'_>) -> bool {
        let frame = context.time.frame;
        let due = self.commands.iter().find(|(at, _)| *at == frame);
        context.controls.command = due.map(|(_, command)| *command);
        context.controls.paused |= self.pauses_at == Some(frame);
        false
    }

    fn begin_round(&mut self) {
        self.round_starts.push(self.time_scales.len());
    }

    fn cues(&mut self, index: usize, brain: &Brain, frame: &Frame<'_>) {
        self.fov_offsets_deg[index] = brain.comfort().fov_offset_deg;
        if index == 0 {
            self.time_scales.push(frame.time_scale);
        }
    }

    fn viewport_frame(
        &mut self,
        ViewportFrame { time, view, look, .. }: &ViewportFrame<'_>,
    ) -> Result<(), HostError> {
        if self.fails_at == Some(time.frame) {
            return Err("the disk is full".into());
        }
        let eye = view.pose.position;
        let allocations = allocator::so_far();
        self.views.push(ViewSample {
            eye,
            aspect: view.aspect,
            cut: view.cut,
            stick: look.stick.x,
            allocations,
        });
        Ok(())
    }

    fn wants_capture(&self, reason: CaptureReason) -> bool {
        reason == CaptureReason::Photo
    }

    fn capture(
        &mut self,
        _: CaptureReason,
        image: &RgbaImage,
    ) -> Result<Option<String>, HostError> {
        assert_eq!(image.dimensions(), (64, 32));
        self.photos.push(self.time_scales.len() - 1);
        Ok(None)
    }
}

const GAME: Game = Game::new::<CartPresenter>("cart", "");

/// One second at 60 frames per second, with one tick in each frame.
fn one_second(setup: Setup, drawing: Drawing) -> Run {
    let mut run = Run::new(setup, Rig::from_toml(RIG).unwrap());
    run.display = Display::Headless { fps: 60.0, drawing };
    run.size = UVec2::new(64, 32);
    run.length = Some(Duration::from_secs(1));
    run.profile = Some(Box::new(io::sink()));
    run.preferences.comfort[0].fov_offset_deg = 10.0;
    run
}

fn play_one_second(setup: Setup, drawing: Drawing) -> (Summary, TestHost) {
    let mut host = TestHost {
        views: Vec::with_capacity(200),
        time_scales: Vec::with_capacity(200),
        ..TestHost::default()
    };
    (GAME.play(one_second(setup, drawing), &mut host).unwrap(), host)
}

#[test]
fn players_brains_and_viewports_are_three_lists() {
    let (summary, host) = play_one_second(Setup::new(1, 0), Drawing::Nothing);
    assert_eq!((summary.frames, summary.ticks, host.views.len()), (61, 60, 3 * 61));
    for (sample, (z, aspect, stick)) in
        host.views[180..].iter().zip([(5.0, 2.0, 0.0), (105.0, 4.0, 1.0), (105.0, 4.0, 1.0)])
    {
        assert!(sample.eye.distance(DVec3::new(60.0, 2.0, z)) < 1e-6, "{}", sample.eye);
        assert_eq!((sample.aspect, sample.stick), (aspect, stick));
    }
}

#[test]
fn a_presenter_pauses_takes_a_photo_slows_down_and_restarts() {
    let (summary, host) = play_one_second(Setup::new(1, 0).with_switch("script"), Drawing::Opening);
    let first = |frame: usize| &host.views[3 * frame];
    for (frame, metres, time_scale) in
        [(9, 9.0, 1.0), (19, 9.0, 0.0), (39, 19.0, 0.5), (60, 20.5, 1.0)]
    {
        assert!((first(frame).eye.x - metres).abs() < 1e-4, "frame {frame}: {}", first(frame).eye);
        assert!((host.time_scales[frame] - time_scale).abs() < 1e-6, "frame {frame}");
    }
    assert_eq!((0..=60).filter(|&frame| first(frame).cut).collect::<Vec<_>>(), [0, 41]);
    assert_eq!((host.photos, summary.frames), (vec![15], 61));
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let (_, host) = play_one_second(Setup::new(1, 0), Drawing::Everything);
    let after = |frame: usize| host.views[3 * frame].allocations;
    assert!(after(0) > 0, "the counter is not counting");
    assert_eq!(after(60) - after(20), 0);
}

/// The presenter's own assertions check that it gets new brains before their first cues.
#[test]
fn a_round_begins_on_the_first_frame_and_after_each_restart() {
    let mut host = TestHost { commands: vec![(7, RunCommand::Restart)], ..TestHost::default() };
    let run = one_second(Setup::new(1, 0).with_switch("script"), Drawing::Nothing);
    GAME.play(run, &mut host).unwrap();
    assert_eq!(host.round_starts, [0, 7, 41]);
}

#[test]
fn a_comfort_adjustment_applies_to_the_preferences_and_does_not_accumulate() {
    let (_, host) = play_one_second(Setup::new(1, 0), Drawing::Nothing);
    assert_eq!(host.fov_offsets_deg, [11.0, 12.0]);
}

#[test]
fn a_game_ends_its_run() {
    let (summary, _) = play_one_second(Setup::new(1, 0).with_switch("leave"), Drawing::Nothing);
    assert_eq!((summary.frames, summary.ticks), (6, 5));
}

#[test]
fn a_host_ends_a_run_on_any_frame_even_in_a_pause_or_in_photo_mode() {
    use RunCommand::{Leave, PhotoMode};
    for (commands, pauses_at, frames) in [
        (vec![(0, Leave)], None, 1),
        (vec![(9, Leave)], None, 10),
        (vec![(9, Leave)], Some(3), 10),
        (vec![(3, PhotoMode(0)), (9, Leave)], None, 10),
    ] {
        let mut host = TestHost { commands, pauses_at, ..TestHost::default() };
        let summary = GAME.play(one_second(Setup::new(1, 0), Drawing::Nothing), &mut host).unwrap();
        assert_eq!(summary.frames, frames, "{:?}", host.commands);
    }
}

#[derive(Clone, Default)]
struct SharedBuffer(Rc<RefCell<Vec<u8>>>);

impl Write for SharedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_failed_run_still_closes_its_profile() {
    let profile = SharedBuffer::default();
    let mut run = one_second(Setup::new(1, 0), Drawing::Nothing);
    run.profile = Some(Box::new(profile.clone()));
    let result = GAME.play(run, &mut TestHost { fails_at: Some(4), ..TestHost::default() });
    assert!(matches!(result, Err(RunError::Host(_))));
    let text = String::from_utf8(profile.0.take()).unwrap();
    assert!(text.contains("\"frame\":4}}") && text.ends_with("}\n]}\n"), "{text}");
}
