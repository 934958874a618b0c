// Plays commands through the C++ header. Its arguments are a rig's text and a space.

#include "command.h"
#include "sightline.hpp"

using sightline::Hit;
using sightline::Layer;
using sightline::Vec3;

class Physics : public sightline::World {
    static std::optional<Hit> answer() {
        Hit hit{};
        return answered_hit(&hit) ? std::optional(hit) : std::nullopt;
    }
    std::optional<Hit> sweep(Vec3 from, Vec3 to, double radius, Layer layer) const override {
        ask("sweep", from, to, radius, layer);
        return answer();
    }
    std::optional<Hit> overlap(Vec3 center, double radius, Layer layer) const override {
        ask("overlap", center, center, radius, layer);
        return answer();
    }
    uint32_t fadeables(Vec3 from, Vec3 to, double radius, uint64_t *ids,
                       uint32_t /*capacity*/) const override {
        ask("fadeables", from, to, radius, SIGHTLINE_LAYER_FADEABLE);
        return answered_ids(ids);
    }
};

static void play(sightline::Brain &brain, sightline::Override &pushed) {
    if (is("target")) {
        brain.set_target(name, *targets());
    } else if (is("remove")) {
        brain.remove_target(name);
    } else if (is("state")) {
        brain.set_state(name, numbers[0] != 0);
    } else if (is("signal")) {
        brain.set_signal(name, numbers[0]);
    } else if (is("group")) {
        brain.set_group(name, targets(), count / TARGET_NUMBERS);
    } else if (is("zone")) {
        brain.set_zone(name, box(), 1);
    } else if (is("bounds")) {
        brain.set_bounds(name, points(), count / 3);
    } else if (is("path")) {
        brain.set_path(name, points(), count / 3);
    } else if (is("up")) {
        brain.set_up(vec3(numbers));
    } else if (is("safe_area")) {
        brain.set_safe_area(safe_area());
    } else if (is("warp")) {
        brain.warp(name, vec3(numbers));
    } else if (is("correct")) {
        brain.correct(name, vec3(numbers));
    } else if (is("shift_origin")) {
        brain.shift_origin(vec3(numbers));
    } else if (is("trauma")) {
        brain.add_trauma(numbers[0]);
    } else if (is("recoil")) {
        brain.add_recoil(numbers[0], numbers[1]);
    } else if (is("priority")) {
        brain.set_priority(name, static_cast<int32_t>(numbers[0]));
    } else if (is("enabled")) {
        brain.set_enabled(name, numbers[0] != 0);
    } else if (is("impulse")) {
        brain.add_impulse(impulse());
    } else if (is("push")) {
        pushed = brain.push(name);
    } else if (is("pop")) {
        pushed = {};
    } else if (is("comfort")) {
        brain.set_comfort(changed(brain.comfort()));
    } else {
        const Physics world;
        const sightline::View &view = brain.update(frame(), &world);
        print_view(brain.camera(), &view);
    }
}

int main(int, char **argv) try {
    const auto space = static_cast<SightlineSpace>(std::stoi(argv[2]));
    sightline::Brain brain(sightline::Rig::from_toml(argv[1]), space);
    sightline::Override pushed;
    while (read_command()) {
        play(brain, pushed);
    }
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
