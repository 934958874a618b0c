//! Publishes whatever the current rig reads, by its contract.
//!
//! A few names have a fixed meaning. Any other target is the partner, any other group is the players
//! with the partner, any bounds are the level's, and any path is its road.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::cues::CueKind;
use sightline_camera::math::Cuboid;
use sightline_camera::rig::ReadCue;
use sightline_camera::{Brain, Cues, Name, Rig};
use sightline_sim::level::Zone;
use sightline_sim::tick::MAX_PLAYERS;

use super::controls::Controller;
use super::rules::{Movement, SandboxRules, State};
use crate::kit::zones::publish_zones;

/// Bounds reach this far past the level.
const MARGIN_M: f64 = 12.0;
/// The size of each box of the zone `rooms`, and the most along a side.
const ROOM_M: DVec2 = DVec2::new(20.0, 12.0);
const MAX_ROOMS: f64 = 24.0;
/// Trackside posts stand this far inside the road, and this high.
const POST_INSET_M: f64 = 12.0;
const POST_HEIGHT_M: f64 = 6.0;
/// The states that the sandbox or the engine sets. The player can turn on any other.
const OWN_STATES: [&str; 7] =
    ["sprint", "lock_on", "ball_cam", "center", "unlocked", "in_play", "photo"];
/// The targets that are the giant, where there is one.
const GIANT_TARGETS: [&str; 2] = ["enemy", "boss"];
/// A minimap's click, which the sandbox has none of.
const UNUSED_TARGET: &str = "mark";

pub(super) struct CuePublisher {
    zones: Vec<Zone>,
    bounds: (DVec3, DVec3),
    road: Vec<DVec3>,
    has_giant: bool,
    /// The rigs that the fields below are for.
    rig: Option<Rig>,
    compared_rig: Option<Rig>,
    /// The name of the first, if it is built in.
    pub(super) rig_name: Option<&'static str>,
    reads: Vec<ReadCue>,
    switches: Vec<Name>,
    /// For each brain, the movement that its fixed cues were published for.
    published: [Option<Movement>; MAX_PLAYERS],
    /// Each player's teleport count and position in the last frame.
    previous: [Option<(u32, DVec3)>; MAX_PLAYERS],
}

impl CuePublisher {
    pub(super) fn new(rules: &SandboxRules) -> Self {
        let level = &rules.site.level;
        let (low, high) = rules.site.physics.bounds().unwrap_or_default();
        let mut road: Vec<_> = level.markers_named("road").map(|marker| marker.position).collect();
        if road.len() < 3 {
            let around = |step| DVec2::from_angle(f64::from(step) * TAU / 12.0);
            let middle = low.midpoint(high).with_y(rules.site.spawns[0].position.y);
            let on_ellipse = |at: DVec2| middle + DVec3::new(at.x, 0.0, at.y) * (high - low) / 2.0;
            road = (0..12).map(around).map(on_ellipse).collect();
        }
        Self {
            zones: level.zones.clone(),
            bounds: (low - MARGIN_M, high + MARGIN_M),
            road,
            has_giant: rules.ticks.now.stations.giant.is_some(),
            rig: None,
            compared_rig: None,
            rig_name: None,
            reads: Vec::new(),
            switches: Vec::new(),
            published: Default::default(),
            previous: Default::default(),
        }
    }

    /// Call it when the brains are new.
    pub(super) fn reset(&mut self) {
        self.published = Default::default();
        self.previous = Default::default();
    }

    /// Publishes what `rig` reads too.
    pub(super) fn compare_with(&mut self, rig: &Rig) {
        if !self.compared_rig.as_ref().is_some_and(|known| known.is_clone_of(rig)) {
            self.compared_rig = Some(rig.clone());
            self.rig = None;
        }
    }

    /// The rig's states that the player can step through.
    pub(super) fn switches(&self) -> &[Name] {
        &self.switches
    }

    /// Whether the rig has a use for the partner. It is drawn only then.
    pub(super) fn reads_partner(&self) -> bool {
        let is_giant = |name: &str| self.has_giant && GIANT_TARGETS.contains(&name);
        let mut targets = self.reads.iter().filter(|cue| cue.kind == CueKind::Target);
        targets.any(|cue| {
            !is_giant(cue.name.as_str()) && !["player", UNUSED_TARGET].contains(&cue.name.as_str())
        })
    }

