//! `--audio`, `--video`, and the games' own sounds. The mixer's tests are the engine's.

use std::f64::consts::TAU;
use std::thread;

use crate::sandbox::{Ended, SIGHTLINE, Sandbox};

const RATE: usize = 48_000;
const DEMO: &str = "--demo --headless --no-render";

/// Pairs of left and right samples, where 1 is full scale.
pub(super) struct Stereo(Vec<[f64; 2]>);

impl Stereo {
    pub(super) fn from_samples(samples: impl Iterator<Item = i16>) -> Self {
        let samples: Vec<_> = samples.map(|sample| f64::from(sample) / 32_768.0).collect();
        Self(samples.as_chunks().0.to_vec())
    }

    /// Signed 16-bit little-endian samples with no header.
    pub(super) fn from_raw(bytes: &[u8]) -> Self {
        Self::from_samples(bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes))
    }

    fn read(sandbox: &Sandbox, name: &str) -> Self {
        let wav = hound::WavReader::open(sandbox.path(name)).unwrap();
        let spec = wav.spec();
        assert_eq!((spec.channels, spec.sample_rate, spec.bits_per_sample), (2, 48_000, 16));
        Self::from_samples(wav.into_samples().map(Result::unwrap))
    }

    fn peak(&self) -> f64 {
        self.0.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// Loudness in LUFS, by ITU-R BS.1770's K-weighting, with no gate.
    pub(super) fn loudness(&self) -> f64 {
        const SHELF: [f64; 5] = [1.535_124_9, -2.691_696_2, 1.198_392_8, -1.690_659_3, 0.732_480_8];
        const HIGHPASS: [f64; 5] = [1.0, -2.0, 1.0, -1.990_047_5, 0.990_072_3];
        let biquad = |[b0, b1, b2, a1, a2]: [f64; 5]| {
            let mut state = [0.0; 2];
            move |input: f64| {
                let output = b0 * input + state[0];
                state = [b1 * input - a1 * output + state[1], b2 * input - a2 * output];
                output
            }
        };
        let energy = |side: usize| -> f64 {
            let samples = self.0.iter().map(|pair| pair[side]);
            samples.map(biquad(SHELF)).map(biquad(HIGHPASS)).map(|it| it * it).sum()
        };
        10.0 * ((energy(0) + energy(1)) / self.0.len() as f64).log10() - 0.691
    }
}

/// Renders a demo of each game, and checks that none asks for a sound that it lacks.
fn each_game(options: &str, check: impl Fn(&str, &Stereo) + Sync) {
    let render = |game: &str| {
        // `vr` has one player.
        let options = if game == "vr" { &options.replace("--players 4", "") } else { options };
        let sandbox = Sandbox::new();
        let ended = sandbox.run(&format!("play {game} {DEMO} --fps 30 --audio a.wav {options}"));
        ended.expect(0, &[]);
        assert!(!ended.printed.contains("sound"), "{}", ended.printed);
        check(game, &Stereo::read(&sandbox, "a.wav"));
    };
    thread::scope(|scope| {
        for games in sightline_games::GAMES.chunks(6) {
            scope.spawn(|| games.iter().for_each(|game| render(game.name)));
        }
    });
}

/// The long run plays each game to its outcome.
fn length() -> &'static str {
    if std::env::var_os("SIGHTLINE_FULL").is_some() { "" } else { "--seconds 20" }
}

#[test]
fn the_loudness_meter_reads_the_standards_test_tone() {
    let sample = |index: usize| [0.1 * (TAU * 997.0 * index as f64 / RATE as f64).sin(); 2];
    let loudness = Stereo((0..RATE).map(sample).collect()).loudness();
    assert!((loudness + 20.0).abs() < 0.05, "{loudness}");
}

#[test]
fn every_game_is_about_as_loud_as_the_others() {
    each_game(length(), |game, sound| {
        let loudness = sound.loudness();
        assert!((loudness + 24.0).abs() < 2.0, "{game}: {loudness:.1} LUFS");
    });
}

#[test]
fn no_game_clips_with_four_players() {
    each_game(&format!("--players 4 {}", length()), |game, sound| {
        assert!((0.1..0.9).contains(&sound.peak()), "{game}: {}", sound.peak());
    });
}

