// Sightline's camera, for C99 and C++. docs/c.md is the guide, and examples/orbit.c a whole program.
//
// Make a brain from a rig. On each frame, publish targets and states to it, call
// `sightline_brain_update`, and draw from the view that it fills in.
//
// Errors    A function returns SIGHTLINE_OK, which is 0, or an error that `sightline_last_error`
//           explains. A call that is refused changes nothing, and a constructor then gives null.
// Pointers  None may be null, unless its comment says so, it is being freed, or it is an empty
//           array. The library keeps none of yours after a call. Strings are UTF-8, with a NUL.
// Structs   Set `size` to `sizeof` the struct, also in one that the library fills in:
//               SightlineView view = {.size = sizeof view};
//           Later versions add fields only at the end, so your program keeps working with them.
//           Structs with no `size` never change.
// Threads   One thread at a time may use an object. Different objects need no lock.
//
// `cargo xtask bindings` generates this file from camera/bindings/c. Do not edit it.

#ifndef SIGHTLINE_H
#define SIGHTLINE_H

#include <stdbool.h>
#include <stdint.h>

// The result of a call. After an error, `sightline_last_error` gives the details.
typedef enum {
    // It succeeded.
    SIGHTLINE_OK = 0,
    // A pointer that is required is null.
    SIGHTLINE_ERROR_NULL_POINTER = 1,
    // A string is not UTF-8.
    SIGHTLINE_ERROR_BAD_UTF8 = 2,
    // A number is NaN, infinite or out of range.
    SIGHTLINE_ERROR_BAD_VALUE = 3,
    // A struct's `size` is not set, or the struct uses a field that this library does not have.
    SIGHTLINE_ERROR_BAD_SIZE = 4,
    // The text of a rig or a clip has a mistake.
    SIGHTLINE_ERROR_BAD_TEXT = 5,
    // There is no camera, built-in rig or list item with this name or index.
    SIGHTLINE_ERROR_NOT_FOUND = 6,
    // A file cannot be written.
    SIGHTLINE_ERROR_IO = 7,
    // The object is in the call that ran this callback.
    SIGHTLINE_ERROR_BUSY = 8,
    // A bug in Sightline. Free the object, and make another.
    SIGHTLINE_ERROR_PANIC = 9,
} SightlineStatus;

// Your engine's axes and units. Every position, length, velocity and rotation that you pass to a
// brain, or get from it, is in its space. Rigs, clips and traces are always in glTF's.
typedef enum {
    // Right-handed, +Y up, -Z forward, metres. Also Godot's and Bevy's.
    SIGHTLINE_SPACE_GLTF = 0,
    // Left-handed, +Y up, +Z forward, metres. Your (x, y, z) is a rig's (x, y, -z).
    SIGHTLINE_SPACE_UNITY = 1,
    // Left-handed, +Z up, +X forward, centimetres. Your (x, y, z) is a rig's (y, z, -x) / 100.
    SIGHTLINE_SPACE_UNREAL = 2,
    // Unity's, lined up with levels from its glTF exporters: (x, y, z) is a rig's (-x, y, z).
    SIGHTLINE_SPACE_UNITY_EXPORTED = 3,
    // Unreal's, lined up with levels from its glTF exporter: (x, y, z) is a rig's (x, z, y) / 100.
    SIGHTLINE_SPACE_UNREAL_EXPORTED = 4,
} SightlineSpace;

// The shape of an impulse over time.
typedef enum {
    // It rises and falls symmetrically.
    SIGHTLINE_ENVELOPE_BUMP = 0,
    // It rises quickly and falls slowly.
    SIGHTLINE_ENVELOPE_RECOIL = 1,
    // It oscillates and decays.
    SIGHTLINE_ENVELOPE_RUMBLE = 2,
} SightlineEnvelope;

