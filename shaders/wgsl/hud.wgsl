// The HUD. Every element is a quad shaded from a signed distance field (SDF), so it is sharp at any
// scale.

// Mirrors `ui::Quad`. Lengths are in pixels, from the pane's top left.
struct Quad {
    @location(0) center_and_half_size: vec4f,
    @location(1) axis_softness_and_kind: vec4f,
    @location(2) atlas_rectangle: vec4f,
    @location(3) shape: vec4f,
    @location(4) color: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) local_and_uv: vec4f,
    @location(1) @interpolate(flat) half_size_softness_and_kind: vec4f,
    @location(2) @interpolate(flat) shape: vec4f,
    @location(3) @interpolate(flat) color: vec4f,
}

var<immediate> pane_size: vec2f;
@group(1) @binding(0) var atlas: texture_2d<f32>;
@group(1) @binding(1) var atlas_sampler: sampler;

// The kinds of quad, and what `shape` holds for each.
const GLYPH: f32 = 0.0; // pixels per unit of the atlas, and extra weight
const BOX: f32 = 1.0; // corner radius
const RING: f32 = 2.0; // stroke width, and the fraction of the circle

@vertex
fn vertex(in: Quad, @builtin(vertex_index) index: u32) -> Varyings {
    let corner = vec2(f32(0x32u >> index & 1u), f32(0x2Cu >> index & 1u));
    let axis = in.axis_softness_and_kind.xy;
    let style = in.axis_softness_and_kind.zw;
    // A glyph's margin is already in the atlas. Other shapes need extra room for their soft edge.
    let local = (corner * 2.0 - 1.0) * (in.center_and_half_size.zw + select(style.x, 0.0, style.y == GLYPH));
    let pixel = in.center_and_half_size.xy + axis * local.x + vec2(-axis.y, axis.x) * local.y;
    return Varyings(
        vec4(pixel / pane_size * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0),
        vec4(local, mix(in.atlas_rectangle.xy, in.atlas_rectangle.zw, corner)),
        vec4(in.center_and_half_size.zw, style),
        in.shape,
        vec4(for_target(encode_srgb(saturate(in.color.rgb))), saturate(in.color.a)),
    );
}

fn box_sdf(at: vec2f, half_size: vec2f, radius: f32) -> f32 {
    let beyond = abs(at) - half_size + radius;
    return length(max(beyond, vec2(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

fn ring_sdf(at: vec2f, radius: f32, width: f32, arc_fraction: f32) -> f32 {
    let turn = 0.5 + atan2(-at.x, at.y) / 6.2831853;
    let beyond_ends = select(max(-turn, turn - arc_fraction) * 6.2831853 * radius, -width, arc_fraction >= 1.0);
    return max(abs(length(at) - radius + width / 2.0) - width / 2.0, beyond_ends);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let style = in.half_size_softness_and_kind;
    let stored = textureSampleLevel(atlas, atlas_sampler, in.local_and_uv.zw, 0.0).r;
    var signed_distance = (0.5 - stored) * in.shape.x - in.shape.y;
    // Fade out where the stored distance saturates, or the quad's outline would show.
    var limit = saturate(stored * 8.0);
    if style.w == BOX {
        signed_distance = box_sdf(in.local_and_uv.xy, style.xy, in.shape.x);
        limit = 1.0;
    } else if style.w == RING {
        signed_distance = ring_sdf(in.local_and_uv.xy, style.x, in.shape.x, in.shape.y);
        limit = 1.0;
    }
    return vec4(in.color.rgb, 1.0) * (in.color.a * limit * saturate(0.5 - signed_distance / style.z));
}
