// One piece of debris, as both the compute step and the draw read it.

struct State {
    position: vec3f,
    tumble_rad: f32,
    velocity: vec3f,
    tumble_rad_s: f32,
}

// What never changes.
struct Traits {
    tumble_axis: vec3f,
    life_s: f32,
    size_m: vec3f,
    shade: f32,
}