// What a query should hit. An object may be on several layers. Keep the player's character off all
// of them.
typedef enum {
    // What the camera must not enter: walls, floors and invisible blockers.
    SIGHTLINE_LAYER_SOLID = 0,
    // What blocks line of sight: opaque objects that do not fade.
    SIGHTLINE_LAYER_SIGHT = 1,
    // What fades out when it hides a subject. The camera does not avoid it.
    SIGHTLINE_LAYER_FADEABLE = 2,
    // What the crosshair's ray can hit.
    SIGHTLINE_LAYER_AIM = 3,
} SightlineLayer;

// The depths that a projection gives to the near plane and the far one.
typedef enum {
    // 1 and 0: reversed Z, as in Unreal.
    SIGHTLINE_DEPTH_REVERSED = 0,
    // 0 and 1, as in Direct3D, Vulkan and Metal.
    SIGHTLINE_DEPTH_ZERO_TO_ONE = 1,
    // -1 and 1, as in OpenGL and in Unity's `Camera.projectionMatrix`.
    SIGHTLINE_DEPTH_MINUS_ONE_TO_ONE = 2,
} SightlineDepth;

// What a brain did.
typedef enum {
    // Something that this header has no name for. Ignore it, and any number that you do not know.
    SIGHTLINE_EVENT_KIND_OTHER = 0,
    // A camera went live.
    SIGHTLINE_EVENT_KIND_LIVE = 1,
    // The view jumped.
    SIGHTLINE_EVENT_KIND_CUT = 2,
    // The last blend ended.
    SIGHTLINE_EVENT_KIND_BLEND_ENDED = 3,
} SightlineEventKind;

// Checks each frame as it comes, with the detectors of `sightline audit`.
typedef struct SightlineAuditor SightlineAuditor;

// Runs a rig's cameras for one view. Split screen needs one for each pane.
typedef struct SightlineBrain SightlineBrain;

// One camera's keyframes. It never changes, so brains and threads may share one.
typedef struct SightlineClip SightlineClip;

// Keeps a camera live until it is freed.
typedef struct SightlineOverride SightlineOverride;

// Cameras and the blends between them. It never changes, so brains and threads may share one.
typedef struct SightlineRig SightlineRig;

// A trace file that is being written.
typedef struct SightlineTrace SightlineTrace;

// A position, a direction or a velocity.
typedef struct {
    double x;
    double y;
    double z;
} SightlineVec3;

// A rotation, as a quaternion of unit length. (0, 0, 0, 1) faces forward.
typedef struct {
    double x;
    double y;
    double z;
    double w;
} SightlineQuat;

// Something to follow or look at, as it is drawn in this frame. Start from `sightline_target()`.
typedef struct {
    uint32_t size;
    // Whether it is standing on the ground, as it is by default.
    bool grounded;
    // For a character, its feet.
    SightlineVec3 position;
    SightlineQuat rotation;
    // Per second of game time. Cameras never derive this from positions.
    SightlineVec3 velocity;
    // From its feet to the top of its head. If negative, as by default, it is 1.8 m.
    double height;
    // Half of its width. If negative, as by default, it is 0.4 m.
    double radius;
    // Its weight in the centre of a group: 1 by default.
    double weight;
    // The name of the target that it stands on, such as a lift, or null.
    const char *carrier;
    // Identifies the entity. When it changes, cameras pan to the new one. A group's members need
    // different ids.
    uint64_t id;
} SightlineTarget;

// An oriented box.
typedef struct {
    SightlineVec3 center;
    // The full length along each of its own axes.
    SightlineVec3 lengths;
    SightlineQuat rotation;
} SightlineCuboid;

// The edges of the view that your HUD covers, each as a fraction of the view's width or height.
typedef struct {
    double left;
    double right;
    double top;
    double bottom;
} SightlineSafeArea;

