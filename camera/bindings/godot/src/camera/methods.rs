//! The methods that a game's scripts call.

use godot::classes::Json;
use godot::prelude::*;
use sightline_camera::UnknownCamera;
use sightline_camera::cues::{Impulse, SafeArea};
use sightline_camera::math::Angles;

use super::SightlineCamera3D;
use crate::convert::{dvec2, dvec3, pose, transform, vector3};

#[godot_api(secondary)]
impl SightlineCamera3D {
    /// Updates the camera by `seconds` of real time. Use it when [member auto_update] is off.
    #[func]
    fn update_view(&mut self, seconds: f64) {
        self.update(seconds);
    }

    /// Turns a state on or off. States choose cameras, through their `when`.
    #[func]
    fn set_state(&mut self, state: String, on: bool) {
        self.brain.cues_mut().set_state(&state, on);
    }

    /// Sets a number that the rig's stages and mixes read. It is not one of Godot's signals.
    #[func]
    fn set_signal(&mut self, name: String, value: f64) {
        self.brain.cues_mut().set_signal(&name, value);
    }

    /// Sets the world points that a `dolly` passes through.
    #[func]
    fn set_path(&mut self, name: String, points: PackedVector3Array) {
        self.brain.cues_mut().set_path(&name, points.as_slice().iter().copied().map(dvec3));
    }

    /// Sets the outline that `confine_view` keeps to: (x, z) on the ground, or (x, y) in a side view.
    #[func]
    fn set_bounds(&mut self, name: String, outline: PackedVector2Array) {
        self.brain.cues_mut().set_bounds(&name, outline.as_slice().iter().copied().map(dvec2));
    }

    /// Sets which way is up, for planets and walls.
    #[func]
    fn set_up(&mut self, up: Vector3) {
        self.brain.cues_mut().set_up(dvec3(up));
    }

    /// Says which fractions of the view's edges the HUD covers, so that framing keeps out of them.
    #[func]
    fn set_safe_area(&mut self, left: f64, right: f64, top: f64, bottom: f64) {
        self.brain.cues_mut().set_safe_area(SafeArea { left, right, top, bottom });
    }

    /// Reports that a target was teleported by this much. Its cameras move with it.
    #[func]
    fn warp(&mut self, target: String, by: Vector3) {
        self.state.targets.has_jumped = true;
        self.brain.cues_mut().warp(&target, dvec3(by));
    }

    /// Reports that the server moved a target by this much. Its cameras smooth the jump out.
    #[func]
    fn correct(&mut self, target: String, by: Vector3) {
        self.state.targets.has_jumped = true;
        self.brain.cues_mut().correct(&target, dvec3(by));
    }

    /// Reports that the whole world was moved by this much.
    #[func]
    fn shift_origin(&mut self, by: Vector3) {
        self.state.targets.has_jumped = true;
        self.brain.cues_mut().shift_origin(dvec3(by));
    }

    /// Adds shake: about 0.2 for a hit, and 0.5 for an explosion.
    #[func]
    fn add_trauma(&mut self, trauma: f64) {
        self.brain.cues_mut().add_trauma(trauma);
    }

    /// Pushes the camera by `kick` metres, and back, over `seconds`.
    #[func]
    fn add_impulse(&mut self, kick: Vector3, seconds: f64) {
        self.brain.cues_mut().add_impulse(Impulse::new(dvec3(kick), seconds));
    }

    /// Adds weapon recoil, by its peak rotation. Positive angles are left and up.
    #[func]
    fn add_recoil(&mut self, yaw_deg: f64, pitch_deg: f64) {
        self.brain.cues_mut().add_recoil(Angles::new(yaw_deg, pitch_deg));
    }

    /// Adds look input of your own to the next update: a stick with y up, mouse counts with y down,
    /// and wheel steps.
    #[func]
    fn add_look(&mut self, stick: Vector2, mouse: Vector2, zoom: f64) {
        let look = &mut self.look.pending;
        look.stick = dvec2(stick);
        look.mouse += dvec2(mouse);
        look.zoom += zoom;
    }

