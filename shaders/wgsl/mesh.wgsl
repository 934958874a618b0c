// Instanced meshes with metal-roughness materials.

// Mirrors `MaterialConstants`.
struct Material {
    base_color: vec4f,
    emissive: vec3f,
    cutoff: f32,
    uv_rows: mat2x4f,
    accent: vec3f,
    pattern_strength: f32,
    pattern_origin: vec3f,
    pattern_per_m: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    is_weapon: u32,
}

var<immediate> material: Material;
@group(1) @binding(0) var base_map: texture_2d<f32>;
@group(1) @binding(1) var base_sampler: sampler;
@group(1) @binding(2) var metal_map: texture_2d<f32>;
@group(1) @binding(3) var metal_sampler: sampler;
@group(1) @binding(4) var normal_map: texture_2d<f32>;
@group(1) @binding(5) var normal_sampler: sampler;
@group(1) @binding(6) var occlusion_map: texture_2d<f32>;
@group(1) @binding(7) var occlusion_sampler: sampler;
@group(1) @binding(8) var emissive_map: texture_2d<f32>;
@group(1) @binding(9) var emissive_sampler: sampler;
@group(1) @binding(10) var pattern_map: texture_2d<f32>;
@group(1) @binding(11) var pattern_sampler: sampler;

struct Vertex {
    @location(5) position: vec3f,
    @location(6) uv: vec2f,
    @location(7) color: vec4f,
    @location(8) normal: vec3f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec4f,
    @location(3) @interpolate(flat) emissive_and_glow: vec4f,
    @location(4) uv_and_opacity: vec3f,
    // The two fields of a `SunReceiver`.
    @location(5) sun_position_and_fade: vec4f,
    @location(6) sun_bias: vec3f,
}

@vertex
fn vertex(instance: Placement, in: Vertex, @builtin(view_index) view_index: u32) -> Varyings {
    let eye = eye_index(view_index);
    let x = instance.x.xyz;
    let y = instance.y.xyz;
    let z = instance.z.xyz;

    var out: Varyings;
    out.position = place(instance, in.position);
    // The cofactor matrix transforms normals under any scale or shear. A mirror flips its sign.
    out.normal = in.normal * mat3x3(cross(y, z), cross(z, x), cross(x, y));
    out.normal = normalize(out.normal * select(1.0, -1.0, dot(x, cross(y, z)) < 0.0));
    if has(WEAPON) && material.is_weapon != 0u {
        out.position = (view.world_from_weapon * vec4(out.position, 1.0)).xyz;
        out.normal = (view.world_from_weapon * vec4(out.normal, 0.0)).xyz;
        out.clip = view.eyes[eye].weapon_clip_from_world * vec4(out.position, 1.0);
    } else {
        out.clip = view.eyes[eye].clip_from_world * vec4(out.position, 1.0);
    }
    let receiver = sun_receiver(out.position, out.normal, eye);
    out.sun_position_and_fade = receiver.position_and_fade;
    out.sun_bias = receiver.bias;
    let tint = instance.tint_and_glow;
    out.color = in.color * material.base_color * vec4(tint.rgb, 1.0);
    out.emissive_and_glow = vec4(material.emissive * tint.rgb, tint.w);
    out.uv_and_opacity = vec3(vec4(in.uv, 1.0, 0.0) * material.uv_rows, instance_opacity(instance.entry));
    return out;
}

// Tangent-space normal mapping. The tangent frame comes from screen-space derivatives, so meshes
// need no tangents.
fn mapped_normal(geometric_normal: vec3f, position: vec3f, uv: vec2f) -> vec3f {
    let across = cross(dpdy(position), geometric_normal);
    let down = cross(geometric_normal, dpdx(position));
    let handedness = sign(dot(dpdx(position), across));
    let tangent = (across * dpdx(uv.x) + down * dpdy(uv.x)) * handedness;
    let bitangent = (across * dpdx(uv.y) + down * dpdy(uv.y)) * handedness;
    let scale = inverseSqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-30));
    let texel = textureSample(normal_map, normal_sampler, uv).xyz * 2.0 - 1.0;
    let local_normal = vec3(texel.xy * material.normal_scale, texel.z);
    // In glTF, green points up the image and v runs down it.
    return normalize((tangent * local_normal.x - bitangent * local_normal.y) * scale + geometric_normal * max(local_normal.z, 0.01));
}

