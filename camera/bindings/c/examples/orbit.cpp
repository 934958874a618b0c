// An orbit camera that keeps out of a wall, in C++17 with no engine. A player walks along the wall
// while the mouse turns the camera toward it.
//
//     c++ -std=c++17 -Iinclude examples/orbit.cpp lib/libsightline.a -o orbit && ./orbit

#include <cmath>
#include <cstdio>

#include "sightline.hpp"

using sightline::Hit;
using sightline::Vec3;

constexpr const char *RIG = R"(
    [cameras.orbit]
    follow = "player"
    goal = [{ kind = "pivot", height = 1.5 }]
    body = { kind = "orbit", distance = 4, damping_s = 0.2 }
    limits = [{ kind = "collide" }]
)";

// Your engine's sphere cast goes here. This world is solid wherever x is less than -2.
class Wall : public sightline::World {
    std::optional<Hit> sweep(Vec3 from, Vec3 to, double radius,
                             sightline::Layer layer) const override {
        const double contact_x = -2 + radius;
        if (layer == SIGHTLINE_LAYER_FADEABLE || to.x >= contact_x || to.x >= from.x) {
            return std::nullopt;
        }
        const double length = std::hypot(to.x - from.x, to.y - from.y, to.z - from.z);
        return Hit{length * std::fmax(from.x - contact_x, 0) / (from.x - to.x), {1, 0, 0}};
    }
};

int main() try {
    sightline::Brain brain(sightline::Rig::from_toml(RIG), SIGHTLINE_SPACE_GLTF);
    const Wall world;
    sightline::Target player = sightline_target();
    player.velocity.z = -1.5;

    for (int number = 0; number < 120; number++) {
        sightline::Frame frame = sightline_frame(1.0 / 60);
        frame.mouse.x = 15;
        player.position.z += player.velocity.z * frame.dt;

        brain.set_target("player", player);
        const Vec3 camera = brain.update(frame, &world).position;
        if (number % 10 == 0) {
            std::printf("camera at %.2f %.2f %.2f\n", camera.x, camera.y, camera.z);
        }
    }
    return 0;
} catch (const sightline::Error &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
