//! A session, and its part in each frame: wait, track, acquire, latch, end.

use std::thread;
use std::time::{Duration, Instant};

use ash::vk::Handle;
use glam::UVec2;
use openxr as xr;
use sightline_camera::vr::Head;

use super::chain::Chains;
use super::controllers::Controllers;
use super::error::{XrError, failed};
use super::life::{Duty, Life};
use super::room::{Room, STEREO};
use super::runtime::Runtime;
use crate::gpu::{Gpu, Target};
use crate::input::{Pulse, Tracking};

/// While a session is not running, nothing else would stop the loop from spinning.
const IDLE_FRAME: Duration = Duration::from_millis(20);
/// How long a runtime gets to wind a session down before it is simply destroyed.
const FAREWELL: Duration = Duration::from_secs(5);

/// How a run went in the headset.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct XrSummary {
    /// The runtime's name and version.
    pub runtime: String,
    /// The headset's name.
    pub headset: String,
    /// The pixels of each eye's picture.
    pub eye_size: UVec2,
    /// The time from one refresh of the display to the next.
    pub refresh: Duration,
    /// Frames that were submitted with a picture.
    pub frames: u64,
    /// Refreshes of the display that got no frame of their own.
    pub missed_frames: u64,
    /// Whether depth was submitted with each picture.
    pub depth: bool,
    /// The session's states in order, by OpenXR's names.
    pub states: Vec<String>,
}

/// Fields drop in this order: all of OpenXR's handles, and then Vulkan's.
pub(crate) struct Headset {
    chains: Chains,
    controllers: Controllers,
    room: Room,
    waiter: xr::FrameWaiter,
    stream: xr::FrameStream<xr::Vulkan>,
    session: xr::Session<xr::Vulkan>,
    gpu: Gpu,
    life: Life,
    /// The frame that has been begun and not ended.
    frame: Option<xr::FrameState>,
    /// The head that it is drawn from.
    latched: Option<Head>,
    /// When that head was asked for.
    latched_at: Option<Instant>,
    /// When the last frame was to be shown, unless the session has stopped since.
    last_shown: Option<xr::Time>,
    /// The display's own period. A runtime reports a multiple of it to a program that is slow.
    refresh_ns: u64,
    clock: Duration,
    summary: XrSummary,
}

impl Headset {
    /// `gpu` must be the one that `runtime` opened.
    pub(crate) fn new(runtime: Runtime, gpu: Gpu) -> Result<Self, XrError> {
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
        let made = unsafe { runtime.instance.create_session::<xr::Vulkan>(runtime.system, &info) };
        let (session, waiter, stream) = made.map_err(failed)?;
        let chains = Chains::new(&runtime, &session, &gpu)?;
        Ok(Self {
            controllers: Controllers::new(&session).map_err(failed)?,
            room: Room::new(&session).map_err(failed)?,
            summary: XrSummary {
                headset: runtime.headset()?,
                runtime: runtime.name,
                eye_size: chains.size(),
                depth: chains.has_depth(),
                ..Default::default()
            },
            chains,
            waiter,
            stream,
            session,
            gpu,
            life: Life::default(),
            frame: None,
            latched: None,
            latched_at: None,
            last_shown: None,
            refresh_ns: u64::MAX,
            clock: Duration::ZERO,
        })
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// When this frame will be shown, counted over the time for which the session has run.
    pub(crate) fn clock(&self) -> Duration {
        self.clock
    }

    /// Whether the player sees the game, and not the runtime's own menu or another program.
    pub(crate) fn is_focused(&self) -> bool {
        self.life.is_focused
    }

    pub(crate) fn is_over(&self) -> bool {
        self.life.is_over
    }

    /// Follows the session's states, then waits until the runtime wants a frame, and begins it.
    /// Gives the number of refreshes that were missed since the last.
    pub(crate) fn wait_frame(&mut self) -> Result<u64, XrError> {
        self.follow_events()?;
        if !self.life.is_running || self.life.is_over {
            self.last_shown = None;
            thread::sleep(IDLE_FRAME);
            return Ok(0);
        }
        let frame = self.waiter.wait().map_err(failed)?;
        self.stream.begin().map_err(failed)?;
        self.frame = Some(frame);
        let shown = frame.predicted_display_time;
        let last = self.last_shown.replace(shown).unwrap_or(shown);
        let step_ns = (shown.as_nanos() - last.as_nanos()).max(0) as u64;
        self.clock += Duration::from_nanos(step_ns);
        let period_ns = frame.predicted_display_period.as_nanos().max(1) as u64;
        self.refresh_ns = self.refresh_ns.min(period_ns);
        self.summary.refresh = Duration::from_nanos(self.refresh_ns);
        let missed = ((step_ns + self.refresh_ns / 2) / self.refresh_ns).saturating_sub(1);
        self.summary.missed_frames += missed;
        Ok(missed)
    }

    /// The head and hands at this frame's display time, once the head has been seen.
    pub(crate) fn track(&mut self) -> Result<Option<Tracking>, XrError> {
        let Some(time) = self.frame.map(|frame| frame.predicted_display_time) else {
            return Ok(None);
        };
        let Some(head) = self.room.locate(&self.session, time)? else { return Ok(None) };
        Ok(Some(Tracking {
            head,
            hands: self.controllers.read(&self.room.space, time).map_err(failed)?,
            has_floor: self.room.has_floor(),
            recentred: self.room.take_recentred(time),
        }))
    }

    pub(crate) fn buzz(&self, pulses: [Option<Pulse>; 2]) -> Result<(), XrError> {
        for (hand, pulse) in pulses.into_iter().enumerate().filter(|_| self.life.is_focused) {
            pulse.map_or(Ok(()), |pulse| self.controllers.buzz(hand, pulse)).map_err(failed)?;
        }
        Ok(())
    }

    /// Waits for this frame's images, if the runtime wants it drawn.
    pub(crate) fn acquire(&mut self) -> Result<(), XrError> {
        if self.frame.is_some_and(|frame| frame.should_render) {
            self.chains.acquire().map_err(failed)?;
        }
        Ok(())
    }

    /// Asks for the head once more, when nothing is left to do but to draw from it.
    pub(crate) fn latch(&mut self) -> Result<Option<Head>, XrError> {
        if let Some(frame) = self.frame.filter(|frame| frame.should_render) {
            self.latched_at = Some(Instant::now());
            self.latched = self.room.locate(&self.session, frame.predicted_display_time)?;
        }
        Ok(self.latched)
    }

    /// How old the head is that this frame is drawn from.
    pub(crate) fn pose_age(&self) -> Option<Duration> {
        self.latched.and(self.latched_at).map(|at| at.elapsed())
    }

    /// How it has gone so far, but for the states.
    pub(crate) fn progress(&self) -> &XrSummary {
        &self.summary
    }

    pub(crate) fn target(&self) -> Option<Target<'_>> {
        self.latched.and(self.chains.target())
    }