    /// Sets the player's comfort settings, such as `{"shake": 0.5, "invert_y": true}`. Those that are
    /// left out take their defaults. Returns whether all were valid.
    #[func]
    fn set_comfort(&mut self, settings: AnyDictionary) -> bool {
        match serde_json::from_str(&Json::stringify(&settings.to_variant()).to_string()) {
            Ok(comfort) => *self.brain.comfort_mut() = comfort,
            Err(error) => {
                godot_error!("Sightline's comfort settings: {error}");
                return false;
            }
        }
        true
    }

    /// Makes a camera live whatever the priorities are, until [method pop_camera]. Returns whether the
    /// rig has that camera, as do the next three methods.
    #[func]
    fn push_camera(&mut self, camera: GString) -> bool {
        let guard = self.brain.push(&camera.to_string());
        succeeded(guard.map(|guard| self.overrides.push((camera, guard))))
    }

    /// Changes a camera's priority, until the rig is next read.
    #[func]
    fn set_camera_priority(&mut self, camera: String, priority: i32) -> bool {
        succeeded(self.brain.set_priority(&camera, priority))
    }

    /// Turns a camera on or off, until the rig is next read.
    #[func]
    fn set_camera_enabled(&mut self, camera: String, enabled: bool) -> bool {
        succeeded(self.brain.set_enabled(&camera, enabled))
    }

    /// Moves a camera as close to a global transform as its stages allow.
    #[func]
    fn force_pose(&mut self, camera: String, global: Transform3D) -> bool {
        succeeded(self.brain.force_pose(&camera, pose(global)))
    }

    /// Ends the last [method push_camera] of this camera.
    #[func]
    fn pop_camera(&mut self, camera: GString) {
        if let Some(index) = self.overrides.iter().rposition(|(name, _)| *name == camera) {
            drop(self.overrides.remove(index));
        }
    }

    /// The name of the rig's live camera. During a blend, that is the incoming one.
    #[func]
    fn get_live_camera(&self) -> GString {
        self.brain.camera().into()
    }

    /// The world direction in which to move the player, for a stick with y forward. It has no lag or
    /// shake, and keeps its direction through a cut.
    #[func]
    fn get_move_direction(&self, stick: Vector2) -> Vector3 {
        vector3(self.brain.view().basis.direction(dvec2(stick)))
    }

    /// What the view holds beside its pose and projection: `cut`, `blending`, `fade`, `letterbox`,
    /// `motion_blur`, `avatar_opacity`, `sights`, `focus_distance`, `aperture`, `unshaken`, `listener`
    /// and `listener_velocity`; and, if the rig gives them, `aim_point`, `held` and `held_fov`.
    #[func]
    fn get_view(&self) -> VarDictionary {
        let view = self.brain.view();
        let mut values = vdict! {
            "cut" => view.cut,
            "blending" => view.blending,
            "fade" => view.fade,
            "letterbox" => view.letterbox,
            "motion_blur" => view.motion_blur,
            "avatar_opacity" => view.avatar_opacity,
            "sights" => view.sights,
            "focus_distance" => view.lens.focus_distance,
            "aperture" => view.lens.aperture,
            "unshaken" => transform(view.unshaken),
            "listener" => transform(view.listener.pose),
            "listener_velocity" => vector3(view.listener.velocity),
        };
        if let Some(point) = view.aim_point {
            values.set("aim_point", vector3(point));
        }
        if let Some(held) = view.held {
            values.set("held", transform(held.pose));
            values.set("held_fov", held.vfov_deg);
        }
        values
    }
}

fn succeeded(result: Result<(), UnknownCamera>) -> bool {
    result.map_err(|error| godot_error!("Sightline: {error}")).is_ok()
}