// A brief push, as from a landing or an explosion. Start from `sightline_impulse()`.
typedef struct {
    uint32_t size;
    SightlineEnvelope envelope;
    // One bit for each channel that it is sent on: 1 by default.
    uint32_t channels;
    // The camera's furthest displacement, along the world's axes.
    SightlineVec3 kick;
    // How long it lasts: 0.2 by default.
    double seconds;
    // Its origin in the world, if it has a `range`.
    SightlineVec3 source;
    // The distance from `source` at which it has no strength. At 0, the default, it has full
    // strength everywhere.
    double range;
} SightlineImpulse;

// A stick, or a position on the screen.
typedef struct {
    double x;
    double y;
} SightlineVec2;

// One frame's time, aspect ratio and look input. Start from `sightline_frame(dt)`.
typedef struct {
    uint32_t size;
    // Whether the pointer is over this view, and not over your UI.
    bool has_cursor;
    // Real seconds since the last frame, not scaled by slow motion.
    double dt;
    // Game seconds per real second: 1 by default, and 0 in a pause.
    double time_scale;
    // The viewport's width / its height: 16 / 9 by default. At 0, the last one is kept.
    double aspect;
    // The look stick, before any dead zone: x right, y up, each from -1 to 1.
    SightlineVec2 stick;
    // Mouse counts since the last frame: x right, y down. Never scale them by time.
    SightlineVec2 mouse;
    // Wheel steps since the last frame; positive is in.
    double zoom;
    // The movement stick: x right, y forward. While it is held, it keeps its direction in the world
    // through a cut. It also flies a free camera.
    SightlineVec2 movement;
    // Moves a free camera up or down: from -1 to 1.
    double rise;
    // Rolls a free camera: from -1 to 1, positive leaning left.
    double roll;
    // The pointer, from -1 to 1 with y up, if `has_cursor`.
    SightlineVec2 cursor;
} SightlineFrame;

// A query's answer.
typedef struct {
    // For a sweep, how far the sphere's centre travelled. For an overlap, how far the sphere must
    // move to be clear.
    double distance;
    // The direction out of the surface.
    SightlineVec3 normal;
} SightlineHit;

// Casts a sphere from `from` to `to`, or a ray if `radius` is 0. If it hits, fills in `hit` for the
// first surface and returns true. A sphere that starts in contact and moves away must not hit.
typedef bool (*SightlineSweepFn)(void *user,
                                 SightlineVec3 from,
                                 SightlineVec3 to,
                                 double radius,
                                 SightlineLayer layer,
                                 SightlineHit *hit);

// If a sphere is partly inside anything, fills in `hit` for the deepest overlap and returns true.
typedef bool (*SightlineOverlapFn)(void *user,
                                   SightlineVec3 center,
                                   double radius,
                                   SightlineLayer layer,
                                   SightlineHit *hit);

// Writes your ids for up to `capacity` fadeable objects that a swept sphere touches, and returns
// how many it wrote. `from` may equal `to`.
typedef uint32_t (*SightlineFadeablesFn)(void *user,
                                         SightlineVec3 from,
                                         SightlineVec3 to,
                                         double radius,
                                         uint64_t *ids,
                                         uint32_t capacity);

// Your physics, with moving objects where they are drawn in this frame. The callbacks run on the
// calling thread, during the call that was given this. They must return: no `longjmp`, and no exception.
typedef struct {
    uint32_t size;
    // Passed to each callback.
    void *user;
    SightlineSweepFn sweep;
    // If null, a wall that moves on to the camera does not push it out.
    SightlineOverlapFn overlap;
    // If null, nothing fades.
    SightlineFadeablesFn fadeables;
} SightlineWorld;