// Box mapping: projects the pattern along the world axis that is nearest to the normal. A texel
// holds brightness, two slopes, and the weight of the accent colour.
fn apply_pattern(surface: ptr<function, Surface>, albedo: ptr<function, vec3f>) {
    let abs_normal = abs((*surface).geometric_normal);
    // The odd factors keep a face at exactly 45° from flickering between two axes.
    let is_horizontal = abs_normal.y > 1.03 * max(abs_normal.x, abs_normal.z);
    let u_axis = select(vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), !is_horizontal && abs_normal.x > 1.02 * abs_normal.z);
    let v_axis = select(vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0), is_horizontal);
    let at = (*surface).position * material.pattern_per_m + material.pattern_origin;
    let texel = textureSampleBias(pattern_map, pattern_sampler, vec2(dot(at, u_axis), dot(at, v_axis)), -0.6);
    let pattern_color = texel.r * 2.0 * mix(vec3(1.0), material.accent, texel.a);
    *albedo *= mix(vec3(1.0), pattern_color, material.pattern_strength);
    let slope = (texel.gb * 2.0 - 1.0) * material.pattern_strength;
    (*surface).normal = normalize((*surface).normal - u_axis * slope.x - v_axis * slope.y);
}

fn lit(in: Varyings, base: vec3f, front: bool, towards_eye: vec3f) -> vec3f {
    let uv = in.uv_and_opacity.xy;
    var albedo = base;
    var metallic = material.metallic;
    var surface = Surface(in.position, normalize(in.normal), vec3(0.0), towards_eye, vec3(0.0), vec3(0.0), material.roughness, 1.0);
    var receiver = SunReceiver(in.sun_position_and_fade, in.sun_bias);
    surface.normal = surface.geometric_normal;
    if has(NORMAL_MAP) {
        surface.normal = mapped_normal(surface.geometric_normal, in.position, uv);
    }
    if has(DOUBLE_SIDED) && !front {
        surface.geometric_normal = -surface.geometric_normal;
        surface.normal = -surface.normal;
        receiver.bias = -receiver.bias;
    }
    if has(PATTERN) {
        apply_pattern(&surface, &albedo);
    }
    if has(METAL_MAP) {
        let texel = textureSample(metal_map, metal_sampler, uv);
        surface.roughness *= texel.g;
        metallic *= texel.b;
    }
    if has(OCCLUSION_MAP) {
        surface.occlusion = mix(1.0, textureSample(occlusion_map, occlusion_sampler, uv).r, material.occlusion_strength);
    }
    surface.roughness = clamp(surface.roughness, 0.07, 1.0);
    surface.diffuse = albedo * (1.0 - metallic);
    surface.f0 = mix(vec3(0.04), albedo, metallic);

    var emissive = in.emissive_and_glow.rgb;
    if has(EMISSIVE_MAP) {
        emissive *= textureSample(emissive_map, emissive_sampler, uv).rgb;
    }
    return shade(surface, sun_shadow(receiver)) + emissive;
}

// The opacity that the view's cutaway leaves. It is a cylinder from the subject toward the eye. It takes
// all that is overhead, and on the eye's side, all that is over waist height.
fn cutaway_opacity(eye: u32, position: vec3f) -> f32 {
    let offset = position - view.cutaway.xyz;
    let axis = to_eye(eye, view.cutaway.xyz);
    let is_near_side = dot(offset.xz, axis.xz) > 0.0;
    let is_high = offset.y > select(2.1, 1.2, is_near_side);
    let edge = saturate(length(offset - axis * dot(offset, axis)) - view.cutaway.w + 1.0);
    return select(1.0, edge, is_high && material.is_weapon == 0u);
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front: bool, @builtin(view_index) view_index: u32) -> @location(0) vec4f {
    let eye = eye_index(view_index);
    var base = in.color;
    if has(BASE_MAP) {
        base *= textureSample(base_map, base_sampler, in.uv_and_opacity.xy);
    }
    let towards_eye = to_eye(eye, in.position);
    var light = base.rgb;
    if !has(UNLIT) {
        light = lit(in, base.rgb, front, towards_eye);
    }
    light += base.rgb * in.emissive_and_glow.w;
    light = mix(view.fog + sun_haze(-towards_eye), light, fog_transmittance(eye, in.position));

    // Discard last, because derivatives are undefined after a neighbouring pixel is discarded.
    var opacity = in.uv_and_opacity.z;
    if has(DITHERED) || has(BLENDED) {
        opacity *= cutaway_opacity(eye, in.position);
    }
    if has(MASKED) && base.a < material.cutoff {
        discard;
    }
    if has(DITHERED) && opacity < dither_threshold(in.clip.xy) {
        discard;
    }
    return scene_output(light, select(1.0, base.a * opacity, has(BLENDED)));
}
