//! Sound in a real window: with no device, and through a sound server.

use std::process::Stdio;

use super::sound::Stereo;
use crate::desktop::Desktop;
use crate::sandbox::{Background, Ended, SIGHTLINE, eventually};

/// Two seconds of 16-bit stereo at 48 kHz.
const LISTENED_BYTES: usize = 2 * 48_000 * 4;

#[test]
fn with_no_device_it_says_so_once_and_plays_on_and_the_volumes_are_saved() {
    let mut desktop = Desktop::new();
    desktop.play("", "");
    // The settings, their Sound page, and then each volume in turn.
    desktop.press("Escape Right Right Right Return Right Right");
    desktop.press("Down Left Down Left Left Down Left Left Left");
    desktop.xdotool("key alt+F4");
    desktop.await_end();
    let log = desktop.sandbox.text("log");
    assert_eq!(log.matches("there is no sound device").count(), 1, "{log}");
    assert!(!log.contains("ALSA lib"), "{log}");
    let stored: toml::Table = desktop.sandbox.text("sightline/settings.toml").parse().unwrap();
    assert_eq!(stored["volumes"], toml::toml! { master = 0.9 effects = 0.8 music = 0.7 }.into());
}

/// PulseAudio, with a sink that plays to nowhere in real time. The long run installs it.
#[test]
fn a_sound_server_hears_the_game_which_plays_on_when_the_server_stops() {
    if std::env::var_os("SIGHTLINE_FULL").is_none() {
        return;
    }
    let mut desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    sandbox.write("alsa.conf", "pcm.!default { type pulse }");
    let socket = sandbox.path("pulse.socket");
    let environment = format!(
        "PULSE_SERVER=unix:{} XDG_RUNTIME_DIR={} DBUS_SESSION_BUS_ADDRESS=disabled:",
        socket.display(),
        sandbox.path("").display()
    );
    let with_server = |words: &str| sandbox.command("env", &format!("{environment} {words}"));
    let mut server = with_server("pulseaudio -n --daemonize=no --exit-idle-time=-1");
    server.args(["--use-pid-file=no", "-L", "module-null-sink rate=48000 norewinds=1", "-L"]);
    server.arg(format!("module-native-protocol-unix socket={} auth-anonymous=1", socket.display()));
    let server = Background::start(server.stderr(Stdio::null()));
    eventually("the server runs", || socket.exists().then_some(()));
    Ended::of(with_server("").args([SIGHTLINE, "doctor"])).expect(0, &["2 channels at"]);
    let mut record = with_server("parec -d null.monitor --rate=48000 --latency-msec=50");
    let recording = sandbox.path("heard.raw");
    let _recorder = Background::start(record.stdout(std::fs::File::create(&recording).unwrap()));

    desktop.play_game("racing", &environment, "--demo");
    eventually("the game is heard at its usual loudness", || {
        let bytes = std::fs::read(&recording).unwrap();
        let start = bytes.len().checked_sub(LISTENED_BYTES)? / 4 * 4;
        (-27.0..-19.0).contains(&Stereo::from_raw(&bytes[start..]).loudness()).then_some(())
    });

    drop(server);
    let warnings = |desktop: &Desktop| desktop.sandbox.text("log").matches("sound device").count();
    eventually("it says that the device is lost", || (warnings(&desktop) > 0).then_some(()));
    desktop.line_after(1.0);
    desktop.xdotool("key alt+F4");
    desktop.await_end();
    assert_eq!(warnings(&desktop), 1, "{}", desktop.sandbox.text("log"));
}