// One frame's camera. Every number in it is finite.
typedef struct {
    uint32_t size;
    // This frame does not continue the last: drop motion blur and other history.
    bool cut;
    // Collision made this cut, as when a door shuts between the camera and its subject.
    bool forced_cut;
    // More than one camera contributes to this frame, or the camera is panning to a new target.
    bool blending;
    // The subject is out of sight on purpose.
    bool blind_spot;
    // Where to draw from, shake included.
    SightlineVec3 position;
    // The rotation to draw with, shake included. The camera looks along your forward axis.
    SightlineQuat rotation;
    // The position before shake. Aim from this one.
    SightlineVec3 unshaken_position;
    // The rotation before shake.
    SightlineQuat unshaken_rotation;
    // The vertical field of view. It is 0 for an orthographic lens.
    double vfov_deg;
    // The horizontal field of view, at `aspect`.
    double hfov_deg;
    // The full height of an orthographic view. It is 0 for a perspective lens. In a blend between
    // the two kinds, neither is 0, and only the projection matrix is exact.
    double ortho_height;
    // The distance to the near clip plane. It shrinks in a narrow gap, so apply it on every frame.
    double near_clip;
    // The distance to the far clip plane.
    double far_clip;
    // Lens shift, which moves the image without rotating the camera: 1 is half its width or height.
    SightlineVec2 shift;
    // The distance that is in focus.
    double focus_distance;
    // The width of the aperture: focal length / f-number. At 0 everything is sharp.
    double aperture;
    // The viewport's width / its height.
    double aspect;
    // Fade to black: from 0, clear, to 1, black.
    double fade;
    // The fraction of the screen's height that black bars cover, top and bottom together.
    double letterbox;
    // How much motion blur the player wants, from 0 to 1.
    double motion_blur;
    // The opacity of the player's character. It falls to 0 when the camera is too close to draw it.
    double avatar_opacity;
    // How far the player is aiming down sights, from 0 to 1.
    double sights;
    // The factor by which aiming down sights slows the mouse.
    double mouse_scale;
    // The direction to move the player in when the stick is pushed up. It has no lag or shake.
    SightlineVec3 move_forward;
    // The same, for the stick pushed right.
    SightlineVec3 move_right;
    // Where sound is heard from: between the camera and its subject, as the rig says.
    SightlineVec3 listener_position;
    // The way that the listener faces, which is the camera's without shake.
    SightlineQuat listener_rotation;
    // The listener's velocity, for the Doppler effect. Cuts, warps and look input add nothing to it.
    SightlineVec3 listener_velocity;
    // The world point under the crosshair, if `has_aim_point`.
    SightlineVec3 aim_point;
    // A first-person weapon's position relative to the camera, if `has_weapon`.
    SightlineVec3 weapon_position;
    // Its rotation relative to the camera.
    SightlineQuat weapon_rotation;
    // The vertical field of view of the pass that draws it.
    double weapon_vfov_deg;
    // Whether the live camera has a `crosshair` stage.
    bool has_aim_point;
    // Whether the rig has the `wield` effect.
    bool has_weapon;
    // The player dragged the view directly in this frame.
    bool dragged;
    // How many events this frame has.
    uint32_t event_count;
    // How many objects are faded.
    uint32_t faded_count;
    // How many faults this frame has, such as a missing target.
    uint32_t diagnostic_count;
} SightlineView;

// A matrix that multiplies column vectors.
typedef struct {
    // In column-major order: row r of column c is at 4 * c + r.
    double elements[16];
} SightlineMat4;

// Something that a brain did in this frame.
typedef struct {
    uint32_t size;
    SightlineEventKind kind;
    // The camera that went live, or that is live.
    const char *camera;
} SightlineEvent;

// An object to dither, because it hides a subject or is still fading back in.
typedef struct {
    uint32_t size;
    // The id that your `fadeables` callback gave it.
    uint64_t id;
    // From 0 to 1.
    double opacity;
} SightlineFaded;

// Why a camera cannot do what its rig asks. It holds its last good pose meanwhile.
typedef struct {
    uint32_t size;
    const char *camera;
    // Such as "the target `player` is missing".
    const char *message;
} SightlineDiagnostic;

