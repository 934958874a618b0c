//! Sound, tested on the samples that a scripted game renders to a file.

use std::cell::Cell;
use std::fmt::Display as Text;
use std::fs::{self, File};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use glam::DVec3;
use sightline_camera::query::EmptyWorld;
use sightline_camera::{Brain, Rig, Target, WorldQuery};
use sightline_engine::frame::{Display, Drawing, Game, Host, HostContext, Presenter, Run};
use sightline_engine::sound::{Sound, SoundList, SoundOutput};
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{Moment, Outcome, Rules, Setup, SetupError, StateHash};

const RATE: f64 = 48_000.0;
/// A camera that faces −Z, 8 m behind its player.
const RIG: &str =
    "cameras.main = { follow = 'player', body = { kind = 'follow', offset = [0, 0, 8] } }";
/// `tone` is 400 Hz, and its amplitude is 0.1 × √2.
const SOUNDS: &str = "
[sounds]
tone = { loop_s = 0.5, near = 2, layers = [{ hz = 400 }] }
beep = { near = 2, layers = [{ hz = 400, seconds = 0.1, fall_db = 0 }] }
blast = { gain_db = 0, voices = 60, vary = 0.3, layers = [{ hz = 200, seconds = 0.5 }] }
";
/// A loop of 1 s. Its one note is 440 Hz, and rings past the loop's end.
const MUSIC: &str = "
instruments.flute = [{ release_s = 0.3, attack_s = 0.05 }]
music = { bpm = 240, root = 69, parts = [{ instrument = 'flute', beats = 2, notes = ['.', 0] }] }
";

/// What the game does, given the game time.
#[derive(Clone, Copy)]
struct Script {
    sounds: fn(&mut SoundList, f64),
    /// Where each player is.
    place: fn(usize, f64) -> DVec3,
    /// The rules' time scale on each tick.
    time_scale: fn(u32) -> f64,
}

const QUIET: Script = Script {
    sounds: |_, _| {},
    place: |player, _| DVec3::X * 20.0 * player as f64,
    time_scale: |_| 1.0,
};

thread_local!(static SCRIPT: Cell<Script> = const { Cell::new(QUIET) });

struct Ticks(u32);

impl Rules for Ticks {
    type Command = ();
    type Snapshot = ();

    fn new(_: &Setup) -> Result<Self, SetupError> {
        Ok(Self(0))
    }

    fn restart(&mut self) {}

    fn tick(&mut self, _: &[()]) {
        self.0 += 1;
    }

    fn time_scale(&self) -> f64 {
        (SCRIPT.get().time_scale)(self.0)
    }

    fn interpolate(&mut self, _: f64, (): &mut ()) {}

    fn world(&self) -> impl WorldQuery + '_ {
        EmptyWorld
    }

    fn outcome(&self, _: usize) -> Outcome {
        Outcome::Running
    }

    fn hash(&self, _: &mut StateHash) {}
}

struct Scripted(Scene);

impl Presenter for Scripted {
    type Rules = Ticks;
    type Bot = ();

    fn new(_: &Setup, _: &Ticks) -> Self {
        Self(Scene::default())
    }

    fn scene(&self) -> &Scene {
        &self.0
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, Ticks>) {
        let place = |time_s| (SCRIPT.get().place)(index, time_s);
        let (last, now) = (place(moment.game_s - moment.game_dt_s), place(moment.game_s));
        if last.distance(now) > 5.0 {
            brain.cues_mut().warp("player", now - last);
        }
        let velocity = (place(moment.game_s + 1e-9) - now) / 1e-9;
        brain.cues_mut().set_target("player", Target::at(now).moving(velocity));
    }

    fn sounds(&self, list: &mut SoundList, moment: &Moment<'_, Ticks>) {
        (SCRIPT.get().sounds)(list, moment.game_s);
    }

