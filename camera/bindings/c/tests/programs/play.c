// Plays commands through the C API. Its arguments are a rig's text and a space.

#include "command.h"
#include "expect.h"

static bool sweep(void *user, SightlineVec3 from, SightlineVec3 to, double radius,
                  SightlineLayer layer, SightlineHit *hit) {
    (void)user;
    ask("sweep", from, to, radius, layer);
    return answered_hit(hit);
}

static bool overlap(void *user, SightlineVec3 center, double radius, SightlineLayer layer,
                    SightlineHit *hit) {
    (void)user;
    ask("overlap", center, center, radius, layer);
    return answered_hit(hit);
}

static uint32_t fadeables(void *user, SightlineVec3 from, SightlineVec3 to, double radius,
                          uint64_t *ids, uint32_t capacity) {
    (void)user, (void)capacity;
    ask("fadeables", from, to, radius, SIGHTLINE_LAYER_FADEABLE);
    return answered_ids(ids);
}

static void play(SightlineBrain *brain) {
    static SightlineOverride *pushed;
    if (is("target")) {
        OK(sightline_brain_set_target(brain, name, targets()));
    } else if (is("remove")) {
        OK(sightline_brain_remove_target(brain, name));
    } else if (is("state")) {
        OK(sightline_brain_set_state(brain, name, numbers[0] != 0));
    } else if (is("signal")) {
        OK(sightline_brain_set_signal(brain, name, numbers[0]));
    } else if (is("group")) {
        OK(sightline_brain_set_group(brain, name, targets(), count / TARGET_NUMBERS));
    } else if (is("zone")) {
        OK(sightline_brain_set_zone(brain, name, box(), 1));
    } else if (is("bounds")) {
        OK(sightline_brain_set_bounds(brain, name, points(), count / 3));
    } else if (is("path")) {
        OK(sightline_brain_set_path(brain, name, points(), count / 3));
    } else if (is("up")) {
        OK(sightline_brain_set_up(brain, vec3(numbers)));
    } else if (is("safe_area")) {
        OK(sightline_brain_set_safe_area(brain, safe_area()));
    } else if (is("warp")) {
        OK(sightline_brain_warp(brain, name, vec3(numbers)));
    } else if (is("correct")) {
        OK(sightline_brain_correct(brain, name, vec3(numbers)));
    } else if (is("shift_origin")) {
        OK(sightline_brain_shift_origin(brain, vec3(numbers)));
    } else if (is("trauma")) {
        OK(sightline_brain_add_trauma(brain, numbers[0]));
    } else if (is("recoil")) {
        OK(sightline_brain_add_recoil(brain, numbers[0], numbers[1]));
    } else if (is("priority")) {
        OK(sightline_brain_set_priority(brain, name, (int32_t)numbers[0]));
    } else if (is("enabled")) {
        OK(sightline_brain_set_enabled(brain, name, numbers[0] != 0));
    } else if (is("impulse")) {
        const SightlineImpulse push = impulse();
        OK(sightline_brain_add_impulse(brain, &push));
    } else if (is("push")) {
        OK(sightline_brain_push(brain, name, &pushed));
    } else if (is("pop")) {
        OK(sightline_override_free(pushed));
    } else if (is("comfort")) {
        SightlineComfort comfort = {.size = sizeof comfort};
        OK(sightline_brain_comfort(brain, &comfort));
        comfort = changed(comfort);
        OK(sightline_brain_set_comfort(brain, &comfort));
    } else {
        const SightlineFrame input = frame();
        const SightlineWorld world = {sizeof world, NULL, sweep, overlap, fadeables};
        SightlineView view = {.size = sizeof view};
        const char *camera = NULL;
        OK(sightline_brain_update(brain, &input, &world, &view));
        OK(sightline_brain_camera(brain, &camera));
        print_view(camera, &view);
    }
}

int main(int argc, char **argv) {
    SightlineRig *rig = NULL;
    SightlineBrain *brain = NULL;
    EXPECT(argc == 3);
    OK(sightline_rig_from_toml(argv[1], &rig));
    OK(sightline_brain_new(rig, (SightlineSpace)atoi(argv[2]), &brain));
    while (read_command()) {
        play(brain);
    }
    OK(sightline_brain_free(brain));
    OK(sightline_rig_free(rig));
    return 0;
}
