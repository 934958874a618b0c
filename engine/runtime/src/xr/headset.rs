//! An OpenXR session, and its steps in each frame: wait, track, acquire, late-latch, end.

use std::thread;
use std::time::{Duration, Instant};

use ash::vk::Handle;
use glam::UVec2;
use openxr as xr;
use sightline_camera::vr::Head;

use super::controllers::Controllers;
use super::display_clock::DisplayClock;
use super::error::{XrError, to_xr_error, unless_transient};
use super::runtime::Runtime;
use super::session_state::{SessionStatus, Transition};
use super::swapchain::Swapchains;
use super::tracking_space::{STEREO, TrackingSpace};
use crate::gpu::{ForeignCalls, Gpu, Target, TargetFormat};
use crate::input::{Pulse, Tracking};

/// How long to sleep per frame while the session is not running, to avoid a busy loop.
const IDLE_FRAME: Duration = Duration::from_millis(20);
/// How long the runtime gets to stop a session before it is destroyed anyway.
const EXIT_TIMEOUT: Duration = Duration::from_secs(5);

/// Statistics of a run in a headset.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct XrSummary {
    /// The runtime's name and version.
    pub runtime: String,
    /// The headset's name.
    pub headset: String,
    /// The size of each eye's image, in pixels.
    pub eye_size: UVec2,
    /// The time from one refresh of the display to the next.
    pub refresh: Duration,
    /// Frames that were submitted with an image.
    pub frames: u64,
    /// Display refreshes that got no new frame.
    pub missed_frames: u64,
    /// Whether depth was submitted with each image.
    pub depth: bool,
    /// The session's states in order, by OpenXR's names.
    pub states: Vec<String>,
}

/// Fields drop in this order: all of OpenXR's handles, and then Vulkan's.
pub(crate) struct Headset {
    swapchains: Swapchains,
    controllers: Controllers,
    tracking_space: TrackingSpace,
    waiter: xr::FrameWaiter,
    stream: xr::FrameStream<xr::Vulkan>,
    session: xr::Session<xr::Vulkan>,
    gpu: Gpu,
    status: SessionStatus,
    /// The frame that has been begun and not ended.
    frame: Option<xr::FrameState>,
    /// The head pose that the frame is drawn from.
    latched: Option<Head>,
    /// When that pose was sampled.
    latched_at: Option<Instant>,
    clock: DisplayClock,
    summary: XrSummary,
    /// Set on drop, and so in force while the fields above are dropped.
    closing: Option<ForeignCalls>,
}

impl Drop for Headset {
    fn drop(&mut self) {
        self.closing = Some(self.gpu.validation().foreign_calls());
    }
}

impl Headset {
    /// `gpu` must be the one that `runtime` opened.
    pub(crate) fn new(runtime: Runtime, gpu: Gpu) -> Result<Self, XrError> {
        let _runtime = gpu.validation().foreign_calls();
        let handles = gpu.handles();
        let info = xr::vulkan::SessionCreateInfo {
            instance: handles.instance.as_raw() as _,
            physical_device: handles.physical_device.as_raw() as _,
            device: handles.device.as_raw() as _,
            queue_family_index: handles.queue_family,
            queue_index: 0,
        };
        // SAFETY: the runtime made these handles, and `gpu` keeps them until the session is gone.
        // Only the frame loop's thread uses the queue.
        let created =
            unsafe { runtime.instance.create_session::<xr::Vulkan>(runtime.system, &info) };
        let (session, waiter, stream) = created.map_err(to_xr_error)?;
        let swapchains = Swapchains::new(&runtime, &session, &gpu)?;
        Ok(Self {
            controllers: Controllers::new(&session).map_err(to_xr_error)?,
            tracking_space: TrackingSpace::new(&session).map_err(to_xr_error)?,
            summary: XrSummary {
                headset: runtime.headset()?,
                runtime: runtime.name,
                eye_size: swapchains.size(),
                depth: swapchains.has_depth(),
                ..Default::default()
            },
            swapchains,
            waiter,
            stream,
            session,
            gpu,
            status: SessionStatus::default(),
            frame: None,
            latched: None,
            latched_at: None,
            clock: DisplayClock::default(),
            closing: None,
        })
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// This frame's predicted display time, counting only the time for which the session has run.
    pub(crate) fn clock(&self) -> Duration {
        self.clock.time
    }

    /// Leaves the time until the next frame out of the clock, and out of the missed frames.
    pub(crate) fn pause_clock(&mut self) {
        self.clock.pause();
    }

    pub(crate) fn target_format(&self) -> TargetFormat {
        self.swapchains.format()
    }

    /// False while the runtime's own menu or another application has the headset.
    pub(crate) fn is_focused(&self) -> bool {
        self.status.is_focused
    }

    pub(crate) fn is_over(&self) -> bool {
        self.status.is_over
    }

    /// Handles session events, waits for the runtime's next frame, and begins it. Returns the
    /// number of refreshes missed since the last frame.
    pub(crate) fn wait_frame(&mut self) -> Result<u64, XrError> {
        let _runtime = self.gpu.validation().foreign_calls();
        self.poll_events()?;
        if !self.status.is_running || self.status.is_over {
            self.clock.pause();
            thread::sleep(IDLE_FRAME);
            return Ok(0);
        }
        let mut frame = self.waiter.wait().map_err(to_xr_error)?;
        self.stream.begin().map_err(to_xr_error)?;
        let (shown_ns, missed) = self.clock.advance(
            frame.predicted_display_time.as_nanos(),
            frame.predicted_display_period.as_nanos(),
            Instant::now(),
        );
        frame.predicted_display_time = xr::Time::from_nanos(shown_ns);
        self.frame = Some(frame);
        self.summary.refresh = self.clock.refresh;
        self.summary.missed_frames += missed;
        Ok(missed)
    }

    /// The head and controllers at this frame's display time. `None` until the head is first
    /// tracked.
    pub(crate) fn track(&mut self) -> Result<Option<Tracking>, XrError> {
        let Some(time) = self.frame.map(|frame| frame.predicted_display_time) else {
            return Ok(None);
        };
        self.tracking_space.fall_back_if_needed(time);
        let Some(head) = self.tracking_space.locate(&self.session, time)? else { return Ok(None) };
        Ok(Some(Tracking {
            head,
            hands: self.controllers.read(&self.tracking_space.space, time)?,
            has_floor: self.tracking_space.has_floor(),
            recentred: self.tracking_space.take_recentred(time),
        }))
    }

    pub(crate) fn vibrate(&self, pulses: [Option<Pulse>; 2]) -> Result<(), XrError> {
        if !self.status.is_focused {
            return Ok(());
        }
        for (hand, pulse) in pulses.into_iter().enumerate() {
            if let Some(pulse) = pulse {
                self.controllers.vibrate(hand, pulse).map_err(to_xr_error)?;
            }
        }
        Ok(())
    }

    /// Waits for this frame's images, if the runtime wants the frame rendered.
    pub(crate) fn acquire(&mut self) -> Result<(), XrError> {
        if self.frame.is_some_and(|frame| frame.should_render) {
            let _runtime = self.gpu.validation().foreign_calls();
            self.swapchains.acquire().map_err(to_xr_error)?;
        }
        Ok(())
    }

    /// Late latching: samples the head pose again just before drawing, to reduce latency.
    pub(crate) fn latch(&mut self) -> Result<Option<Head>, XrError> {
        if let Some(frame) = self.frame.filter(|frame| frame.should_render) {
            self.latched_at = Some(Instant::now());
            self.latched =
                self.tracking_space.locate(&self.session, frame.predicted_display_time)?;
        }
        Ok(self.latched)
    }

    /// The age of the head pose that this frame is drawn from.
    pub(crate) fn pose_age(&self) -> Option<Duration> {
        self.latched.and(self.latched_at).map(|at| at.elapsed())
    }

    /// The statistics so far, without the list of states.
    pub(crate) fn progress(&self) -> &XrSummary {
        &self.summary
    }

    pub(crate) fn target(&self) -> Option<Target<'_>> {
        self.latched.and(self.swapchains.target())
    }