    pub(super) fn publish(
        &mut self,
        player: usize,
        brain: &mut Brain,
        controller: &Controller,
        state: &State,
    ) {
        if !self.rig.as_ref().is_some_and(|rig| rig.is_clone_of(brain.rig())) {
            self.read_contract(brain.rig());
        }
        let cues = brain.cues_mut();
        if self.published[player].replace(state.movement) != Some(state.movement) {
            self.publish_fixed(cues, state.movement);
        }
        self.publish_player(cues, player, state);

        let players = || (0..state.actors.len()).map(|it| state.target(it).with_id(it as u64));
        let partner = state.partner_target();
        let giant = state.stations.giant_target().unwrap_or(partner);
        for ReadCue { kind, name, .. } in &self.reads {
            let name = name.as_str();
            match (kind, name) {
                (CueKind::Target, "player" | UNUSED_TARGET) => {}
                (CueKind::Target, name) if GIANT_TARGETS.contains(&name) => {
                    cues.set_target(name, giant)
                }
                (CueKind::Target, name) => cues.set_target(name, partner),
                (CueKind::Group, "party") => cues.set_group(name, players()),
                (CueKind::Group, "enemies") => cues.set_group(name, [giant]),
                (CueKind::Group, "attractors") => cues.set_group(name, []),
                (CueKind::Group, _) => {
                    cues.set_group(name, players().chain([partner.with_id(MAX_PLAYERS as u64)]));
                }
                (CueKind::State, "sprint") => {
                    cues.set_state(name, state.actors[player].is_sprinting)
                }
                (CueKind::State, "lock_on" | "ball_cam") => {
                    cues.set_state(name, controller.is_locked_on)
                }
                (CueKind::State, "center") => cues.set_state(name, !controller.is_panned),
                (CueKind::State, "unlocked") => cues.set_state(name, controller.is_panned),
                (CueKind::State, "in_play") => cues.set_state(name, !controller.is_locked_on),
                _ => {}
            }
        }
        for (index, name) in self.switches.iter().enumerate() {
            cues.set_state(name.as_str(), controller.switch == Some(index));
        }
    }

    fn read_contract(&mut self, rig: &Rig) {
        self.rig = Some(rig.clone());
        let describe = |rig: &Rig| format!("{:?}", rig.cameras());
        let own = Some(describe(rig));
        self.rig_name =
            Rig::builtin_names().find(|name| Rig::builtin(name).as_ref().map(describe) == own);
        self.reads = rig.contract().cues;
        for cue in self.compared_rig.iter().flat_map(|rig| rig.contract().cues) {
            if !self.reads.iter().any(|own| (own.kind, &own.name) == (cue.kind, &cue.name)) {
                self.reads.push(cue);
            }
        }
        let states = self.reads.iter().filter(|cue| cue.kind == CueKind::State);
        let names = states.map(|cue| cue.name.clone());
        self.switches = names.filter(|name| !OWN_STATES.contains(&name.as_str())).collect();
        self.published = Default::default();
    }

    fn publish_player(&mut self, cues: &mut Cues, player: usize, state: &State) {
        let actor = &state.actors[player];
        let mut target = state.target(player);
        if let Some((teleports, position)) =
            self.previous[player].replace((actor.teleports, target.position))
            && teleports != actor.teleports
        {
            cues.warp("player", target.position - position);
        }
        // A view from above or from the side keeps its own axes.
        let is_carried = matches!(state.movement, Movement::Walk | Movement::FirstPerson);
        if let Some((name, carrier)) =
            actor.platform.and_then(|it| state.stations.platform_target(it, state.time_s))
        {
            cues.set_target(name, carrier);
            target = if is_carried { target.carried_by(name) } else { target };
        }
        cues.set_up(if is_carried { target.rotation * DVec3::Y } else { DVec3::Y });
        cues.set_target("player", target);
    }

    /// Publishes the zones, bounds and paths.
    fn publish_fixed(&self, cues: &mut Cues, movement: Movement) {
        let (low, high) = self.bounds;
        for ReadCue { kind, name, .. } in &self.reads {
            let name = name.as_str();
            match (kind, name) {
                (CueKind::Zone, "rooms") => cues.set_zone(name, self.rooms()),
                (CueKind::Zone, _) => cues.set_zone(name, []),
                (CueKind::Bounds, _) => {
                    let [low, high] = [low, high]
                        .map(|it| if movement == Movement::Side { it.xy() } else { it.xz() });
                    cues.set_bounds(name, [low, low.with_x(high.x), high, high.with_x(low.x)]);
                }
                (CueKind::Path, "posts") => {
                    let middle = self.road.iter().sum::<DVec3>() / self.road.len() as f64;
                    let post = |at: &DVec3| {
                        at.move_towards(middle, POST_INSET_M) + DVec3::Y * POST_HEIGHT_M
                    };
                    cues.set_path(name, self.road.iter().map(post));
                }
                (CueKind::Path, _) => cues.set_path(name, self.road.iter().copied()),
                _ => {}
            }
        }
        publish_zones(cues, &self.zones);
    }

    /// A grid of boxes that covers the level.
    fn rooms(&self) -> impl Iterator<Item = Cuboid> {
        let (low, high) = self.bounds;
        let counts = ((high - low).xz() / ROOM_M).ceil().min(DVec2::splat(MAX_ROOMS));
        let size = (high - low) / DVec3::new(counts.x, 1.0, counts.y);
        let cells =
            (0..counts.y as u32).flat_map(move |z| (0..counts.x as u32).map(move |x| (x, z)));
        cells.map(move |(x, z)| {
            Cuboid::new(low + (DVec3::new(x.into(), 0.0, z.into()) + 0.5) * size, size)
        })
    }
}
