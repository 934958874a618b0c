//! Updating.

use sightline_camera as camera;

use crate::brain::{Brain, with_brain};
use crate::geometry::{Vec2, finite, non_negative};
use crate::pointers::{Handle, In, Out, growable};
use crate::status::{Result, Status, guard};
use crate::view::View;
use crate::world::{HostWorld, World};

/// One frame's time, aspect ratio and look input. Start from `sightline_frame(dt)`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Frame {
    pub size: u32,
    /// Whether the pointer is over this view, and not over your UI.
    pub has_cursor: bool,
    /// Real seconds since the last frame, not scaled by slow motion.
    pub dt: f64,
    /// Game seconds per real second: 1 by default, and 0 in a pause.
    pub time_scale: f64,
    /// The viewport's width / its height: 16 / 9 by default. At 0, the last one is kept.
    pub aspect: f64,
    /// The look stick, before any dead zone: x right, y up, each from -1 to 1.
    pub stick: Vec2,
    /// Mouse counts since the last frame: x right, y down. Never scale them by time.
    pub mouse: Vec2,
    /// Wheel steps since the last frame; positive is in.
    pub zoom: f64,
    /// The movement stick: x right, y forward. While it is held, it keeps its direction in the world
    /// through a cut. It also flies a free camera.
    pub movement: Vec2,
    /// Moves a free camera up or down: from -1 to 1.
    pub rise: f64,
    /// Rolls a free camera: from -1 to 1, positive leaning left.
    pub roll: f64,
    /// The pointer, from -1 to 1 with y up, if `has_cursor`.
    pub cursor: Vec2,
}
growable!(Frame, cursor: Vec2);

impl Default for Frame {
    fn default() -> Self {
        let camera::Frame { dt, time_scale, aspect, .. } = camera::Frame::new(0.0);
        Self {
            size: 0,
            has_cursor: false,
            dt,
            time_scale,
            aspect,
            stick: Vec2::default(),
            mouse: Vec2::default(),
            zoom: 0.0,
            movement: Vec2::default(),
            rise: 0.0,
            roll: 0.0,
            cursor: Vec2::default(),
        }
    }
}

impl Frame {
    #[inline(always)]
    fn convert(self) -> Result<camera::Frame<'static>> {
        let mut frame = camera::Frame::new(non_negative(self.dt, "frame.dt")?);
        frame.time_scale = non_negative(self.time_scale, "frame.time_scale")?;
        frame.aspect = non_negative(self.aspect, "frame.aspect")?;
        frame.look.stick = self.stick.finite("frame.stick")?;
        frame.look.mouse = self.mouse.finite("frame.mouse")?;
        frame.look.zoom = finite(self.zoom, "frame.zoom")?;
        frame.look.movement = self.movement.finite("frame.movement")?;
        frame.look.rise = finite(self.rise, "frame.rise")?;
        frame.look.roll = finite(self.roll, "frame.roll")?;
        if self.has_cursor {
            frame.look.cursor = Some(self.cursor.finite("frame.cursor")?);
        }
        Ok(frame)
    }
}

/// Computes the view. Call it once for each frame that is drawn, after publishing the cues. `world`
/// is null for a world with nothing in it.
///
/// A callback's answer that is not finite counts as no hit: the update completes and fills in
/// `view`, and then returns an error.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_update(
    brain: Handle<Brain>,
    frame: In<Frame>,
    world: In<World>,
    view: Out<View>,
) -> Status {
    with_brain(brain, |brain| {
        let mut frame = frame.read("frame")?.convert()?;
        let world = HostWorld::new(&world, brain.units)?;
        let out = view.for_struct("view")?;
        frame.world = HostWorld::or_empty(world.as_ref());
        brain.inner.update(&frame);
        brain.last_dt = Some(frame.dt);
        brain.last_look = frame.look;
        let hfov_deg = brain.hfov.of(brain.inner.view());
        brain.units.specialized(
            #[inline(always)]
            |units| out.write(View::of(&brain.inner, hfov_deg, units)),
        );
        HostWorld::finish(world.as_ref())
    })
}

/// Gives every field its default, once `size` is set. `sightline_frame(dt)` calls this.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_frame_init(frame: Out<Frame>) -> Status {
    guard(|| frame.for_struct("frame").map(|out| out.write(Frame::default())))
}