// A line to draw in the world, which shows a probe, a zone or a limit.
typedef struct {
    SightlineVec3 from;
    SightlineVec3 to;
    // Linear red, green and blue, from 0 to 1.
    SightlineVec3 color;
} SightlineDebugLine;

// One player's settings. An amount of 1 is what the rig defines, and 0 turns the effect off. Start
// from what `sightline_brain_comfort` gives.
typedef struct {
    uint32_t size;
    // Inverts horizontal look input.
    bool invert_x;
    // Inverts vertical look input.
    bool invert_y;
    // Scales the speed of the mouse and the stick.
    double sensitivity;
    // Added to every perspective camera's vertical field of view.
    double fov_offset_deg;
    // The amount of shake, impulses and recoil.
    double shake;
    // The amount of walking bob, and of the dip on landing.
    double bob;
    // The amount of handheld sway, and of a weapon's.
    double sway;
    // The amount of motion blur, which is passed on in the view.
    double blur;
    // The amount by which sprinting, low angles, tight spots and big enemies widen the lens.
    double fov_effects;
    // Scales the damping time with which cameras follow their targets.
    double smoothing;
    // The speed of recentring, whiskers and soft lock, and the amount of aim assist.
    double assists;
} SightlineComfort;

// Facts about a clip.
typedef struct {
    uint32_t size;
    double duration_s;
    // A line for each part of its file that is ignored, or "". It is valid until the clip is freed.
    const char *warnings;
} SightlineClipInfo;

// The result of an audit.
typedef struct {
    uint32_t size;
    uint32_t finding_count;
    // How many views were checked.
    uint64_t frames;
    // How many of them were flagged as cuts, after each pane's first.
    uint64_t cuts;
    // From the first to the last.
    double seconds;
    // The checks that lacked data, such as "penetration occluded" with no world; or "".
    const char *skipped;
} SightlineAuditReport;

// One episode of one fault. Its strings are valid until the auditor's next report, or until it is freed.
typedef struct {
    uint32_t size;
    uint32_t pane;
    // When it began, in seconds since the auditor's first frame.
    double start_s;
    // When it was last seen.
    double end_s;
    // Where the camera was when it began.
    SightlineVec3 position;
    // The worst measurement, in `unit`.
    double value;
    // The limit that it broke, in `unit`.
    double limit;
    // Such as "m" or "px". Lengths are not converted.
    const char *unit;
    // Such as "jitter" or "pop".
    const char *kind;
    // The camera that was live.
    const char *camera;
    // One line for a log, in glTF's space.
    const char *message;
    // How to fix it.
    const char *advice;
} SightlineFinding;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// ---- The library.

// ---- Rigs.

// ---- Brains.

// ---- Cues: what the game publishes. A value lasts until it is set again, and an event for one update.

// ---- Updating.

// ---- Matrices and picking, for the last view.

// ---- What happened in the last update. A brain's strings are valid until it is freed.

// ---- Choosing cameras from code, and the player's settings.

// ---- Clips: keyframed cameras, for cutscenes.

// ---- Traces: files for `sightline audit`.

// ---- The live audit, which finds faults such as jitter and pops while the game runs.

// The library's version, such as "0.1.0".
const char *sightline_version(void);

// The message of the last call that failed on this thread, or "". It is valid until the next failure.
const char *sightline_last_error(void);

// Reads a rig from the text of a rig file. An error's message gives the line and the cause.
SightlineStatus sightline_rig_from_toml(const char *text, SightlineRig **rig);

// The rig of one of Sightline's games, such as "adventure". Each follows the target "player".
SightlineStatus sightline_rig_builtin(const char *name, SightlineRig **rig);

// Frees a rig. Brains keep what they need of it.
SightlineStatus sightline_rig_free(SightlineRig *rig);

// Makes a brain that runs `rig`, and that takes and gives numbers in `space`.
SightlineStatus sightline_brain_new(const SightlineRig *rig,
                                    SightlineSpace space,
                                    SightlineBrain **brain);