    /// Ends the frame. It has no layers if nothing was drawn.
    pub(crate) fn end_frame(&mut self) -> Result<(), XrError> {
        let Some(frame) = self.frame.take() else { return Ok(()) };
        let time = frame.predicted_display_time;
        let _runtime = self.gpu.validation().foreign_calls();
        let opaque = xr::EnvironmentBlendMode::OPAQUE;
        let drawn = self.swapchains.release().map_err(to_xr_error)?;
        let ended = match self.latched.take().zip(self.tracking_space.eye_views).filter(|_| drawn) {
            Some((head, eye_views)) => {
                // A software driver compiles shaders in the first frame, which must not count as
                // game time.
                if self.summary.frames == 0 {
                    self.clock.pause();
                }
                let ended = self.swapchains.with_layer(
                    &self.tracking_space.space,
                    eye_views,
                    &head.eyes[0].lens,
                    |layer| self.stream.end(time, opaque, &[layer]),
                );
                ended.inspect(|()| self.summary.frames += 1)
            }
            None => self.stream.end(time, opaque, &[]),
        };
        unless_transient(ended).map(drop)
    }

    /// Asks the runtime to stop the session, and submits empty frames until it has.
    pub(crate) fn request_exit(&mut self) -> Result<(), XrError> {
        if self.status.is_running && !self.status.is_over {
            self.session.request_exit().map_err(to_xr_error)?;
            let start = Instant::now();
            while !self.status.is_over && start.elapsed() < EXIT_TIMEOUT {
                // The game is over, so these frames must not count as missed.
                self.clock.pause();
                self.wait_frame()?;
                self.end_frame()?;
            }
        }
        Ok(())
    }

    pub(crate) fn summary(&self) -> XrSummary {
        XrSummary { states: self.status.history.clone(), ..self.summary.clone() }
    }

    fn poll_events(&mut self) -> Result<(), XrError> {
        let mut buffer = xr::EventDataBuffer::new();
        while let Some(event) =
            self.session.instance().poll_event(&mut buffer).map_err(to_xr_error)?
        {
            match event {
                xr::Event::SessionStateChanged(change) => {
                    match self.status.enter(change.state()) {
                        Some(Transition::Begin) => self.session.begin(STEREO).map(drop),
                        Some(Transition::End) => self.session.end().map(drop),
                        None => Ok(()),
                    }
                    .map_err(to_xr_error)?;
                    if change.state() == xr::SessionState::LOSS_PENDING {
                        return Err(to_xr_error(xr::sys::Result::ERROR_SESSION_LOST));
                    }
                }
                xr::Event::InstanceLossPending(_) => {
                    return Err(to_xr_error(xr::sys::Result::ERROR_INSTANCE_LOST));
                }
                xr::Event::ReferenceSpaceChangePending(change) => {
                    self.tracking_space.schedule_recentre(change.change_time());
                }
                // From 144 Hz to 72, the new period alone would look like throttling.
                xr::Event::DisplayRefreshRateChangedFB(change) => {
                    let period_s = change.to_display_refresh_rate().recip();
                    self.clock.refresh = Duration::try_from_secs_f32(period_s).unwrap_or_default();
                }
                _ => {}
            }
        }
        Ok(())
    }
}
