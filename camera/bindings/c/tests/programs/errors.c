// Bad input gives an error and a message, and changes nothing. Structs of other versions work.

#include <stddef.h>

#include "expect.h"

#define FAILS(call, status, words)                                                                 \
    EXPECT((call) == SIGHTLINE_ERROR_##status && strstr(sightline_last_error(), words))

static SightlineRig *rig;
static SightlineBrain *brain;

static SightlineView update(void) {
    const SightlineFrame frame = sightline_frame(0.1);
    SightlineView view = {.size = sizeof view};
    OK(sightline_brain_update(brain, &frame, NULL, &view));
    return view;
}

static void null_pointers(void) {
    const SightlineTarget target = sightline_target();
    const SightlineFrame frame = sightline_frame(0.1);
    const SightlineWorld no_sweep = {.size = sizeof no_sweep};
    SightlineView view = {.size = sizeof view};
    SightlineRig *other = rig;
    FAILS(sightline_rig_from_toml(NULL, &other), NULL_POINTER, "`text` is null");
    EXPECT(other == NULL);
    FAILS(sightline_rig_from_toml(RIG, NULL), NULL_POINTER, "`rig`");
    FAILS(sightline_brain_swap_rig(brain, NULL), NULL_POINTER, "`rig`");
    FAILS(sightline_brain_set_target(NULL, "player", &target), NULL_POINTER, "`brain`");
    FAILS(sightline_brain_set_target(brain, NULL, &target), NULL_POINTER, "`name`");
    FAILS(sightline_brain_set_target(brain, "player", NULL), NULL_POINTER, "`target`");
    FAILS(sightline_brain_set_group(brain, "party", NULL, 1), NULL_POINTER, "`members`");
    FAILS(sightline_brain_set_path(brain, "rail", NULL, 1), NULL_POINTER, "`points`");
    FAILS(sightline_brain_update(brain, NULL, NULL, &view), NULL_POINTER, "`frame`");
    FAILS(sightline_brain_update(brain, &frame, NULL, NULL), NULL_POINTER, "`view`");
    FAILS(sightline_brain_update(brain, &frame, &no_sweep, &view), NULL_POINTER, "`world.sweep`");
    FAILS(sightline_brain_view_matrix(brain, NULL), NULL_POINTER, "`matrix`");
    FAILS(sightline_brain_set_clip(brain, NULL, 0), NULL_POINTER, "`clip`");
    FAILS(sightline_trace_write(NULL, brain, 0), NULL_POINTER, "`trace`");
    OK(sightline_brain_set_group(brain, "party", NULL, 0));
    OK(sightline_rig_free(NULL));
    OK(sightline_brain_free(NULL));
    OK(sightline_trace_close(NULL));
}

static void bad_text(void) {
    SightlineRig *other = NULL;
    SightlineClip *clip = NULL;
    SightlineOverride *pushed = NULL;
    FAILS(sightline_brain_set_state(brain, "caf\xe9", true), BAD_UTF8, "not UTF-8, at byte 3");
    OK(sightline_brain_set_state(brain, "caf\xc3\xa9", true));
    FAILS(sightline_rig_from_toml("\xff\xfe[", &other), BAD_UTF8, "`text`");
    FAILS(sightline_rig_from_toml("[cameras.a]\nfolow = 'b'", &other), BAD_TEXT, "line 2");
    FAILS(sightline_rig_builtin("adventur", &other), NOT_FOUND, "adventure");
    FAILS(sightline_clip_from_json("{", "clip", NULL, &clip), BAD_TEXT, "line 1");
    FAILS(sightline_brain_push(brain, "flim", &pushed), NOT_FOUND, "flim");
    OK(sightline_rig_from_toml("\xef\xbb\xbf[cameras.a]\r\nbody = { kind = 'fixed' }\r\n", &other));
    OK(sightline_rig_free(other));
}

static void bad_numbers(double bad) {
    const SightlineVec3 point = {0, bad, 0};
    SightlineView view = {.size = sizeof view};
    SightlineTarget targets[2] = {sightline_target(), sightline_target()};
    targets[1].position = point;
    FAILS(sightline_brain_set_target(brain, "player", &targets[1]), BAD_VALUE,
          "`player`: `position`");
    FAILS(sightline_brain_set_group(brain, "party", targets, 2), BAD_VALUE, "`members[1]`");
    FAILS(sightline_brain_set_signal(brain, "speed", bad), BAD_VALUE, "`speed`");
    FAILS(sightline_brain_set_bounds(brain, "level", &point, 1), BAD_VALUE, "`corners[0]`");
    FAILS(sightline_brain_set_up(brain, point), BAD_VALUE, "`up`");
    FAILS(sightline_brain_set_safe_area(brain, (SightlineSafeArea){0, 0, bad, 0}), BAD_VALUE,
          "`area`");
    FAILS(sightline_brain_warp(brain, "player", point), BAD_VALUE, "`by`");
    FAILS(sightline_brain_shift_origin(brain, point), BAD_VALUE, "`by`");
    FAILS(sightline_brain_add_trauma(brain, bad), BAD_VALUE, "`trauma`");
    FAILS(sightline_brain_add_recoil(brain, 0, bad), BAD_VALUE, "`up_deg`");

    // Every number of a frame.
    for (size_t offset = offsetof(SightlineFrame, dt); offset < sizeof(SightlineFrame);
         offset += sizeof bad) {
        SightlineFrame frame = sightline_frame(0.1);
        frame.has_cursor = true;
        memcpy((char *)&frame + offset, &bad, sizeof bad);
        FAILS(sightline_brain_update(brain, &frame, NULL, &view), BAD_VALUE, "`frame.");
    }
    // Every number of a target.
    for (size_t offset = offsetof(SightlineTarget, position);
         offset < offsetof(SightlineTarget, carrier); offset += sizeof bad) {
        SightlineTarget target = sightline_target();
        memcpy((char *)&target + offset, &bad, sizeof bad);
        FAILS(sightline_brain_set_target(brain, "player", &target), BAD_VALUE, "`player`");
    }
}

static void values_out_of_range(void) {
    const SightlineFrame backwards = sightline_frame(-1);
    SightlineView view = {.size = sizeof view};
    SightlineEvent event = {.size = sizeof event};
    SightlineTarget zeroed = {.size = sizeof zeroed};
    SightlineBrain *other = NULL;
    FAILS(sightline_brain_update(brain, &backwards, NULL, &view), BAD_VALUE, "0 or more");
    FAILS(sightline_brain_set_target(brain, "player", &zeroed), BAD_VALUE, "unit length");
    FAILS(sightline_brain_new(rig, (SightlineSpace)7, &other), BAD_VALUE, "`space` is 7");
    FAILS(sightline_brain_event(brain, 9, &event), NOT_FOUND, "`index` is 9");
}

static void other_versions(void) {
    const SightlineFrame frame = sightline_frame(0.1);
    SightlineView unset = {0};
    FAILS(sightline_brain_update(brain, &frame, NULL, &unset), BAD_SIZE, "`view.size` is 0");

    SightlineTarget target = sightline_target();
    target.size = offsetof(SightlineTarget, rotation);
    target.position.x = 10;
    void *old_target = malloc(target.size);
    OK(sightline_brain_set_target(brain, "player", memcpy(old_target, &target, target.size)));
    free(old_target);

    SightlineView old_view;
    memset(&old_view, 0x55, sizeof old_view);
    old_view.size = offsetof(SightlineView, rotation);
    OK(sightline_brain_update(brain, &frame, NULL, &old_view));
    AT(old_view.position, 11, 2, 5);
    EXPECT(old_view.size == offsetof(SightlineView, rotation));
    for (size_t offset = old_view.size; offset < sizeof old_view; offset++) {
        EXPECT(((unsigned char *)&old_view)[offset] == 0x55);
    }

    struct {
        SightlineFrame known;
        double added;
    } new_frame = {frame, 0};
    struct {
        SightlineView known;
        double added;
    } new_view = {{.size = sizeof new_view}, 7};
    new_frame.known.size = sizeof new_frame;
    OK(sightline_brain_update(brain, &new_frame.known, NULL, &new_view.known));
    AT(new_view.known.position, 11, 2, 5);
    NEAR(new_view.added, 0);
    new_frame.added = 1;
    FAILS(sightline_brain_update(brain, &new_frame.known, NULL, &new_view.known), BAD_SIZE,
          "update the library");
}

static bool misbehave(void *calls, SightlineVec3 from, SightlineVec3 to, double radius,
                      SightlineLayer layer, SightlineHit *hit) {
    (void)from, (void)to, (void)radius, (void)layer;
    FAILS(sightline_brain_set_state(brain, "aim", true), BUSY, "its own world query");
    FAILS(sightline_brain_free(brain), BUSY, "its own world query");
    ++*(int *)calls;
    hit->distance = NAN;
    return true;
}

static void bad_callbacks(void) {
    int calls = 0;
    const SightlineWorld world = {.size = sizeof world, .user = &calls, .sweep = misbehave};
    const SightlineFrame frame = sightline_frame(2);
    SightlineView view = {.size = sizeof view};
    OK(sightline_brain_set_priority(brain, "boom", 1));
    FAILS(sightline_brain_update(brain, &frame, &world, &view), BAD_VALUE, "sweep: `hit.distance`");
    EXPECT(calls > 0 && isfinite(view.position.z));
}

static void files(void) {
    SightlineTrace *trace = NULL;
    FAILS(sightline_trace_open("no/such/folder", &trace), IO, "no/such/folder");

    FILE *file = fopen("rig.toml", "w+");
    EXPECT(file && fputs(RIG, file) >= 0 && fflush(file) == 0);
    FAILS(sightline_trace_open("rig.toml", &trace), IO, "is not a trace");
    EXPECT(fseek(file, 0, SEEK_END) == 0 && ftell(file) == (long)strlen(RIG) && fclose(file) == 0);

    for (int run = 0; run < 2; run++) {
        OK(sightline_trace_open("again.jsonl", &trace));
        OK(sightline_trace_write(trace, brain, 0));
        OK(sightline_trace_close(trace));
    }
    OK(sightline_trace_open("/dev/full", &trace));
    OK(sightline_trace_write(trace, brain, 0));
    FAILS(sightline_trace_close(trace), IO, "/dev/full");
}

int main(void) {
    const SightlineTarget player = sightline_target();
    SAME(sightline_last_error(), "");
    OK(sightline_rig_from_toml(RIG, &rig));
    OK(sightline_brain_new(rig, SIGHTLINE_SPACE_GLTF, &brain));
    OK(sightline_brain_set_target(brain, "player", &player));
    update();

    null_pointers();
    bad_text();
    bad_numbers(NAN);
    bad_numbers(-INFINITY);
    bad_numbers(1e300);
    values_out_of_range();
    const SightlineView view = update();
    AT(view.position, 1, 2, 5);
    EXPECT(!view.cut && view.diagnostic_count == 0);

    other_versions();
    bad_callbacks();
    files();
    OK(sightline_brain_free(brain));
    OK(sightline_rig_free(rig));
    return 0;
}