#[test]
fn sound_changes_no_state_hash_and_is_the_same_each_time() {
    let sandbox = Sandbox::new();
    let play = format!("play fps {DEMO} --seconds 3 --fps 144 --summary s.json");
    sandbox.run(&play).expect(0, &[]);
    let silent = sandbox.json("s.json");
    let [first, second] = [(); 2].map(|()| {
        sandbox.run(&format!("{play} --audio a.wav")).expect(0, &[]);
        assert_eq!(sandbox.json("s.json"), silent);
        Stereo::read(&sandbox, "a.wav").0
    });
    assert_eq!(first.len(), 3 * RATE);
    assert!(first == second);

    let piped = sandbox.command(SIGHTLINE, &format!("{play} --audio -")).output().unwrap();
    assert!(piped.stdout == std::fs::read(sandbox.path("a.wav")).unwrap());
}

#[test]
fn a_bad_request_for_sound_or_video_is_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.wav", "mine");
    sandbox.write("notes.mp4", "mine");
    for (options, phrase) in [
        ("--audio a.wav", "--headless"),
        ("--video v.mp4", "--headless"),
        ("--headless --no-render --video v.mp4", "--no-render"),
        ("--headless --audio a.mp3", "end its name with .wav"),
        ("--headless --video v.gif", "end its name with .mp4"),
        ("--headless --audio notes.wav", "which is not a WAV file"),
        ("--headless --video notes.mp4", "which is not an MP4 video"),
        ("--headless --audio a.wav --seconds 30000", "21600 seconds at most"),
    ] {
        sandbox.run(&format!("play fps {options}")).expect(2, &[phrase]);
    }
    let mut play = sandbox.command(SIGHTLINE, "play fps --headless --video v.mp4");
    Ended::of(play.env("PATH", "")).expect(2, &["--video needs ffmpeg", "install"]);
    assert_eq!(sandbox.list(""), ["notes.mp4", "notes.wav"]);
}

/// What `program`, which is ffmpeg or ffprobe, writes to standard output.
fn decode(sandbox: &Sandbox, program: &str, words: &str) -> Vec<u8> {
    let output = sandbox.command(program, &format!("-v error {words}")).output();
    let output = output.expect("ffmpeg is installed; run `cargo xtask setup`");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
fn a_video_has_every_frame_at_the_exact_rate_with_the_sound() {
    let sandbox = Sandbox::new();
    let play =
        "play racing --demo --headless --quality minimum --size 159x90 --fps 12.5 --seconds 2";
    let files = "--video v.mp4 --audio a.wav --pictures p --pictures-every 0.8";
    sandbox.run(&format!("{play} {files}")).expect(0, &[]);
    assert_eq!(sandbox.list(""), ["a.wav", "p", "v.mp4"]);

    let probe = decode(&sandbox, "ffprobe", "-show_streams -of json v.mp4");
    let probe: serde_json::Value = serde_json::from_slice(&probe).unwrap();
    let [video, audio] = [0, 1].map(|index| &probe["streams"][index]);
    assert_eq!([&video["codec_name"], &audio["codec_name"]], ["h264", "aac"]);
    assert_eq!([&video["avg_frame_rate"], &video["nb_frames"]], ["25/2", "25"]);
    assert_eq!([&video["duration"], &audio["duration"]], ["2.000000"; 2]);

    // The picture from 0.8 s is frame 10, and looks less like the frames beside it.
    let picture = image::open(sandbox.path("p/racing-00000.80s.png")).unwrap().into_rgb8();
    let frames =
        decode(&sandbox, "ffmpeg", "-i v.mp4 -vf format=rgb24,crop=159:90:0:0 -f rawvideo -");
    let error = |frame: &[u8]| {
        let differences = frame.iter().zip(&*picture).map(|(a, b)| f64::from(a.abs_diff(*b)));
        differences.sum::<f64>() / frame.len() as f64
    };
    let errors: Vec<_> = frames.chunks(picture.len()).map(error).collect();
    assert!(errors[10] < 8.0 && errors.iter().all(|other| errors[10] <= *other), "{errors:?}");

    // Sound that was early or late by a few samples would not cancel the WAV file's.
    let heard = Stereo::from_raw(&decode(&sandbox, "ffmpeg", "-i v.mp4 -f s16le -"));
    let wav = Stereo::read(&sandbox, "a.wav");
    let difference = heard.0.iter().zip(&wav.0).map(|(a, b)| [a[0] - b[0], a[1] - b[1]]);
    assert!(Stereo(difference.collect()).loudness() < wav.loudness() - 20.0);
}
