// What every draw of the motion vector pass gives its fragment shader.

struct Motion {
    @builtin(position) clip: vec4f,
    @location(0) now: vec4f,
    @location(1) before: vec4f,
    @location(2) @interpolate(flat) kind: u32,
}

// The object where it is.
const EXACT = 0u;
// A copy at either end of the shutter's time, so that the blur reaches past the object's outline.
const TRAILING = 1u;
const LEADING = 2u;
// An object with no history. It is not blurred.
const NEW = 3u;
const IN_WEAPON_PASS = 4u;

// The longest streak, as a fraction of the image's height.
const MAX_STREAK = 0.08;

// How far a point moves on screen while the shutter is open, in pixels.
fn streak_px(now: vec4f, before: vec4f) -> vec2f {
    let moved = now.xy / now.w - before.xy / max(before.w, 1e-6);
    let streak = moved * vec2(0.5, -0.5) * view.size * view.shutter;
    return streak * min(1.0, max(MAX_STREAK * view.size.y, 16.0) / (length(streak) + 1e-6));
}

fn motion_of(position: vec3f, previous_position: vec3f, kind: u32) -> Motion {
    let now = view.eyes[0].clip_from_world * vec4(position, 1.0);
    let before = select(view.previous_clip_from_world * vec4(previous_position, 1.0), now, kind == NEW);
    var clip = now;
    if (kind == TRAILING || kind == LEADING) && now.w > 0.0 {
        let shift = streak_px(now, before) / view.size * vec2(1.0, -1.0) * select(-now.w, now.w, kind == LEADING);
        clip += vec4(shift, 0.0, 0.0);
    }
    return Motion(clip, now, before, kind);
}
