// Draws debris: a four-sided shard for each piece, posed between its last two states.

// Mirrors `DrawConstants`.
struct Cloud {
    origin: vec3f,
    age_s: f32,
    color: vec3f,
    // How far the instant is from the previous state to the current one.
    alpha: f32,
    ember: vec3f,
}

var<immediate> cloud: Cloud;
@group(2) @binding(0) var<storage, read> traits: array<Traits>;
@group(2) @binding(1) var<storage, read> previous: array<State>;
@group(2) @binding(2) var<storage, read> current: array<State>;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) light: vec3f,
}

// A piece shrinks away over this share of its life.
const SHRINKING = 0.25;

// Alternate corners of a cube.
fn corner(index: u32) -> vec3f {
    return vec3(f32(index & 1u), f32(index >> 1u), f32((index ^ (index >> 1u)) & 1u)) * 2.0 - 1.0;
}

fn turned(point: vec3f, axis: vec3f, angle_rad: f32) -> vec3f {
    let along = axis * dot(axis, point);
    return along + (point - along) * cos(angle_rad) + cross(axis, point) * sin(angle_rad);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) piece: u32, @builtin(view_index) view_index: u32) -> Varyings {
    let eye = eye_index(view_index);
    let own = traits[piece];
    let center = cloud.origin + mix(previous[piece].position, current[piece].position, cloud.alpha);
    let tumble_rad = mix(previous[piece].tumble_rad, current[piece].tumble_rad, cloud.alpha);
    let left = saturate(1.0 - cloud.age_s / own.life_s);

    // Each face is the three corners that it is not named for, and looks away from that one.
    let face = index / 3u;
    let offset = corner((face + 1u + index % 3u) & 3u) * own.size_m * (0.5 * min(left / SHRINKING, 1.0));
    let position = center + turned(offset, own.tumble_axis, tumble_rad);
    let normal = turned(normalize(-corner(face) / own.size_m), own.tumble_axis, tumble_rad);

    let falling = mix(view.bounce, view.sky_light, normal.y * 0.5 + 0.5) + view.sun * saturate(dot(normal, view.to_sun));
    // The darkest pieces are the burnt ones.
    let heat = saturate(1.0 - 2.0 * own.shade) * left * left;
    let light = cloud.color * (0.55 + 0.45 * own.shade) * falling + cloud.ember * heat;
    return Varyings(view.eyes[eye].clip_from_world * vec4(position, 1.0), mix(view.fog, light, clarity(eye, center)));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return scene_output(in.light, 1.0);
}
