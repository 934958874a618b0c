//! One view in one frame.

use std::borrow::Cow;

use glam::DVec3;

use crate::{Lens, Look, Pose, View};

/// The `reason` of the exemptions that are added for a view's [`blind_spot`](View::blind_spot).
const BLIND_SPOT: &str = "the shot's own blind spot";

/// Turns off one check for one frame, for example in a deliberate blind spot.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[non_exhaustive]
pub struct Exemption {
    /// The name of a kind of finding, or `*` for all.
    pub kind: Cow<'static, str>,
    /// Why, for whoever reads the trace.
    #[serde(default)]
    pub reason: Cow<'static, str>,
}

impl Exemption {
    /// An exemption from the check called `kind`.
    pub fn new(kind: impl Into<Cow<'static, str>>, reason: impl Into<Cow<'static, str>>) -> Self {
        Self { kind: kind.into(), reason: reason.into() }
    }
}

/// What one view showed in one frame. Reuse one from frame to frame to avoid allocation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TraceLine {
    /// Counted from 0.
    pub frame: u64,
    /// Real seconds at the frame's end.
    pub t: f64,
    /// The frame's length. The audit measures with `t`, and uses this only to confirm the clock.
    pub dt: f64,
    /// Which view, in split-screen.
    pub view: u32,
    /// The live camera; during a blend, the incoming one.
    pub camera: String,
    /// A blend between cameras is running.
    pub blending: bool,
    /// This frame is a deliberate cut.
    pub cut: bool,
    /// Collision forced that cut, so it counts as a snap of the boom.
    pub forced_cut: bool,
    /// The rendered pose, shake included.
    pub pose: Pose,
    /// The pose before effects, where it differs. The motion detectors use this one.
    pub unshaken: Option<Pose>,
    /// The lens. A trace keeps its field of view, orthographic height, near plane and shift.
    pub lens: Lens,
    /// The image's width ÷ its height.
    pub aspect: f64,
    /// The world points that the shot must keep in frame.
    pub subjects: Vec<DVec3>,
    /// The world direction that should appear upright, where it is known. It need not be of unit
    /// length.
    pub up: Option<DVec3>,
    /// The player's input, where it is known. A trace keeps its stick, mouse and zoom.
    pub look: Option<Look>,
    /// The live camera takes no look input, on purpose.
    pub look_locked: bool,
    /// A headset moves this view.
    pub tracked: bool,
    /// The player dragged the view in this frame.
    pub dragged: bool,
    /// From 0, clear, to 1, black. While the screen is black, only that is reported.
    pub fade: f64,
    /// The checks that are turned off for this frame.
    pub exempt: Vec<Exemption>,
}

impl Default for TraceLine {
    fn default() -> Self {
        Self::new(0.0, Pose::default(), Lens::default())
    }
}

impl TraceLine {
    /// A line with only what an audit requires, for a 16:9 image.
    pub fn new(t: f64, pose: Pose, lens: Lens) -> Self {
        Self {
            frame: 0,
            t,
            dt: 0.0,
            view: 0,
            camera: String::new(),
            blending: false,
            cut: false,
            forced_cut: false,
            pose,
            unshaken: None,
            lens,
            aspect: 16.0 / 9.0,
            subjects: Vec::new(),
            up: None,
            look: None,
            look_locked: false,
            tracked: false,
            dragged: false,
            fade: 0.0,
            exempt: Vec::new(),
        }
    }

    /// Copies a view, with its camera's name and subjects, and updates the blind-spot exemptions.
    /// The frame number, times, view index, input, `up` and other exemptions are not changed.
    pub fn set_view(&mut self, view: &View, camera: &str, subjects: &[DVec3]) {
        self.camera.clear();
        self.camera.push_str(camera);
        self.subjects.clear();
        self.subjects.extend_from_slice(subjects);
        self.blending = view.blending;
        self.cut = view.cut;
        self.forced_cut = view.forced_cut;
        self.fade = view.fade;
        self.pose = view.pose;
        self.lens = view.lens;
        self.aspect = view.aspect;
        self.dragged = view.dragged;
        self.unshaken = (view.unshaken != view.pose).then_some(view.unshaken);
        self.exempt.retain(|exemption| exemption.reason != BLIND_SPOT);
        if view.blind_spot {
            let kinds = ["occluded", "off_screen"];
            self.exempt.extend(kinds.map(|kind| Exemption::new(kind, BLIND_SPOT)));
        }
    }

    /// The pose before effects.
    pub fn steady_pose(&self) -> Pose {
        self.unshaken.unwrap_or(self.pose)
    }

    /// Where a world point appears before effects, from −1 to 1 with y up, if it is in front of the
    /// camera.
    pub fn project(&self, point: DVec3) -> Option<glam::DVec2> {
        self.lens.project(self.steady_pose().to_local(point), self.aspect)
    }

    /// Whether every number is finite, and no rotation is close to zero length.
    pub fn is_finite(&self) -> bool {
        let is_valid = |pose: &Pose| pose.is_finite() && pose.rotation.length_squared() > 0.25;
        let Lens { vfov_deg, ortho_height, near, shift, .. } = self.lens;
        [self.t, vfov_deg, ortho_height, near, shift.x, shift.y, self.aspect]
            .iter()
            .all(|x| x.is_finite())
            && is_valid(&self.pose)
            && self.unshaken.iter().all(is_valid)
            && self.up.is_none_or(DVec3::is_finite)
            && self.subjects.iter().all(|subject| subject.is_finite())
    }
}
