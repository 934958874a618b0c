//! Finds what brought each finding in.
//!
//! Method: two experiments. The scenario is run again with one stage switched off at a time (ablation),
//! from the last stage to the first, until the fault goes. If it never does, a camera that is rigidly
//! attached to the target is audited; if that has the same fault at the same time, the target itself
//! moved so. Otherwise it is put down to the blend that was running, or to the stage that sets that
//! channel.

use glam::DVec3;
use sightline_camera::audit::{Auditor, Cause, Channel, Finding, Kind};
use sightline_camera::stages::{Contribution, Slot, StageId};
use sightline_camera::trace::TraceLine;
use sightline_camera::{Name, Pose};

use super::{Clock, Run};
use crate::{LabError, Scenario};

/// All the runs together take no more frames than this. Findings that are left get no cause.
const MAX_FRAMES: u64 = 1_000_000;
/// A fault in another run is the same one if it is this near in time.
const SAME_TIME_S: f64 = 0.5;

/// Sets the cause of each of a run's findings, which are in order of time.
pub(super) fn find(
    scenario: &Scenario,
    clock: Clock,
    findings: &mut [Finding],
) -> Result<(), LabError> {
    let Some(end_t) = findings.iter().map(|finding| finding.end_t).reduce(f64::max) else {
        return Ok(());
    };
    let mut experiments = Experiments {
        scenario,
        clock,
        end_t: end_t + SAME_TIME_S,
        frames_left: MAX_FRAMES,
        without_stage: Vec::new(),
    };
    let (scenes, rigid) = experiments.observe(findings)?;
    for (finding, scene) in findings.iter_mut().zip(scenes) {
        finding.cause = experiments.cause_of(finding, &scene, &rigid)?;
    }
    Ok(())
}

/// The brain's state when a finding began.
struct Scene {
    target: Option<Name>,
    stages: Vec<Contribution>,
    in_transition: bool,
}

struct Experiments<'a> {
    scenario: &'a Scenario,
    clock: Clock,
    /// Nothing after this time matters.
    end_t: f64,
    frames_left: u64,
    /// The findings of each run that had a stage switched off.
    without_stage: Vec<(StageId, Vec<Finding>)>,
}

impl Experiments<'_> {
    /// Runs the scenario as it is. Returns the scene of each finding, and the findings of a camera that
    /// is rigidly attached to the live camera's target.
    fn observe(&mut self, findings: &[Finding]) -> Result<(Vec<Scene>, Vec<Finding>), LabError> {
        let mut run = Run::new(self.scenario, self.clock.clone())?;
        let mut auditor = Auditor::new(self.scenario.file.expect.limits);
        let mut scenes = Vec::new();
        let mut last_camera = String::new();
        let mut rigid = RigidCamera::default();
        while self.step(&mut run) {
            let line = run.line();
            let target = followed_target(&run);
            while findings.get(scenes.len()).is_some_and(|finding| finding.t <= line.t) {
                let has_switched = line.frame > 0 && line.camera != last_camera;
                scenes.push(Scene {
                    target: target.cloned(),
                    stages: run.brain().stages().cloned().collect(),
                    in_transition: line.blending || has_switched,
                });
            }
            last_camera.clone_from(&line.camera);
            if let Some(line) = rigid.follow(&run, target) {
                auditor.push(line, None).map_err(LabError::new)?;
            }
        }
        Ok((scenes, auditor.finish(None).findings))
    }

    fn cause_of(
        &mut self,
        finding: &Finding,
        scene: &Scene,
        rigid: &[Finding],
    ) -> Result<Option<Cause>, LabError> {
        if matches!(finding.kind, Kind::Flicker | Kind::JumpCut) && scene.in_transition {
            return Ok(Some(Cause::Transition));
        }
        let moved_target = scene.target.clone().filter(|_| is_target_motion(finding, rigid));
        let by_target = moved_target.map(|target| Cause::Target { target });

        // With no body or aim there is no shot left to compare, so those two are not switched off.
        let may_affect = |stage: &&Contribution| match stage.id.slot {
            Slot::Body | Slot::Aim => false,
            Slot::Effects => matches!(finding.kind, Kind::EndlessShake | Kind::Penetration),
            _ => true,
        };
        for stage in scene.stages.iter().rev().filter(may_affect) {
            let Some(others) = self.findings_without(&stage.id)? else { return Ok(by_target) };
            if !others.iter().any(|other| is_same_fault(finding, other)) {
                return Ok(Some(stage_cause(stage)));
            }
        }

        if by_target.is_some() {
            return Ok(by_target);
        }
        if scene.in_transition {
            return Ok(Some(Cause::Transition));
        }
        let slots: &[Slot] = match (finding.kind, finding.channel) {
            (Kind::IgnoredInput, _) | (_, Channel::Lens | Channel::Effects) => &[],
            (Kind::OffScreen, _) | (_, Channel::Aim | Channel::Roll) => &[Slot::Aim, Slot::Body],
            _ => &[Slot::Body],
        };
        let in_slot = |slot: &Slot| scene.stages.iter().find(|stage| stage.id.slot == *slot);
        Ok(Some(slots.iter().find_map(in_slot).map_or(Cause::Settings, stage_cause)))
    }

    /// The findings with one stage switched off, unless there are too few frames left to run it.
    fn findings_without(&mut self, stage: &StageId) -> Result<Option<&[Finding]>, LabError> {
        if !self.without_stage.iter().any(|(known, _)| known == stage) {
            let mut run = Run::new(self.scenario, self.clock.clone())?;
            run.switch_off(stage.clone());
            let mut auditor = Auditor::new(self.scenario.file.expect.limits);
            let world = Some(self.scenario.level().solids());
            while self.step(&mut run) {
                auditor.push(run.line(), world).map_err(LabError::new)?;
            }
            if self.frames_left == 0 {
                return Ok(None);
            }
            self.without_stage.push((stage.clone(), auditor.finish(world).findings));
        }
        let known = self.without_stage.iter().find(|(known, _)| known == stage);
        Ok(known.map(|(_, findings)| findings.as_slice()))
    }

    /// Runs one more frame, if it is needed and allowed.
    fn step(&mut self, run: &mut Run<'_>) -> bool {
        self.frames_left = self.frames_left.saturating_sub(1);
        self.frames_left > 0 && run.line().t < self.end_t && run.step().is_some()
    }
}

