// Releases and steps debris. `motion::Piece` does the same on the CPU, and a test holds them together.

// Mirrors `StepConstants`.
struct Step {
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
    // Whether to start from the release, and not from the current state.
    release: u32,
    // The ticks up to the state that is kept as the previous one, and from there to the current one.
    ticks: vec2u,
}

var<immediate> shatter: Step;
@group(2) @binding(0) var<storage, read_write> traits: array<Traits>;
@group(2) @binding(1) var<storage, read_write> previous: array<State>;
@group(2) @binding(2) var<storage, read_write> current: array<State>;

const BOUNCE = vec3(0.6, -0.35, 0.6);
const FASTEST_TUMBLE_RAD_S = 9.0;

var<private> dice: u32;

fn mix_bits(start: u32) -> u32 {
    var bits = start + 0x9E3779B9u;
    bits = (bits ^ (bits >> 16u)) * 0x85EBCA6Bu;
    bits = (bits ^ (bits >> 13u)) * 0xC2B2AE35u;
    return bits ^ (bits >> 16u);
}

fn roll() -> f32 {
    dice = mix_bits(dice);
    return f32(dice >> 8u) / 16777216.0;
}

fn between(ends: vec2f) -> f32 {
    return ends.x + (ends.y - ends.x) * roll();
}

fn direction() -> vec3f {
    let x = roll() + roll();
    let y = roll() + roll();
    let z = roll() + roll();
    return normalize(vec3(x, y, z) - 1.0 + 1e-6);
}

fn release(index: u32) -> State {
    dice = mix_bits(index ^ mix_bits(shatter.seed));
    let way = direction();
    let position = way * (shatter.radius_m * sqrt(roll()));
    let outward = normalize(position - shatter.axis * dot(position, shatter.axis) + 1e-6);
    var velocity = cross(shatter.axis, position) * shatter.spin_rad_s;
    velocity += outward * between(shatter.outward);
    velocity += shatter.axis * between(shatter.axial);
    velocity *= min(shatter.max_speed / max(length(velocity), 1e-6), 1.0);
    let life_s = between(shatter.life_s);

    // Most pieces are small, and all are flatter one way than another.
    let bulk = roll();
    let size_m = shatter.size_m * (0.25 + 0.75 * bulk * bulk * bulk) * vec3(1.0, between(vec2(0.2, 0.8)), between(vec2(0.5, 1.0)));
    traits[index] = Traits(direction(), life_s, size_m, roll());
    return State(position, 6.0 * roll(), velocity, FASTEST_TUMBLE_RAD_S * roll());
}

fn run(start: State, ticks: u32) -> State {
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

// 128 is the largest group that Vulkan guarantees, and lets the most pieces fit one dispatch.
@compute @workgroup_size(128)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= shatter.count {
        return;
    }
    var piece: State;
    if shatter.release != 0u {
        piece = release(id.x);
    } else {
        piece = current[id.x];
    }
    piece = run(piece, shatter.ticks.x);
    previous[id.x] = piece;
    current[id.x] = run(piece, shatter.ticks.y);
}
