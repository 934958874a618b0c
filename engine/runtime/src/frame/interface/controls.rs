//! The host's controls over a run, and the one-shot commands that a game can also send.

use sightline_camera::Look;

/// The host's controls over a run. Each keeps its value until it is set again, except the one-shot
/// command and sound, which the loop takes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RunControls {
    /// Whether the pause screen is open. The player's pause key also toggles it.
    pub paused: bool,
    /// Multiplies the game's own time scale. 0 freezes the game without a pause screen.
    pub time_scale: f64,
    /// A frame rate limit. If the preferences also have one, the lower applies.
    pub most_fps: Option<f64>,
    /// Whether brains record what each of their stages does, for an inspector.
    pub measure_stages: bool,
    /// Which camera debug overlays are drawn.
    pub overlays: Overlays,
    /// Shows a brain's camera from outside: the brain's index, and the observer's look input.
    pub observer: Option<(usize, Look)>,
    /// Whether the game's own HUD is drawn.
    pub shows_hud: bool,
    /// Whether captions are drawn, if the preferences also allow them.
    pub shows_captions: bool,
    /// Text across the bottom of the screen. Unlike a panel, it is also drawn in a headless run.
    pub banner: Option<Banner>,
    /// Which views are on screen, in a run with a [compared rig](super::run::ComparedRig). F4 and F5
    /// also change it.
    pub comparison: ComparisonLayout,
    /// The input that the host captures, and that the game therefore does not get.
    pub grab: Grab,
    /// A command to run once, in this frame.
    pub command: Option<RunCommand>,
    /// A sound from the game's sound file to play once, in this frame, even during a pause.
    pub menu_sound: Option<&'static str>,
}

impl Default for RunControls {
    fn default() -> Self {
        Self {
            paused: false,
            time_scale: 1.0,
            most_fps: None,
            measure_stages: false,
            overlays: Overlays::default(),
            observer: None,
            shows_hud: true,
            shows_captions: true,
            banner: None,
            comparison: ComparisonLayout::SideBySide,
            grab: Grab::Nothing,
            command: None,
            menu_sound: None,
        }
    }
}

/// Three lines of text across the bottom of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Banner {
    /// The first line, which is the largest.
    pub heading: &'static str,
    /// The second.
    pub text: &'static str,
    /// The third, which is the smallest.
    pub hint: &'static str,
}

/// Which of two compared views are on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ComparisonLayout {
    /// The game's own on the left, and the compared one on the right.
    SideBySide,
    /// The game's own alone.
    Own,
    /// The compared one alone.
    Compared,
}

/// The input that a host captures for its UI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Grab {
    /// The game gets all input.
    Nothing,
    /// The mouse. Its pointer is released and visible.
    Mouse,
    /// All input, including the keys of the pause screen.
    Everything,
}

/// A one-shot command to the frame loop.
///
/// A host sets it in [`RunControls`], and a game passes it to
/// [`Requests::send`](crate::frame::Requests::send). From a host, every command except `Step` and
/// `TakePhoto` also closes the pause screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunCommand {
    /// Runs one tick. It is ignored unless the time scale is 0.
    Step,
    /// Restarts the round, with new brains.
    Restart,
    /// Enters photo mode for this player. It is ignored in a headset.
    PhotoMode(usize),
    /// Ends the run normally, after this frame.
    Leave,
    /// Offers the host a screenshot of this frame.
    TakePhoto,
    /// Gives the players control of a demo, from where the bots left it.
    TakeOver,
}

/// Which camera debug overlays are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlays {
    /// Dead zones, soft zones and limits, in screen space.
    pub zones: bool,
    /// The rule-of-thirds grid.
    pub thirds: bool,
    /// Subjects, sphere casts and paths, in world space.
    pub probes: bool,
    /// The rays of the `whiskers` stage.
    pub whiskers: bool,
    /// Trigger volumes and camera bounds.
    pub volumes: bool,
    /// Each camera's view frustum. Only an observer sees them.
    pub frusta: bool,
}