/// A camera that has its target's position and rotation, with the live camera's lens and distance.
#[derive(Default)]
struct RigidCamera {
    line: TraceLine,
    target: Option<Name>,
    boom_m: f64,
}

impl RigidCamera {
    fn follow(&mut self, run: &Run<'_>, name: Option<&Name>) -> Option<&TraceLine> {
        let real = run.line();
        let target = name.and_then(|name| run.target(name.as_str()));
        let name = name.filter(|_| target.is_some());
        let cut = real.cut || self.target.as_ref() != name;
        self.target = name.cloned();
        let target = target?;
        if cut {
            self.boom_m = real.pose.position.distance(target.position);
        }

        let line = &mut self.line;
        line.t = real.t;
        line.dt = real.dt;
        line.cut = cut;
        line.lens = real.lens;
        line.up = Some(run.brain().cues().up());
        line.look = Some(Default::default());
        line.pose = Pose::new(target.position, target.rotation);
        // A subject straight above sets the scale of pixels, and hides no jump as a pull-in.
        line.subjects.clear();
        line.subjects.push(target.position + DVec3::Y * self.boom_m);
        Some(line)
    }
}

fn followed_target<'a>(run: &'a Run<'_>) -> Option<&'a Name> {
    let cameras = run.brain().rig().cameras();
    let live = cameras.iter().find(|camera| camera.name() == run.line().camera)?;
    live.follow.as_ref().or(live.look_at.as_ref())
}

/// Whether the rigid camera has a fault that explains `finding`.
fn is_target_motion(finding: &Finding, rigid: &[Finding]) -> bool {
    let kinds: &[Kind] = match finding.kind {
        Kind::Jitter | Kind::Pumping => &[Kind::Jitter],
        Kind::Pop | Kind::BoomSnap => &[Kind::Pop, Kind::BoomSnap],
        Kind::RollFlip => &[Kind::RollFlip],
        Kind::TiltedHorizon => &[Kind::TiltedHorizon],
        Kind::PrecisionLoss => &[Kind::PrecisionLoss],
        _ => &[],
    };
    // A target's turn can move any channel, but its travel cannot roll the view or change the lens.
    let can_explain = |other: &Finding| {
        let is_lens = other.channel == Channel::Lens || finding.channel == Channel::Lens;
        let is_roll_by_travel =
            other.channel == Channel::Position && finding.channel == Channel::Roll;
        !is_lens && !is_roll_by_travel
    };
    let is_simultaneous = |other: &Finding| overlap(finding, other, SAME_TIME_S / 5.0);
    rigid.iter().any(|it| kinds.contains(&it.kind) && can_explain(it) && is_simultaneous(it))
}

fn is_same_fault(finding: &Finding, other: &Finding) -> bool {
    other.kind == finding.kind && overlap(finding, other, SAME_TIME_S)
}

fn overlap(a: &Finding, b: &Finding, margin_s: f64) -> bool {
    a.t <= b.end_t + margin_s && b.t <= a.end_t + margin_s
}

fn stage_cause(stage: &Contribution) -> Cause {
    Cause::Stage { stage: stage.name, slot: stage.id.slot.key(), camera: stage.id.camera.clone() }
}
