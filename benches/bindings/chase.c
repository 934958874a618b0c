// The chase camera of benches/bindings.rs, through the C API in Unity's space. Its arguments are a
// rig's text and a number of frames. It prints the nanoseconds for each frame, and the camera's
// last distance from the origin.

// For `clock_gettime`.
#define _POSIX_C_SOURCE 199309L // NOLINT(bugprone-reserved-identifier)

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "sightline.h"

enum { LAP = 1024 };

static double now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

int main(int argc, char **argv) {
    SightlineRig *rig = NULL;
    SightlineBrain *brain = NULL;
    if (argc != 3 || sightline_rig_from_toml(argv[1], &rig) ||
        sightline_brain_new(rig, SIGHTLINE_SPACE_UNITY, &brain)) {
        return EXIT_FAILURE;
    }
    static double dts[LAP];
    static SightlineVec3 positions[LAP];
    for (int index = 0; index < LAP; index++) {
        const double angle = index * 8 * atan(1) / LAP;
        dts[index] = 0.016 + 0.002 * sin(angle * 97);
        positions[index] = (SightlineVec3){20 * cos(angle), 0, -20 * sin(angle)};
    }

    const long frames = atol(argv[2]);
    SightlineTarget player = sightline_target();
    SightlineFrame frame = sightline_frame(0);
    SightlineView view = {.size = sizeof view};
    double start = 0;
    // The first round warms up.
    for (int round = 0; round < 2; round++) {
        start = now_ns();
        for (long number = 0; number < frames; number++) {
            player.position = positions[number % LAP];
            frame.dt = dts[number % LAP];
            if (sightline_brain_set_target(brain, "player", &player) ||
                sightline_brain_update(brain, &frame, NULL, &view)) {
                return EXIT_FAILURE;
            }
        }
    }
    const double ns = (now_ns() - start) / (double)frames;
    printf("%f %.12f\n", ns, hypot(hypot(view.position.x, view.position.y), view.position.z));
    sightline_brain_free(brain);
    sightline_rig_free(rig);
    return EXIT_SUCCESS;
}
