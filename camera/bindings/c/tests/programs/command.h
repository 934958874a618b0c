// Reads the commands that tests/bindings/commands.rs writes, for play.c and play.cpp.

#include <stdio.h>
#include <string.h>

#include "sightline.h"

enum { TARGET_NUMBERS = 15, MAX_ITEMS = 8 };

static char verb[32], name[32], carrier[32];
static double numbers[TARGET_NUMBERS * MAX_ITEMS];
static unsigned count;

static bool read_command(void) {
    if (scanf("%31s %31s %31s %u", verb, name, carrier, &count) != 4) {
        return false;
    }
    for (unsigned index = 0; index < count; index++) {
        if (index >= TARGET_NUMBERS * MAX_ITEMS || scanf("%lf", &numbers[index]) != 1) {
            return false;
        }
    }
    return true;
}

static bool is(const char *word) { return strcmp(verb, word) == 0; }

static SightlineVec3 vec3(const double *n) {
    const SightlineVec3 vector = {n[0], n[1], n[2]};
    return vector;
}

static SightlineQuat quat(const double *n) {
    const SightlineQuat rotation = {n[0], n[1], n[2], n[3]};
    return rotation;
}

static const SightlineTarget *targets(void) {
    static SightlineTarget list[MAX_ITEMS];
    for (size_t index = 0; index < count / TARGET_NUMBERS; index++) {
        const double *n = numbers + index * TARGET_NUMBERS;
        SightlineTarget *target = &list[index];
        *target = sightline_target();
        target->position = vec3(n);
        target->rotation = quat(n + 3);
        target->velocity = vec3(n + 7);
        target->height = n[10];
        target->radius = n[11];
        target->grounded = n[12] != 0;
        target->weight = n[13];
        target->id = (uint64_t)n[14];
        target->carrier = carrier[0] == '-' ? NULL : carrier;
    }
    return list;
}

static const SightlineVec3 *points(void) {
    static SightlineVec3 list[MAX_ITEMS];
    for (size_t index = 0; index < count / 3; index++) {
        list[index] = vec3(numbers + 3 * index);
    }
    return list;
}

static const SightlineCuboid *box(void) {
    static SightlineCuboid cuboid;
    cuboid.center = vec3(numbers);
    cuboid.lengths = vec3(numbers + 3);
    cuboid.rotation = quat(numbers + 6);
    return &cuboid;
}

static SightlineSafeArea safe_area(void) {
    const SightlineSafeArea area = {numbers[0], numbers[1], numbers[2], numbers[3]};
    return area;
}

static SightlineImpulse impulse(void) {
    SightlineImpulse result = sightline_impulse();
    result.kick = vec3(numbers);
    result.source = vec3(numbers + 3);
    result.seconds = numbers[6];
    result.range = numbers[7];
    result.envelope = (SightlineEnvelope)(int)numbers[8];
    return result;
}

static SightlineComfort changed(SightlineComfort comfort) {
    comfort.sensitivity = numbers[0];
    comfort.invert_y = numbers[1] != 0;
    comfort.fov_offset_deg = numbers[2];
    return comfort;
}

static SightlineFrame frame(void) {
    SightlineFrame result = sightline_frame(numbers[0]);
    result.time_scale = numbers[1];
    result.aspect = numbers[2];
    result.stick.x = numbers[3];
    result.stick.y = numbers[4];
    result.mouse.x = numbers[5];
    result.mouse.y = numbers[6];
    result.zoom = numbers[7];
    result.movement.x = numbers[8];
    result.movement.y = numbers[9];
    result.rise = numbers[10];
    result.roll = numbers[11];
    result.has_cursor = numbers[12] != 0;
    result.cursor.x = numbers[13];
    result.cursor.y = numbers[14];
    return result;
}

static void print_point(SightlineVec3 v) { printf(" %.17g %.17g %.17g", v.x, v.y, v.z); }

// Asks tests/bindings/physics.rs, and reads its answer into `numbers`.
static void ask(const char *kind, SightlineVec3 from, SightlineVec3 to, double radius,
                SightlineLayer layer) {
    printf("? %s %d %.17g", kind, (int)layer, radius);
    print_point(from);
    print_point(to);
    printf("\n");
    fflush(stdout);
    read_command();
}

static bool answered_hit(SightlineHit *hit) {
    hit->distance = numbers[0];
    hit->normal = vec3(numbers + 1);
    return count > 0;
}

static uint32_t answered_ids(uint64_t *ids) {
    for (unsigned index = 0; index < count; index++) {
        ids[index] = (uint64_t)numbers[index];
    }
    return count;
}

static void print_view(const char *camera, const SightlineView *view) {
    const SightlineQuat q = view->rotation;
    printf("%s", camera);
    print_point(view->position);
    printf(" %.17g %.17g %.17g %.17g %.17g %d", q.x, q.y, q.z, q.w, view->vfov_deg, view->cut);
    print_point(view->listener_position);
    print_point(view->listener_velocity);
    print_point(view->aim_point);
    printf(" %u\n", view->faded_count);
    fflush(stdout);
}
