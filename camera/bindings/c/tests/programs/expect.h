// Assertions, and a rig whose views can be worked out by hand.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sightline.h"

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == SIGHTLINE_OK)
#define NEAR(found, wanted) EXPECT(fabs((found) - (wanted)) < 1e-9)
#define SAME(found, wanted) EXPECT(strcmp(found, wanted) == 0)
#define AT(point, x_, y_, z_)                                                                      \
    EXPECT(hypot(hypot((point).x - (x_), (point).y - (y_)), (point).z - (z_)) < 1e-6)

static inline void expect(bool is_true, const char *text, int line) {
    if (!is_true) {
        fprintf(stderr, "line %d: %s\nThe last error: %s\n", line, text, sightline_last_error());
        abort();
    }
}

// `main` faces forward from 1 m to the right of its target, 2 m above it and 5 m behind. In
// Unreal's space that is (-500, 100, 200).
static const char RIG[] = "default_blend = { seconds = 1, curve = 'linear' }\n"
                          "limits = [{ kind = 'fade', opacity = 0.25 }]\n"
                          "[cameras.main]\n"
                          "follow = 'player'\n"
                          "lens = { vfov_deg = 90, near = 1, far = 101 }\n"
                          "body = { kind = 'follow', offset = [1, 2, 5] }\n"
                          "aim = { kind = 'fixed' }\n"
                          "[cameras.boom]\n"
                          "priority = -1\n"
                          "follow = 'player'\n"
                          "look = { start_deg = [0, 0] }\n"
                          "body = { kind = 'orbit', distance = 4 }\n"
                          "limits = [{ kind = 'collide', radius = 0.25 }]\n"
                          "[cameras.film]\n"
                          "priority = -1\n"
                          "body = { kind = 'fixed' }\n"
                          "lens_stages = [{ kind = 'clip' }]\n";

// It rises from 2 m to 6 m in 2 s.
static const char CLIP[] =
    "{\"id\": \"rise\", \"duration_seconds\": 2, \"colour\": 1, \"tracks\": ["
    "{\"channel\": \"y\", \"keyframes\": "
    "[{\"time\": 0, \"value\": 2}, {\"time\": 2, \"value\": 6}]}]}";
