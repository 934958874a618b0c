//! Matrices and picking, for the last view.

use glam::{DMat3, DMat4, DVec3, DVec4};
use sightline_camera as camera;

use crate::brain::{Brain, with_brain};
use crate::geometry::{Mat4, Quat, Units, Vec2, Vec3};
use crate::pointers::{Choice, Handle, Out, growable};
use crate::status::Status;

/// One frame's camera. Every number in it is finite.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct View {
    pub size: u32,
    /// This frame does not continue the last: drop motion blur and other history.
    pub cut: bool,
    /// Collision made this cut, as when a door shuts between the camera and its subject.
    pub forced_cut: bool,
    /// More than one camera contributes to this frame, or the camera is panning to a new target.
    pub blending: bool,
    /// The subject is out of sight on purpose.
    pub blind_spot: bool,
    /// Where to draw from, shake included.
    pub position: Vec3,
    /// The rotation to draw with, shake included. The camera looks along your forward axis.
    pub rotation: Quat,
    /// The position before shake. Aim from this one.
    pub unshaken_position: Vec3,
    /// The rotation before shake.
    pub unshaken_rotation: Quat,
    /// The vertical field of view. It is 0 for an orthographic lens.
    pub vfov_deg: f64,
    /// The horizontal field of view, at `aspect`.
    pub hfov_deg: f64,
    /// The full height of an orthographic view. It is 0 for a perspective lens. In a blend between
    /// the two kinds, neither is 0, and only the projection matrix is exact.
    pub ortho_height: f64,
    /// The distance to the near clip plane. It shrinks in a narrow gap, so apply it on every frame.
    pub near_clip: f64,
    /// The distance to the far clip plane.
    pub far_clip: f64,
    /// Lens shift, which moves the image without rotating the camera: 1 is half its width or height.
    pub shift: Vec2,
    /// The distance that is in focus.
    pub focus_distance: f64,
    /// The width of the aperture: focal length / f-number. At 0 everything is sharp.
    pub aperture: f64,
    /// The viewport's width / its height.
    pub aspect: f64,
    /// Fade to black: from 0, clear, to 1, black.
    pub fade: f64,
    /// The fraction of the screen's height that black bars cover, top and bottom together.
    pub letterbox: f64,
    /// How much motion blur the player wants, from 0 to 1.
    pub motion_blur: f64,
    /// The opacity of the player's character. It falls to 0 when the camera is too close to draw it.
    pub avatar_opacity: f64,
    /// How far the player is aiming down sights, from 0 to 1.
    pub sights: f64,
    /// The factor by which aiming down sights slows the mouse.
    pub mouse_scale: f64,
    /// The direction to move the player in when the stick is pushed up. It has no lag or shake.
    pub move_forward: Vec3,
    /// The same, for the stick pushed right.
    pub move_right: Vec3,
    /// Where sound is heard from: between the camera and its subject, as the rig says.
    pub listener_position: Vec3,
    /// The way that the listener faces, which is the camera's without shake.
    pub listener_rotation: Quat,
    /// The listener's velocity, for the Doppler effect. Cuts, warps and look input add nothing to it.
    pub listener_velocity: Vec3,
    /// The world point under the crosshair, if `has_aim_point`.
    pub aim_point: Vec3,
    /// A first-person weapon's position relative to the camera, if `has_weapon`.
    pub weapon_position: Vec3,
    /// Its rotation relative to the camera.
    pub weapon_rotation: Quat,
    /// The vertical field of view of the pass that draws it.
    pub weapon_vfov_deg: f64,
    /// Whether the live camera has a `crosshair` stage.
    pub has_aim_point: bool,
    /// Whether the rig has the `wield` effect.
    pub has_weapon: bool,
    /// The player dragged the view directly in this frame.
    pub dragged: bool,
    /// How many events this frame has.
    pub event_count: u32,
    /// How many objects are faded.
    pub faded_count: u32,
    /// How many faults this frame has, such as a missing target.
    pub diagnostic_count: u32,
}
growable!(View, diagnostic_count: u32);