// Changes to another rig in play, as when its file is saved. Cameras keep their state, and any jump
// is eased out over half a second.
SightlineStatus sightline_brain_swap_rig(SightlineBrain *brain, const SightlineRig *rig);

// Frees a brain, and the strings that it returned.
SightlineStatus sightline_brain_free(SightlineBrain *brain);

// Publishes a target. Do so on every frame, with its interpolated pose.
SightlineStatus sightline_brain_set_target(SightlineBrain *brain,
                                           const char *name,
                                           const SightlineTarget *target);

// Removes a target. Cameras that need it hold their last pose.
SightlineStatus sightline_brain_remove_target(SightlineBrain *brain, const char *name);

// Turns a state on or off. States choose cameras, through their `when`.
SightlineStatus sightline_brain_set_state(SightlineBrain *brain, const char *name, bool on);

// Sets a number that the rig reads. It is not converted, so give a length in metres.
SightlineStatus sightline_brain_set_signal(SightlineBrain *brain, const char *name, double value);

// Publishes a group's members. Do so on every frame.
SightlineStatus sightline_brain_set_group(SightlineBrain *brain,
                                          const char *name,
                                          const SightlineTarget *members,
                                          uint32_t count);

// Sets a zone's shape: one box, or several.
SightlineStatus sightline_brain_set_zone(SightlineBrain *brain,
                                         const char *name,
                                         const SightlineCuboid *boxes,
                                         uint32_t count);

// Sets the outline of some bounds, by its corners in the world. They are projected on to the plane
// that the rig uses: the ground, or that of a side view.
SightlineStatus sightline_brain_set_bounds(SightlineBrain *brain,
                                           const char *name,
                                           const SightlineVec3 *corners,
                                           uint32_t count);

// Sets the points that a path's spline passes through.
SightlineStatus sightline_brain_set_path(SightlineBrain *brain,
                                         const char *name,
                                         const SightlineVec3 *points,
                                         uint32_t count);

// Sets which way is up, for a game with planets or walls to walk on.
SightlineStatus sightline_brain_set_up(SightlineBrain *brain, SightlineVec3 up);

// Sets the safe area. Framing keeps subjects out of the edges that are covered.
SightlineStatus sightline_brain_set_safe_area(SightlineBrain *brain, SightlineSafeArea area);

// Reports that a target was teleported. Its cameras move with it, and keep their lag.
SightlineStatus sightline_brain_warp(SightlineBrain *brain, const char *target, SightlineVec3 by);

// Reports that a network correction moved a target. Its cameras smooth the jump out.
SightlineStatus sightline_brain_correct(SightlineBrain *brain,
                                        const char *target,
                                        SightlineVec3 by);

// Reports that the whole world was moved (a floating origin). Publish targets, zones, bounds and
// paths again at their new positions.
SightlineStatus sightline_brain_shift_origin(SightlineBrain *brain, SightlineVec3 by);

// Adds shake: about 0.2 for a hit, and 0.5 for an explosion. The rig needs a `shake` effect.
SightlineStatus sightline_brain_add_trauma(SightlineBrain *brain, double trauma);

// Pushes the camera in one direction, briefly. The rig needs an `impulses` effect.
SightlineStatus sightline_brain_add_impulse(SightlineBrain *brain, const SightlineImpulse *impulse);

// Kicks the view, but not the player's aim, by these peak angles. The rig needs a `recoil` effect.
SightlineStatus sightline_brain_add_recoil(SightlineBrain *brain, double right_deg, double up_deg);

// Gives every field its default, once `size` is set. `sightline_target()` calls this.
SightlineStatus sightline_target_init(SightlineTarget *target);

// Gives every field its default, once `size` is set. `sightline_impulse()` calls this.
SightlineStatus sightline_impulse_init(SightlineImpulse *impulse);

