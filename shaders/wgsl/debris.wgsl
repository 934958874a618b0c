// Draws debris: one tetrahedron for each piece, interpolated between its last two states.

// Mirrors `DrawConstants`.
struct DrawConstants {
    origin: vec3f,
    age_s: f32,
    color: vec3f,
    // The interpolation factor from the previous state to the current one.
    alpha: f32,
    ember: vec3f,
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

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) piece: u32, @builtin(view_index) view_index: u32) -> Varyings {
    let eye = eye_index(view_index);
    let piece_traits = traits[piece];
    let center = debris.origin + mix(previous[piece].position, current[piece].position, debris.alpha);
    let tumble_rad = mix(previous[piece].tumble_rad, current[piece].tumble_rad, debris.alpha);
    let life_left = saturate(1.0 - debris.age_s / piece_traits.life_s);

    // Face N uses the three corners other than N, and its normal points away from corner N.
    let face = index / 3u;
    let offset = corner((face + 1u + index % 3u) & 3u) * piece_traits.size_m * (0.5 * min(life_left / SHRINK_FRACTION, 1.0));
    let position = center + rotate(offset, piece_traits.tumble_axis, tumble_rad);
    let normal = rotate(normalize(-corner(face) / piece_traits.size_m), piece_traits.tumble_axis, tumble_rad);

    let incoming_light = mix(view.bounce, view.sky_light, normal.y * 0.5 + 0.5) + view.sun * saturate(dot(normal, view.to_sun));
    // Only the darkest pieces glow as embers.
    let heat = saturate(1.0 - 2.0 * piece_traits.shade) * life_left * life_left;
    let light = debris.color * (0.55 + 0.45 * piece_traits.shade) * incoming_light + debris.ember * heat;
    return Varyings(view.eyes[eye].clip_from_world * vec4(position, 1.0), mix(view.fog, light, fog_transmittance(eye, center)));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return scene_output(in.light, 1.0);
}
