// Draws debris: one tetrahedron for each piece, interpolated between its last two states.

// Mirrors `DrawConstants`.
struct DrawConstants {
    origin: vec3f,
    age_s: f32,
    color: vec3f,
    // The interpolation factor from the previous state to the current one.
    alpha: f32,
    ember: vec3f,
    has_history: u32,
    // The same two in the last frame.
    previous_origin: vec3f,
    previous_alpha: f32,
}

var<immediate> debris: DrawConstants;
@group(2) @binding(0) var<storage, read> traits: array<Traits>;
@group(2) @binding(1) var<storage, read> previous: array<State>;
@group(2) @binding(2) var<storage, read> current: array<State>;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) light: vec3f,
}

// A piece shrinks to nothing over this last fraction of its life.
const SHRINK_FRACTION = 0.25;

// The vertices of a tetrahedron: alternate corners of a cube.
fn corner(index: u32) -> vec3f {
    return vec3(f32(index & 1u), f32(index >> 1u), f32((index ^ (index >> 1u)) & 1u)) * 2.0 - 1.0;
}

fn rotate(point: vec3f, axis: vec3f, angle_rad: f32) -> vec3f {
    let along = axis * dot(axis, point);
    return along + (point - along) * cos(angle_rad) + cross(axis, point) * sin(angle_rad);
}

// Face N uses the three corners other than N. `alpha` may be outside 0 to 1.
fn vertex_position(index: u32, piece: u32, alpha: f32, life_left: f32) -> vec3f {
    let size_m = traits[piece].size_m * (0.5 * min(life_left / SHRINK_FRACTION, 1.0));
    let offset = corner((index / 3u + 1u + index % 3u) & 3u) * size_m;
    return mix(previous[piece].position, current[piece].position, alpha) + tumbled(offset, piece, alpha);
}

fn tumbled(point: vec3f, piece: u32, alpha: f32) -> vec3f {
    return rotate(point, traits[piece].tumble_axis, mix(previous[piece].tumble_rad, current[piece].tumble_rad, alpha));
}

// Draws each piece three times: at both ends of the shutter's time, and where it is.
@vertex
fn motion(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) piece: u32) -> Motion {
    let index = vertex_index % 12u;
    let life_left = saturate(1.0 - debris.age_s / traits[piece].life_s);
    let position = debris.origin + vertex_position(index, piece, debris.alpha, life_left);
    let before = debris.previous_origin + vertex_position(index, piece, debris.previous_alpha, life_left);
    return motion_of(position, before, select(vertex_index / 12u, NEW, debris.has_history == 0u));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) piece: u32, @builtin(view_index) view_index: u32) -> Varyings {
    let eye = eye_index(view_index);
    let piece_traits = traits[piece];
    let life_left = saturate(1.0 - debris.age_s / piece_traits.life_s);
    let position = debris.origin + vertex_position(index, piece, debris.alpha, life_left);
    // The normal of face N points away from corner N.
    let normal = tumbled(normalize(-corner(index / 3u) / piece_traits.size_m), piece, debris.alpha);

    let incoming_light = mix(view.bounce, view.sky_light, normal.y * 0.5 + 0.5) + view.sun * saturate(dot(normal, view.to_sun));
    // Only the darkest pieces glow as embers.
    let heat = saturate(1.0 - 2.0 * piece_traits.shade) * life_left * life_left;
    let light = debris.color * (0.55 + 0.45 * piece_traits.shade) * incoming_light + debris.ember * heat;
    return Varyings(view.eyes[eye].clip_from_world * vec4(position, 1.0), mix(view.fog, light, fog_transmittance(eye, position)));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return scene_output(in.light, 1.0);
}