    /// Ends the frame: with its picture, or with no layers if none was drawn.
    pub(crate) fn end_frame(&mut self) -> Result<(), XrError> {
        let Some(frame) = self.frame.take() else { return Ok(()) };
        let (time, opaque) = (frame.predicted_display_time, xr::EnvironmentBlendMode::OPAQUE);
        let drawn = self.chains.release().map_err(failed)?;
        let ended = match self.latched.take().zip(self.room.sights).filter(|_| drawn) {
            Some((head, sights)) => {
                self.summary.frames += 1;
                // A driver may compile shaders in the first for seconds, which is no time of the game's.
                self.last_shown.take_if(|_| self.summary.frames == 1);
                self.chains.with_layer(&self.room.space, sights, &head.eyes[0].lens, |layer| {
                    self.stream.end(time, opaque, &[layer])
                })
            }
            None => self.stream.end(time, opaque, &[]),
        };
        ended.map_err(failed)
    }

    /// Asks the runtime to wind the session down, and gives it empty frames until it has.
    pub(crate) fn leave(&mut self) -> Result<(), XrError> {
        if self.life.is_running && !self.life.is_over {
            self.session.request_exit().map_err(failed)?;
            let start = Instant::now();
            while !self.life.is_over && start.elapsed() < FAREWELL {
                // The game is over, so these frames cannot be late.
                self.last_shown = None;
                self.wait_frame()?;
                self.end_frame()?;
            }
        }
        Ok(())
    }

    pub(crate) fn summary(&self) -> XrSummary {
        XrSummary { states: self.life.history.clone(), ..self.summary.clone() }
    }

    fn follow_events(&mut self) -> Result<(), XrError> {
        let mut buffer = xr::EventDataBuffer::new();
        while let Some(event) = self.session.instance().poll_event(&mut buffer).map_err(failed)? {
            match event {
                xr::Event::SessionStateChanged(change) => {
                    match self.life.enter(change.state()) {
                        Some(Duty::Begin) => self.session.begin(STEREO).map(drop),
                        Some(Duty::End) => self.session.end().map(drop),
                        None => Ok(()),
                    }
                    .map_err(failed)?;
                    if change.state() == xr::SessionState::LOSS_PENDING {
                        return Err(failed(xr::sys::Result::ERROR_SESSION_LOST));
                    }
                }
                xr::Event::InstanceLossPending(_) => {
                    return Err(failed(xr::sys::Result::ERROR_INSTANCE_LOST));
                }
                xr::Event::ReferenceSpaceChangePending(change) => {
                    self.room.expect_move(change.change_time());
                }
                _ => {}
            }
        }
        Ok(())
    }
}
