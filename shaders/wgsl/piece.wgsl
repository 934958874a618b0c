// The data of one piece of debris, shared by the compute and vertex shaders.

struct State {
    position: vec3f,
    tumble_rad: f32,
    velocity: vec3f,
    tumble_rad_s: f32,
}

// Constant for the piece's whole life.
struct Traits {
    tumble_axis: vec3f,
    life_s: f32,
    size_m: vec3f,
    shade: f32,
}
