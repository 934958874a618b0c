// egui's meshes. Their colours are sRGB, with premultiplied alpha.

struct Vertex {
    @location(0) points: vec2f,
    @location(1) uv: vec2f,
    @location(2) color: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

var<immediate> screen_points: vec2f;
@group(1) @binding(0) var ui_texture: texture_2d<f32>;
@group(1) @binding(1) var ui_sampler: sampler;

@vertex
fn vertex(in: Vertex) -> Varyings {
    return Varyings(vec4(in.points / screen_points * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), in.uv, in.color);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let color = in.color * textureSample(ui_texture, ui_sampler, in.uv);
    return vec4(for_target(color.rgb), color.a);
}
