// Spawns and simulates debris. The `motion` module of `sightline-sim` has the same simulation on
// the CPU, and a test checks that they agree.

// Mirrors `StepConstants`.
struct StepConstants {
    axis: vec3f,
    spin_rad_s: f32,
    outward: vec2f,
    axial: vec2f,
    life_s: vec2f,
    radius_m: f32,
    max_speed: f32,
    size_m: f32,
    gravity: f32,
    drag_per_s: f32,
    floor_m: f32,
    dt: f32,
    seed: u32,
    count: u32,
    // If not 0, spawn the piece again instead of continuing from the current state.
    spawn: u32,
    // x: the ticks to simulate before storing the previous state. y: the ticks from there to the
    // current state.
    ticks: vec2u,
}

var<immediate> shatter: StepConstants;
@group(2) @binding(0) var<storage, read_write> traits: array<Traits>;
@group(2) @binding(1) var<storage, read_write> previous: array<State>;
@group(2) @binding(2) var<storage, read_write> current: array<State>;

const BOUNCE = vec3(0.6, -0.35, 0.6);
const MAX_TUMBLE_RAD_S = 9.0;

var<private> rng_state: u32;

fn hash(start: u32) -> u32 {
    var bits = start + 0x9E3779B9u;
    bits = (bits ^ (bits >> 16u)) * 0x85EBCA6Bu;
    bits = (bits ^ (bits >> 13u)) * 0xC2B2AE35u;
    return bits ^ (bits >> 16u);
}

fn random() -> f32 {
    rng_state = hash(rng_state);
    return f32(rng_state >> 8u) / 16777216.0;
}

fn random_in(ends: vec2f) -> f32 {
    return ends.x + (ends.y - ends.x) * random();
}

fn random_direction() -> vec3f {
    let x = random() + random();
    let y = random() + random();
    let z = random() + random();
    return normalize(vec3(x, y, z) - 1.0 + 1e-6);
}

fn spawn(index: u32) -> State {
    rng_state = hash(index ^ hash(shatter.seed));
    let direction = random_direction();
    let position = direction * (shatter.radius_m * sqrt(random()));
    let outward = normalize(position - shatter.axis * dot(position, shatter.axis) + 1e-6);
    var velocity = cross(shatter.axis, position) * shatter.spin_rad_s;
    velocity += outward * random_in(shatter.outward);
    velocity += shatter.axis * random_in(shatter.axial);
    velocity *= min(shatter.max_speed / max(length(velocity), 1e-6), 1.0);
    let life_s = random_in(shatter.life_s);

    // Cubing the random number makes most pieces small. Each axis has its own scale.
    let bulk = random();
    let size_m = shatter.size_m * (0.25 + 0.75 * bulk * bulk * bulk) * vec3(1.0, random_in(vec2(0.2, 0.8)), random_in(vec2(0.5, 1.0)));
    traits[index] = Traits(random_direction(), life_s, size_m, random());
    return State(position, 6.0 * random(), velocity, MAX_TUMBLE_RAD_S * random());
}

fn simulate(start: State, ticks: u32) -> State {
    var piece = start;
    for (var tick = 0u; tick < ticks; tick++) {
        let before = piece.velocity;
        piece.velocity = (before - vec3(0.0, shatter.gravity * shatter.dt, 0.0)) / (1.0 + shatter.drag_per_s * shatter.dt);
        piece.position += (before + piece.velocity) * (shatter.dt / 2.0);
        piece.tumble_rad += piece.tumble_rad_s * shatter.dt;
        if piece.position.y < shatter.floor_m {
            piece.position.y = shatter.floor_m;
            piece.velocity *= BOUNCE;
            piece.tumble_rad_s *= BOUNCE.x;
        }
    }
    return piece;
}

// 128 is the largest workgroup that Vulkan guarantees, and it lets the most pieces fit in one
// dispatch.
@compute @workgroup_size(128)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= shatter.count {
        return;
    }
    var piece: State;
    if shatter.spawn != 0u {
        piece = spawn(id.x);
    } else {
        piece = current[id.x];
    }
    piece = simulate(piece, shatter.ticks.x);
    previous[id.x] = piece;
    current[id.x] = simulate(piece, shatter.ticks.y);
}