impl View {
    #[inline(always)]
    pub(crate) fn of(brain: &camera::Brain, hfov_deg: f64, units: Units) -> Self {
        let view = brain.view();
        let lens = &view.lens;
        let weapon = view.held.map(|held| held.pose).unwrap_or_default();
        Self {
            size: size_of::<Self>() as u32,
            cut: view.cut,
            forced_cut: view.forced_cut,
            blending: view.blending,
            blind_spot: view.blind_spot,
            position: units.point_out(view.pose.position),
            rotation: units.rotation_out(view.pose.rotation),
            unshaken_position: units.point_out(view.unshaken.position),
            unshaken_rotation: units.rotation_out(view.unshaken.rotation),
            vfov_deg: lens.vfov_deg,
            hfov_deg,
            ortho_height: units.length_out(lens.ortho_height),
            near_clip: units.length_out(lens.near),
            far_clip: units.length_out(lens.far),
            shift: lens.shift.into(),
            focus_distance: units.length_out(lens.focus_distance),
            aperture: units.length_out(lens.aperture),
            aspect: view.aspect,
            fade: view.fade,
            letterbox: view.letterbox,
            motion_blur: view.motion_blur,
            avatar_opacity: view.avatar_opacity,
            sights: view.sights,
            mouse_scale: view.mouse_scale,
            move_forward: units.direction_out(view.basis.forward),
            move_right: units.direction_out(view.basis.right),
            listener_position: units.point_out(view.listener.pose.position),
            listener_rotation: units.rotation_out(view.listener.pose.rotation),
            listener_velocity: units.point_out(view.listener.velocity),
            aim_point: units.point_out(view.aim_point.unwrap_or_default()),
            weapon_position: units.local().point_out(weapon.position),
            weapon_rotation: units.local().rotation_out(weapon.rotation),
            weapon_vfov_deg: view.held.map_or(0.0, |held| held.vfov_deg),
            has_aim_point: view.aim_point.is_some(),
            has_weapon: view.held.is_some(),
            dragged: view.dragged,
            event_count: brain.events().len() as u32,
            faded_count: brain.faded().len() as u32,
            diagnostic_count: brain.diagnostics().len() as u32,
        }
    }
}

/// The depths that a projection gives to the near plane and the far one.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum Depth {
    /// 1 and 0: reversed Z, as in Unreal.
    Reversed = 0,
    /// 0 and 1, as in Direct3D, Vulkan and Metal.
    ZeroToOne = 1,
    /// -1 and 1, as in OpenGL and in Unity's `Camera.projectionMatrix`.
    MinusOneToOne = 2,
}

/// The matrix from your world to view space, which has x right and y up, looks along -z, and is in
/// your units. That is OpenGL's convention, and that of Unity's `Camera.worldToCameraMatrix`.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_view_matrix(brain: Handle<Brain>, matrix: Out<Mat4>) -> Status {
    with_brain(brain, |Brain { inner, units, .. }| {
        let pose = inner.view().pose;
        let [x, y, z] =
            DVec3::AXES.map(|axis| pose.rotation.conjugate() * units.0.direction_to_gltf(axis));
        let to_camera = DMat4::from_translation(-DVec3::from(units.point_out(pose.position)));
        let view = DMat4::from_mat3(DMat3::from_cols(x, y, z)) * to_camera;
        matrix.for_value("matrix")?(view.into());
        Ok(())
    })
}

/// The matrix from view space to clip space, which has y up. Negate its second row for Vulkan.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_projection_matrix(
    brain: Handle<Brain>,
    depth: Choice<Depth>,
    matrix: Out<Mat4>,
) -> Status {
    with_brain(brain, |Brain { inner, units, .. }| {
        let mut lens = inner.view().lens;
        for length in [&mut lens.near, &mut lens.far, &mut lens.ortho_height] {
            *length = units.length_out(*length);
        }
        let all = [Depth::Reversed, Depth::ZeroToOne, Depth::MinusOneToOne];
        let (near, far) = match depth.among(&all, "depth")? {
            Depth::Reversed => (1.0, 0.0),
            Depth::ZeroToOne => (0.0, 1.0),
            Depth::MinusOneToOne => (-1.0, 1.0),
        };
        // The lens's own depth runs from 1 to 0.
        let remap =
            DMat4::from_cols(DVec4::X, DVec4::Y, DVec4::Z * (near - far), DVec4::W.with_z(far));
        matrix.for_value("matrix")?((remap * lens.matrix(inner.view().aspect)).into());
        Ok(())
    })
}

/// Where a world point appears, from -1 to 1 with y up. A point behind the camera gives (0, 0).
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_project(
    brain: Handle<Brain>,
    point: Vec3,
    screen: Out<Vec2>,
    is_in_front: Out<bool>,
) -> Status {
    with_brain(brain, |Brain { inner, units, .. }| {
        let set_screen = screen.for_value("screen")?;
        let set_is_in_front = is_in_front.for_value("is_in_front")?;
        let projected = inner.view().project(units.point_in(point, "point")?);
        set_screen(projected.unwrap_or_default().into());
        set_is_in_front(projected.is_some());
        Ok(())
    })
}

/// The picking ray through a screen position, from -1 to 1 with y up. Shake does not move it.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_ray(
    brain: Handle<Brain>,
    screen: Vec2,
    origin: Out<Vec3>,
    direction: Out<Vec3>,
) -> Status {
    with_brain(brain, |Brain { inner, units, .. }| {
        let set_origin = origin.for_value("origin")?;
        let set_direction = direction.for_value("direction")?;
        let ray = inner.view().ray(screen.finite("screen")?);
        set_origin(units.point_out(ray.origin));
        set_direction(units.direction_out(ray.direction));
        Ok(())
    })
}