// Computes the view. Call it once for each frame that is drawn, after publishing the cues. `world`
// is null for a world with nothing in it.
//
// A callback's answer that is not finite counts as no hit: the update completes and fills in
// `view`, and then returns an error.
SightlineStatus sightline_brain_update(SightlineBrain *brain,
                                       const SightlineFrame *frame,
                                       const SightlineWorld *world,
                                       SightlineView *view);

// Gives every field its default, once `size` is set. `sightline_frame(dt)` calls this.
SightlineStatus sightline_frame_init(SightlineFrame *frame);

// The matrix from your world to view space, which has x right and y up, looks along -z, and is in
// your units. That is OpenGL's convention, and that of Unity's `Camera.worldToCameraMatrix`.
SightlineStatus sightline_brain_view_matrix(SightlineBrain *brain, SightlineMat4 *matrix);

// The matrix from view space to clip space, which has y up. Negate its second row for Vulkan.
SightlineStatus sightline_brain_projection_matrix(SightlineBrain *brain,
                                                  SightlineDepth depth,
                                                  SightlineMat4 *matrix);

// Where a world point appears, from -1 to 1 with y up. A point behind the camera gives (0, 0).
SightlineStatus sightline_brain_project(SightlineBrain *brain,
                                        SightlineVec3 point,
                                        SightlineVec2 *screen,
                                        bool *is_in_front);

// The picking ray through a screen position, from -1 to 1 with y up. Shake does not move it.
SightlineStatus sightline_brain_ray(SightlineBrain *brain,
                                    SightlineVec2 screen,
                                    SightlineVec3 *origin,
                                    SightlineVec3 *direction);

// The live camera's name. During a blend, that is the incoming one.
SightlineStatus sightline_brain_camera(SightlineBrain *brain, const char **name);

// The progress of the blend to the live camera or to a new rig, from 0 to 1. With no blend it is 1.
SightlineStatus sightline_brain_blend_progress(SightlineBrain *brain, double *progress);

// One of the view's `event_count` events.
SightlineStatus sightline_brain_event(SightlineBrain *brain, uint32_t index, SightlineEvent *event);

// One of the view's `faded_count` objects. Draw every other object opaque.
SightlineStatus sightline_brain_faded(SightlineBrain *brain, uint32_t index, SightlineFaded *faded);

// One of the view's `diagnostic_count` faults. A fault is repeated on every frame that it lasts.
SightlineStatus sightline_brain_diagnostic(SightlineBrain *brain,
                                           uint32_t index,
                                           SightlineDiagnostic *diagnostic);

// Turns debug lines on or off, from the next update. They start off.
SightlineStatus sightline_brain_set_debug(SightlineBrain *brain, bool on);

// Writes up to `capacity` debug lines, and sets `count` to how many there are, which may be more.
SightlineStatus sightline_brain_debug_lines(SightlineBrain *brain,
                                            SightlineDebugLine *lines,
                                            uint32_t capacity,
                                            uint32_t *count);

// Makes a camera live whatever the priorities are, until `handle` is freed. The newest override wins.
SightlineStatus sightline_brain_push(SightlineBrain *brain,
                                     const char *camera,
                                     SightlineOverride **handle);

// Ends an override. It may be freed before or after its brain.
SightlineStatus sightline_override_free(SightlineOverride *handle);

// Changes a camera's priority, until the rig is swapped.
SightlineStatus sightline_brain_set_priority(SightlineBrain *brain,
                                             const char *camera,
                                             int32_t priority);

// Turns a camera on or off, until the rig is swapped.
SightlineStatus sightline_brain_set_enabled(SightlineBrain *brain,
                                            const char *camera,
                                            bool enabled);

// Moves a camera as close to a pose as its stages allow, as when a saved game is loaded.
SightlineStatus sightline_brain_force_pose(SightlineBrain *brain,
                                           const char *camera,
                                           SightlineVec3 position,
                                           SightlineQuat rotation);

