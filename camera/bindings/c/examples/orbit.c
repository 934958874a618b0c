// An orbit camera that keeps out of a wall, in C99 with no engine. A player walks along the wall
// while the mouse turns the camera toward it.
//
//     cc -std=c99 -Iinclude examples/orbit.c lib/libsightline.a -lm -o orbit && ./orbit

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "sightline.h"

static const char RIG[] = "[cameras.orbit]\n"
                          "follow = 'player'\n"
                          "goal = [{ kind = 'pivot', height = 1.5 }]\n"
                          "body = { kind = 'orbit', distance = 4, damping_s = 0.2 }\n"
                          "limits = [{ kind = 'collide' }]\n";

// Your engine's sphere cast goes here. This world is solid wherever x is less than `*user`.
static bool sweep(void *user, SightlineVec3 from, SightlineVec3 to, double radius,
                  SightlineLayer layer, SightlineHit *hit) {
    const double contact_x = *(const double *)user + radius;
    if (layer == SIGHTLINE_LAYER_FADEABLE || to.x >= contact_x || to.x >= from.x) {
        return false;
    }
    const double length = hypot(hypot(to.x - from.x, to.y - from.y), to.z - from.z);
    hit->distance = length * fmax(from.x - contact_x, 0) / (from.x - to.x);
    hit->normal = (SightlineVec3){1, 0, 0};
    return true;
}

static void require(SightlineStatus status) {
    if (status != SIGHTLINE_OK) {
        fprintf(stderr, "%s\n", sightline_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    SightlineRig *rig = NULL;
    SightlineBrain *brain = NULL;
    require(sightline_rig_from_toml(RIG, &rig));
    require(sightline_brain_new(rig, SIGHTLINE_SPACE_GLTF, &brain));
    sightline_rig_free(rig);

    double wall_x = -2;
    const SightlineWorld world = {.size = sizeof world, .user = &wall_x, .sweep = sweep};
    SightlineTarget player = sightline_target();
    player.velocity.z = -1.5;

    for (int number = 0; number < 120; number++) {
        SightlineFrame frame = sightline_frame(1.0 / 60);
        frame.mouse.x = 15;
        player.position.z += player.velocity.z * frame.dt;

        SightlineView view = {.size = sizeof view};
        require(sightline_brain_set_target(brain, "player", &player));
        require(sightline_brain_update(brain, &frame, &world, &view));
        if (number % 10 == 0) {
            printf("camera at %.2f %.2f %.2f\n", view.position.x, view.position.y, view.position.z);
        }
    }
    sightline_brain_free(brain);
    return EXIT_SUCCESS;
}
