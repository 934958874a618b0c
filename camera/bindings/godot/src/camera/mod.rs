//! `SightlineCamera3D`: its properties, its signals, and when it updates.

mod clock;
mod methods;
mod update;

use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Area3D, AudioListener3D, Camera3D, ICamera3D, InputEvent};
use godot::prelude::*;
use sightline_camera::trace::TraceRecorder;
use sightline_camera::{Brain, Override, Rig};

use crate::input::{self, LookReader, MouseLook};
use crate::rig_file::{self, Watcher};
use clock::Clock;
use update::UpdateState;

/// The camera updates after the scripts that move its targets.
const PROCESS_PRIORITY: i32 = 1000;

/// A camera that is placed by a Sightline rig.
///
/// Give it a rig file, and add the player's node to [member targets] as `player`.
#[derive(GodotClass)]
#[class(init, base = Camera3D)]
pub(crate) struct SightlineCamera3D {
    /// The rig. It is read again whenever it is saved. With none, the camera has the third-person
    /// rig of Sightline's `adventure`.
    #[export(file = "*.toml")]
    #[var(set)]
    rig_file: GString,
    /// The nodes to follow and look at, by their names in the rig. A character's origin is its feet.
    #[export]
    targets: Dictionary<GString, Option<Gd<Node3D>>>,
    /// The scene groups that the rig's `group` stages frame, by the same names.
    #[export]
    target_groups: PackedStringArray,
    /// The areas that make cameras live, by their `zone` names in the rig.
    #[export]
    zones: Dictionary<GString, Option<Gd<Area3D>>>,
    /// A listener to place where the rig hears from. Make it current too.
    #[export]
    listener: Option<Gd<AudioListener3D>>,
    /// Updates on every frame. Turn it off to call [method update_view] yourself.
    #[export]
    #[init(val = true)]
    auto_update: bool,
    /// Where to write a trace for `sightline audit`, such as `user://camera.jsonl`.
    #[export]
    #[var(set)]
    trace_file: GString,

    /// Walls and floors: the camera stays out of them, and they block its sight.
    #[export_group(name = "Collision")]
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    collision_mask: u32,
    /// Invisible blockers: the camera stays out of them, and sees through them.
    #[export(flags_3d_physics)]
    blocker_mask: u32,
    /// Trees and roofs, which the rig's `fade` reports through [signal occluder_faded].
    #[export(flags_3d_physics)]
    fade_mask: u32,
    /// What the crosshair and autofocus hit, beside walls and what fades.
    #[export(flags_3d_physics)]
    aim_mask: u32,

    /// The start of the names of the actions `left`, `right`, `up`, `down`, `zoom_in`, `zoom_out`,
    /// `rise`, `sink`, `roll_left` and `roll_right`. Leave it empty to read none.
    #[export_group(name = "Input")]
    #[export]
    #[init(val = input::LOOK_PREFIX.into())]
    look_action_prefix: GString,
    /// The same for the actions `left`, `right`, `forward` and `back`, which move the player.
    #[export]
    #[init(val = input::MOVE_PREFIX.into())]
    move_action_prefix: GString,
    /// When the mouse turns the camera.
    #[export]
    mouse_look: MouseLook,

    #[init(val = Brain::new(&default_rig()))]
    brain: Brain,
    overrides: Vec<(GString, Override)>,
    watcher: Option<Watcher>,
    trace: Option<TraceRecorder>,
    look: LookReader,
    clock: Clock,
    state: UpdateState,
    base: Base<Camera3D>,
}

fn default_rig() -> Rig {
    Rig::builtin("adventure").expect("it is built in")
}

#[godot_api]
impl ICamera3D for SightlineCamera3D {
    // A script on this node would replace `_ready` and `_process`, but not their notifications.
    fn on_notification(&mut self, notification: Node3DNotification) {
        match notification {
            Node3DNotification::READY => self.prepare_node(),
            Node3DNotification::UNPAUSED | Node3DNotification::ENTER_TREE => self.clock.resume(),
            Node3DNotification::PROCESS if self.auto_update => self.update_automatically(),
            _ => {}
        }
    }

    /// A captured mouse stays at the centre of the window, where a crosshair would consume its events.
    fn input(&mut self, event: Gd<InputEvent>) {
        self.look.add_mouse_motion(event, self.mouse_look);
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        self.look.add_zoom(&event);
    }
}

#[godot_api]
impl SightlineCamera3D {
    /// Another of the rig's cameras went live.
    #[signal]
    fn camera_changed(camera: GString);

    /// The view jumped: drop motion blur and other history.
    #[signal]
    fn cut();

    /// The last blend ended.
    #[signal]
    fn blend_ended();

    /// A body on [member fade_mask] hides the subject. It is emitted on each frame until the body has
    /// faded back in, and last with an opacity of 1.
    #[signal]
    fn occluder_faded(body: Gd<Node3D>, opacity: f64);

    /// A camera has begun to fail, as when its target is missing. It holds its last good pose.
    #[signal]
    fn fault_found(message: GString);

    /// [member rig_file] was read.
    #[signal]
    fn rig_loaded();

    /// [member rig_file] has an error. The last good rig keeps running.
    #[signal]
    fn rig_failed(message: GString);

    #[func]
    fn set_rig_file(&mut self, path: GString) {
        self.watcher = (!path.is_empty()).then(|| Watcher::new(&path));
        self.rig_file = path;
        self.load_rig();
    }

    #[func]
    fn set_trace_file(&mut self, path: GString) {
        self.trace = None;
        if !path.is_empty() {
            let report = |error| godot_error!("Sightline cannot write {path}: {error}");
            self.trace = TraceRecorder::create(rig_file::native_path(&path)).map_err(report).ok();
        }
        self.trace_file = path;
    }
}

impl SightlineCamera3D {
    fn prepare_node(&mut self) {
        self.look.set_prefixes(&self.look_action_prefix, &self.move_action_prefix);
        let mut node = self.base_mut();
        // The view is already in world space, and made from interpolated targets.
        node.set_as_top_level(true);
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        if node.get_process_priority() == 0 {
            node.set_process_priority(PROCESS_PRIORITY);
        }
        node.set_process(true);
    }

    fn load_rig(&mut self) {
        let path = &self.rig_file;
        match if path.is_empty() { Ok(default_rig()) } else { rig_file::read(path) } {
            Ok(rig) => {
                self.brain.swap_rig(&rig);
                self.signals().rig_loaded().emit();
            }
            Err(message) => {
                godot_error!("{message}");
                self.signals().rig_failed().emit(&message);
            }
        }
    }
}