// Gets the player's settings.
SightlineStatus sightline_brain_comfort(SightlineBrain *brain, SightlineComfort *comfort);

// Sets the player's settings.
SightlineStatus sightline_brain_set_comfort(SightlineBrain *brain, const SightlineComfort *comfort);

// Reads a clip, for the rig's stage `{ kind = "clip", name = STAGE }`. Give each clip a stage name
// of its own. `camera` picks one of a scene's cameras, and is null if the clip has only one.
SightlineStatus sightline_clip_from_json(const char *text,
                                         const char *stage,
                                         const char *camera,
                                         SightlineClip **clip);

// Gets a clip's length and warnings.
SightlineStatus sightline_clip_info(const SightlineClip *clip, SightlineClipInfo *info);

// Publishes a clip as it is at `time_s`. Do so on every frame that it plays, and make its camera
// live with a state or an override. Before its start and after its end, it holds still.
SightlineStatus sightline_brain_set_clip(SightlineBrain *brain,
                                         const SightlineClip *clip,
                                         double time_s);

// Frees a clip.
SightlineStatus sightline_clip_free(SightlineClip *clip);

// Starts a trace file. It replaces an earlier trace at `path`, and refuses to replace any other file.
// The trace is in glTF's space, so audit it with no `--space`.
SightlineStatus sightline_trace_open(const char *path,
                                     SightlineTrace **trace);

// Adds a brain's last view. Call it once after each update. `pane` tells split-screen views apart,
// and is otherwise 0.
SightlineStatus sightline_trace_write(SightlineTrace *trace, SightlineBrain *brain, uint32_t pane);

// Writes what is buffered, and frees the trace even if that fails.
SightlineStatus sightline_trace_close(SightlineTrace *trace);

// Makes an auditor with the default limits.
SightlineStatus sightline_auditor_new(SightlineAuditor **auditor);

// Sets one of the limits of `sightline audit --limit`, such as "pop_m". Do so before the first frame,
// or just after a report.
SightlineStatus sightline_auditor_set_limit(SightlineAuditor *auditor,
                                            const char *name,
                                            double value);

// Checks a brain's last view. Call it once after each update. `pane` tells split-screen views apart,
// and is otherwise 0. With a null `world`, the checks for walls are skipped.
SightlineStatus sightline_auditor_push(SightlineAuditor *auditor,
                                       SightlineBrain *brain,
                                       uint32_t pane,
                                       const SightlineWorld *world);

// Reports on the frames since the last report. The next frame starts a new audit, which knows
// nothing of those, so leave ten seconds or more between reports. `world` may be null.
SightlineStatus sightline_auditor_report(SightlineAuditor *auditor,
                                         const SightlineWorld *world,
                                         SightlineAuditReport *report);

// One of the last report's `finding_count` findings. They are in order of time.
SightlineStatus sightline_auditor_finding(SightlineAuditor *auditor,
                                          uint32_t index,
                                          SightlineFinding *finding);

// Frees an auditor.
SightlineStatus sightline_auditor_free(SightlineAuditor *auditor);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

// ---- Structs with their defaults.

// A person who stands at the origin, facing forward.
static inline SightlineTarget sightline_target(void) {
    SightlineTarget target;
    target.size = sizeof target;
    sightline_target_init(&target);
    return target;
}

// A bump with no kick yet, which has full strength everywhere.
static inline SightlineImpulse sightline_impulse(void) {
    SightlineImpulse impulse;
    impulse.size = sizeof impulse;
    sightline_impulse_init(&impulse);
    return impulse;
}

// A 16:9 frame of `dt` seconds at normal speed, with no input.
static inline SightlineFrame sightline_frame(double dt) {
    SightlineFrame frame;
    frame.size = sizeof frame;
    sightline_frame_init(&frame);
    frame.dt = dt;
    return frame;
}

#endif  /* SIGHTLINE_H */