    fn draw(&mut self, _: &mut DrawList, _: &Moment<'_, Ticks>) {}
}

/// Sets the controls, given the real time.
type Control = fn(&mut HostContext<'_>, f64);

/// A run to record. It is also the run's host.
struct Take {
    script: Script,
    recipes: &'static str,
    players: usize,
    fps: f64,
    seconds: f64,
    control: Control,
    warnings: Vec<String>,
}

impl Host for Take {
    fn update(&mut self, context: &mut HostContext<'_>) -> bool {
        (self.control)(context, context.time.end.as_secs_f64());
        false
    }

    fn warn(&mut self, warning: &dyn Text) {
        self.warnings.push(warning.to_string());
    }
}

impl Take {
    fn of(sounds: fn(&mut SoundList, f64)) -> Self {
        Self {
            script: Script { sounds, ..QUIET },
            recipes: SOUNDS,
            players: 1,
            fps: 60.0,
            seconds: 2.0,
            control: |_, _| {},
            warnings: Vec::new(),
        }
    }

    fn play(&mut self, sound: SoundOutput) -> Result<(), String> {
        SCRIPT.set(self.script);
        let mut run = Run::new(Setup::new(self.players, 0), Rig::from_toml(RIG).unwrap());
        run.display = Display::Headless { fps: self.fps, drawing: Drawing::Nothing };
        run.length = Some(Duration::from_secs_f64(self.seconds));
        run.sound = sound;
        let game = Game::new::<Scripted>("scripted", "").with_sounds(self.recipes);
        game.play(run, self).map(drop).map_err(|error| error.to_string())
    }

    fn try_record(&mut self) -> Result<[Channel; 2], String> {
        let name = format!("{}-{:?}.wav", std::process::id(), std::thread::current().id());
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let samples = self.play(SoundOutput::Wav(File::create(&path).unwrap())).map(|()| {
            let samples = hound::WavReader::open(&path).unwrap().into_samples::<i16>();
            samples.map(|sample| f64::from(sample.unwrap()) / 32_767.0).collect::<Vec<_>>()
        });
        fs::remove_file(path).unwrap();
        let samples = samples?;
        Ok([0, 1].map(|side| Channel(samples.iter().copied().skip(side).step_by(2).collect())))
    }

    /// The left channel and the right.
    fn record(mut self) -> [Channel; 2] {
        let channels = self.try_record().unwrap();
        assert_eq!(self.warnings, [""; 0]);
        channels
    }
}

struct Channel(Vec<f64>);

impl Channel {
    fn during(&self, seconds: Range<f64>) -> &[f64] {
        &self.0[(seconds.start * RATE) as usize..(seconds.end * RATE) as usize]
    }

    fn rms(&self, seconds: Range<f64>) -> f64 {
        let samples = self.during(seconds);
        (samples.iter().map(|it| it * it).sum::<f64>() / samples.len() as f64).sqrt()
    }

    /// The frequency of a plain tone, from the times at which it rises through zero.
    fn hertz(&self, seconds: Range<f64>) -> f64 {
        let pairs = self.during(seconds).windows(2).zip(0..);
        let rising = pairs.filter(|(pair, _)| pair[0] < 0.0 && pair[1] >= 0.0);
        let times: Vec<_> =
            rising.map(|(pair, at)| f64::from(at) + pair[0] / (pair[0] - pair[1])).collect();
        (times.len() - 1) as f64 * RATE / (times[times.len() - 1] - times[0])
    }

    /// The largest second difference, with silence before and after. A jump of any size shows in
    /// full, and a tone of 440 Hz shows as only 0.33% of its amplitude.
    fn sharpest(&self) -> f64 {
        let padded = [&[0.0; 2], &self.0[..], &[0.0; 2]].concat();
        padded.windows(3).map(|it| (it[0] - 2.0 * it[1] + it[2]).abs()).fold(0.0, f64::max)
    }
}

#[track_caller]
fn assert_near(got: f64, wanted: f64, fraction: f64) {
    assert!((got - wanted).abs() <= fraction * wanted, "got {got}, wanted {wanted}");
}

fn tone_at(list: &mut SoundList, x: f64, z: f64) {
    list.hold(0, Sound::at("tone", DVec3::new(x, 0.0, z)));
}

#[test]
fn a_sound_is_louder_on_its_own_side() {
    let [left, right] =
        Take::of(|list, time_s| tone_at(list, if time_s < 1.0 { -4.0 } else { 4.0 }, 0.0)).record();
    assert!(left.rms(0.3..0.9) > 2.5 * right.rms(0.3..0.9));
    assert!(right.rms(1.3..1.9) > 2.5 * left.rms(1.3..1.9));
    assert_near(left.rms(0.3..0.9), right.rms(1.3..1.9), 0.01);
}

#[test]
fn a_sound_halves_with_each_doubling_of_its_distance_from_the_subject_and_then_ends() {
    let mut take = Take::of(|list, time_s| tone_at(list, 0.0, -time_s.floor().exp2()));
    take.seconds = 7.0;
    let [left, _] = take.record();
    for (second, level) in (0..).map(f64::from).zip([0.1, 0.1, 0.05, 0.025, 0.0125, 0.0, 0.0]) {
        assert_near(left.rms(second + 0.5..second + 0.95), level, 0.02);
    }
}

#[test]
fn in_split_screen_only_the_nearest_listener_hears_a_sound() {
    let [left, right] =
        Take { players: 2, ..Take::of(|list, _| tone_at(list, 16.0, 0.0)) }.record();
    let [alone_left, alone_right] = Take::of(|list, _| tone_at(list, -4.0, 0.0)).record();
    assert_near(left.rms(0.5..1.5), alone_left.rms(0.5..1.5), 0.001);
    assert_near(right.rms(0.5..1.5), alone_right.rms(0.5..1.5), 0.001);
}

#[test]
fn a_passing_sound_has_a_doppler_shift() {
    let [left, _] = Take::of(|list, time_s| {
        let position = DVec3::NEG_Z * 20.0 * (time_s - 1.0);
        list.hold(0, Sound::at("tone", position).moving(DVec3::NEG_Z * 20.0));
    })
    .record();
    assert_near(left.hertz(0.2..0.5), 400.0 * 343.0 / (343.0 - 20.0), 0.002);
    assert_near(left.hertz(1.5..1.8), 400.0 * 343.0 / (343.0 + 20.0), 0.002);
}

#[test]
fn a_warp_does_not_bend_the_pitch() {
    let mut take = Take::of(|list, _| {
        list.hold(0, Sound::at("tone", DVec3::NEG_Z * 12.0).moving(DVec3::ZERO))
    });
    take.script.place = |_, time_s| DVec3::NEG_Z * if time_s < 1.01 { 0.0 } else { 9.0 };
    let [left, _] = take.record();
    assert!(left.rms(1.5..1.9) > 3.0 * left.rms(0.5..0.9), "the listener did not move");
    for start_s in (45..60).map(|step| f64::from(step) * 0.02) {
        assert_near(left.hertz(start_s..start_s + 0.02), 400.0, 0.002);
    }
}

#[test]
fn each_sound_plays_once_and_the_file_is_as_long_as_the_run_at_any_frame_rate() {
    for fps in [8.0, 30.0, 144.0, 1000.0] {
        let mut take = Take::of(|list, time_s| {
            list.play_on_rise(0, (2.0 * time_s + 0.5).floor(), Sound::new("beep"));
        });
        take.fps = fps;
        let [left, _] = take.record();
        assert_eq!(left.0.len(), 96_000);
        // Four beeps. Each one's first 50 ms have a mean square of 0.01, and its ramps take 2.5 ms
        // from those and 21.4 ms from its whole 100 ms.
        assert_near(left.rms(0.0..2.0).powi(2) * 2.0, 4.0 * 0.01 * 0.0786 / 0.95, 0.03);
    }
}

#[test]
fn a_pause_silences_all_but_the_menus_and_then_the_sound_goes_on() {
    let mut take = Take::of(|list, _| list.hold(0, Sound::new("tone")));
    take.control = |context, time_s| {
        context.controls.paused = (0.5..1.5).contains(&time_s);
        context.controls.menu_sound = (context.time.frame == 66).then_some("beep");
    };
    let [left, _] = take.record();
    assert_eq!(left.rms(0.6..1.1), 0.0);
    assert_near(left.rms(1.11..1.16), 0.1, 0.03);
    assert_near(left.rms(1.7..1.9), 0.1, 0.02);
}

#[test]
fn slow_motion_lowers_the_pitch_and_hit_stop_does_not() {
    let tone = || Take::of(|list, _| list.hold(0, Sound::new("tone")));
    let [chosen, _] = Take { control: |it, _| it.controls.time_scale = 0.5, ..tone() }.record();
    assert_near(chosen.hertz(0.5..1.5), 200.0, 0.002);

    let mut take = tone();
    take.script.time_scale = |tick| match tick {
        20 => 0.1,
        45.. => 0.5,
        _ => 1.0,
    };
    let [by_rules, _] = take.record();
    assert_near(by_rules.hertz(0.2..0.85), 400.0, 0.002);
    assert_near(by_rules.hertz(1.5..1.9), 200.0, 0.002);
}

#[test]
fn nothing_clicks_as_it_starts_stops_loops_jumps_or_pauses() {
    let mut effects = Take::of(|list, time_s| {
        if (0.13..2.21).contains(&time_s) {
            tone_at(list, if time_s < 1.0 { -2.0 } else { 9.0 }, 0.0);
        }
        list.play_on_rise(0, (1.3 * time_s).floor(), Sound::new("beep"));
    });
    effects.seconds = 3.4;
    effects.control = |context, time_s| {
        context.controls.paused = (1.5..1.8).contains(&time_s);
        context.preferences.volumes.master = if time_s < 2.0 { 1.0 } else { 0.7 };
    };
    let music = Take { recipes: MUSIC, seconds: 2.9, ..Take::of(|_, _| {}) };
    for channel in [effects.record(), music.record()].iter().flatten() {
        assert!(channel.rms(0.0..2.0) > 0.02);
        assert!(channel.sharpest() < 0.002, "{}", channel.sharpest());
    }
}

#[test]
fn music_is_in_tune_and_repeats_exactly() {
    let [left, _] = Take { recipes: MUSIC, seconds: 3.5, ..Take::of(|_, _| {}) }.record();
    assert_near(left.hertz(1.6..1.9), 440.0, 0.001);
    assert!(left.rms(1.0..1.1) > 0.02, "the note's release was cut off at the loop's end");
    let pairs = left.during(1.0..2.0).iter().zip(left.during(2.0..3.0));
    assert!(pairs.into_iter().all(|(first, second)| (first - second).abs() < 2e-4));
}

#[test]
fn sixty_sounds_at_full_scale_do_not_clip() {
    let [left, _] = Take::of(|list, time_s| {
        for source in 0..60 {
            list.play_on_rise(source, time_s > 0.5, Sound::new("blast"));
        }
    })
    .record();
    let peak = left.0.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    assert!((0.7..0.8).contains(&peak), "{peak}");
}

#[test]
fn each_volume_scales_its_own_sounds() {
    let level = |recipes, control| {
        let sounds: fn(&mut SoundList, f64) =
            if recipes == MUSIC { |_, _| {} } else { |list, _| list.hold(0, Sound::new("tone")) };
        Take { recipes, control, ..Take::of(sounds) }.record()[0].rms(1.0..1.9)
    };
    let controls: [(Control, _); 3] = [
        (|it, _| it.preferences.volumes.master = 0.5, [0.25, 0.25]),
        (|it, _| it.preferences.volumes.effects = 0.0, [0.0, 1.0]),
        (|it, _| it.preferences.volumes.music = 0.0, [1.0, 0.0]),
    ];
    for (index, recipes) in [SOUNDS, MUSIC].into_iter().enumerate() {
        let full = level(recipes, |_, _| {});
        for (control, gains) in controls {
            assert_near(level(recipes, control), gains[index] * full, 0.01);
        }
    }
}

#[test]
fn a_headless_run_with_no_file_never_asks_for_sounds() {
    let mut take = Take { recipes: "not read", ..Take::of(|_, _| panic!("it was asked")) };
    assert_eq!(take.play(SoundOutput::Device), Ok(()));
}

#[test]
fn an_unknown_name_is_reported_once_and_a_bad_number_is_silent() {
    let mut take = Take::of(|list, _| {
        list.play(Sound::new("bep"));
        list.hold(0, Sound::at("tone", DVec3::NAN));
        list.hold(1, Sound::new("tone").pitch(f64::INFINITY));
        list.hold(2, Sound::new("tone").gain(f64::NAN));
    });
    assert_eq!(take.try_record().unwrap()[0].rms(0.0..2.0), 0.0);
    assert_eq!(take.warnings, ["the game has no sound named `bep`"]);
}

#[test]
fn a_bad_recipe_is_an_error_that_names_it() {
    for (recipes, phrase) in [
        ("sounds.a = { layres = [] }", "layers"),
        ("sounds.a = {}", "in `sounds.a`, `layers` or `instrument`"),
        ("sounds.a = { layers = [{ hz = [0, 100] }] }", "`hz` is 0.0"),
        ("sounds.a = { layers = [{ seconds = 1e9 }] }", "`seconds`"),
        ("sounds.a = { layers = [{}], loop_s = nan }", "loop_s"),
        ("sounds.a = { layers = [{}], notes = ['x'] }", "a step is a degree"),
        ("music = { scale = [] }", "`scale` is empty"),
        ("music = { bpm = 0 }", "`bpm`"),
        ("music = { parts = [{ instrument = 'oboe' }] }", "\"oboe\""),
    ] {
        let error = Take { recipes, ..Take::of(|_, _| {}) }.try_record().err().unwrap();
        assert!(error.contains(phrase), "{recipes}: {error}");
    }
}
