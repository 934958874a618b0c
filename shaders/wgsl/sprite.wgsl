// Particles and debug lines: quads built from two points each.

// Mirrors `Sprite`.
struct Sprite {
    @location(0) start_and_radius: vec4f,
    // w is 1 for alpha blending, and 0 for additive blending.
    @location(1) end_and_cover: vec4f,
    @location(2) color: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) corner_and_cover: vec3f,
    @location(1) color: vec4f,
}

// Lines are drawn twice: faintly where they are hidden, then in full.
var<immediate> line_opacity: f32;

const LINE_HALF_WIDTH_PX: f32 = 1.5;

fn quad_corner(vertex: u32) -> vec2f {
    return vec2(f32(0x32u >> vertex & 1u), f32(0x2Cu >> vertex & 1u)) * 2.0 - 1.0;
}

@vertex
fn particle(in: Sprite, @builtin(vertex_index) index: u32, @builtin(view_index) view_index: u32) -> Varyings {
    let eye = eye_index(view_index);
    let pose = view.eyes[eye].world_from_eye;
    let corner = quad_corner(index);
    let radius = in.start_and_radius.w;
    let tip = select(in.start_and_radius.xyz, in.end_and_cover.xyz, corner.x > 0.0);
    let center = (in.start_and_radius.xyz + in.end_and_cover.xyz) / 2.0;
    let facing = to_eye(eye, center);
    // A round particle has no direction, so the small offset aligns it with the screen's axes.
    let side = normalize(cross(facing, in.end_and_cover.xyz - in.start_and_radius.xyz + pose[0].xyz * 1e-4));
    let position = tip + (cross(side, facing) * corner.x + side * corner.y) * radius;

    // Use the depth of the front of the particle's sphere, so that walls do not cut through a halo.
    let distance_m = distance(center, pose[3].xyz);
    var clip = view.eyes[eye].clip_from_world * vec4(position, 1.0);
    let front = view.eyes[eye].clip_from_world * vec4(position + facing * min(radius, distance_m / 2.0), 1.0);
    if min(clip.w, front.w) > 0.0 {
        clip.z = front.z / front.w * clip.w;
    }
    let opacity = in.color.a * fog_transmittance(eye, center) * saturate(distance_m / radius - 1.0);
    return Varyings(clip, vec3(corner, in.end_and_cover.w), vec4(in.color.rgb, opacity));
}

@fragment
fn soft(in: Varyings) -> @location(0) vec4f {
    let inside = saturate(1.0 - dot(in.corner_and_cover.xy, in.corner_and_cover.xy));
    return scene_output(in.color.rgb, in.color.a * inside * inside) * vec4(1.0, 1.0, 1.0, in.corner_and_cover.z);
}

// Clips `end` to the near plane, so that the divide by w is safe.
fn clip_to_near_plane(end: vec4f, other: vec4f) -> vec4f {
    let gap = end.w * 0.999 - end.z;
    let other_gap = other.w * 0.999 - other.z;
    return select(end, mix(end, other, gap / (gap - other_gap)), gap < 0.0 && other_gap > 0.0);
}

// Expands a line into a screen-space quad, since not every device supports wide lines.
@vertex
fn segment(in: Sprite, @builtin(vertex_index) index: u32, @builtin(view_index) view_index: u32) -> Varyings {
    let clip_from_world = view.eyes[eye_index(view_index)].clip_from_world;
    let whole = mat2x4(clip_from_world * vec4(in.start_and_radius.xyz, 1.0), clip_from_world * vec4(in.end_and_cover.xyz, 1.0));
    let start = clip_to_near_plane(whole[0], whole[1]);
    let end = clip_to_near_plane(whole[1], whole[0]);
    let along = normalize((end.xy / end.w - start.xy / start.w) * view.size + vec2(1e-6, 0.0));
    let corner = quad_corner(index);
    let tip = select(start, end, corner.x > 0.0);
    let sideways = vec2(-along.y, along.x) * (corner.y * 2.0 * LINE_HALF_WIDTH_PX) / view.size;
    return Varyings(tip + vec4(sideways * tip.w, 0.0, 0.0), vec3(corner, 1.0), vec4(in.color.rgb, in.color.a * line_opacity));
}

@fragment
fn stroke(in: Varyings) -> @location(0) vec4f {
    return scene_output(in.color.rgb, in.color.a * saturate((1.0 - abs(in.corner_and_cover.y)) * LINE_HALF_WIDTH_PX));
}
