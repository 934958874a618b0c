// Draws the motion vectors of moving meshes. A pixel that nothing writes stays 0, and the blur then
// uses the camera's own motion.

@group(1) @binding(0) var depth_map: texture_depth_2d_array;

// An entry's top 8 bits hold its kind.
@vertex
fn vertex(instance: Placement, @location(5) position: vec3f, @location(6) previous_position: vec3f) -> Motion {
    let index = instance_index(instance.entry);
    let kind = instance.entry >> 24u;
    let placed = place(instance, position);
    if kind == IN_WEAPON_PASS {
        let clip = view.eyes[0].weapon_clip_from_world * (view.world_from_weapon * vec4(placed, 1.0));
        return Motion(clip, clip, clip, kind);
    }
    return motion_of(placed, vec4(previous_position, 1.0) * instances[index + view.previous_instances].rows, kind);
}

// It tests against the scene's resolved depth by itself, so it needs no multisampled target. That depth
// is from one sample of the pixel, so the tolerance grows with the slope.
@fragment
fn fragment(in: Motion) -> @location(0) vec4f {
    let scene = textureLoad(depth_map, vec2i(in.clip.xy), 0, 0) / view.world_depth;
    let tolerance = fwidth(in.clip.z) + 1e-5 * in.clip.z;
    var is_hidden = scene > in.clip.z + tolerance;
    if in.kind == IN_WEAPON_PASS {
        is_hidden = scene <= 1.0;
    } else if in.kind == EXACT || in.kind == NEW {
        // The scene is further away where an alpha test or dithering made a hole.
        is_hidden |= scene < in.clip.z - tolerance;
    }
    if is_hidden {
        discard;
    }
    let streak = streak_px(in.now, in.before);
    return vec4(select(streak.x, 1e-3, abs(streak.x) < 1e-3), streak.y, 0.0, 0.0);
}
